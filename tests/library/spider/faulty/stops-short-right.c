/* The bound of a jump right is off by one, so it never reaches the edge. */
#define RIGHT (j + 3 < k - i)
#include "branches.h"
