/* The loop skips the direction down-right. */
#define USES(d) (d != 0)
#include "numbered.h"
