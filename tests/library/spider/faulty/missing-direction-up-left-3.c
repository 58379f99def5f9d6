/* The loop skips the direction up-left. */
#define USES(d) (d != 5)
#include "numbered.h"
