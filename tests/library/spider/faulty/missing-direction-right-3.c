/* The loop skips the direction right. */
#define USES(d) (d != 2)
#include "numbered.h"
