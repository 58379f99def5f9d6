/* The loop skips the direction up-right. */
#define USES(d) (d != 4)
#include "numbered.h"
