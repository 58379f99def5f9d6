/* The test of the last row is off by one. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c < k && r < k - 1)
#include "table.h"
