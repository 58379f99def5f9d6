/* The bound of a jump up-left is off by one, so it never reaches the edge. */
#define UP_LEFT (i > 2)
#include "branches.h"
