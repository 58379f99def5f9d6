/* It tries the directions of the first spider that can move, and no other spider. */
#define AFTER_SPIDER if (tried > 0) return 0
#include "table.h"
