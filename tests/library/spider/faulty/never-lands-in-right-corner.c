/* The test of the last column is off by one. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c < k && c < k - 1)
#include "table.h"
