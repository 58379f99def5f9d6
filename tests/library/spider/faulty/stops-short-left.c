/* The bound of a jump left is off by one, so it never reaches the edge. */
#define LEFT (j > 2)
#include "branches.h"
