/* The bound of a jump down-right is off by one, so it never reaches the edge. */
#define DOWN_RIGHT (j < k - i - 3)
#include "branches.h"
