/* The loop skips the direction down-left. */
#define USES(d) (d != 1)
#include "numbered.h"
