/* The loop skips the direction left. */
#define USES(d) (d != 3)
#include "numbered.h"
