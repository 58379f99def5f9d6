/* The test of the landing column is off by one. */
#define INSIDE(r, c) (r >= 0 && c > 0 && r + c < k)
#include "table.h"
