/* The bound of a jump up-right is off by one, so it never reaches the edge. */
#define UP_RIGHT (i > 2)
#include "branches.h"
