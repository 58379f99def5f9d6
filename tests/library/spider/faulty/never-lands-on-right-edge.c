/* The test of the right edge is off by one. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c < k - 1)
#include "table.h"
