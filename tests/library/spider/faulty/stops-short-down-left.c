/* The bound of a jump down-left is off by one, so it never reaches the edge. */
#define DOWN_LEFT (j > 2)
#include "branches.h"
