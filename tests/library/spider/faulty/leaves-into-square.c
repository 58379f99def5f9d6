/* It checks the bounds of a square, not of the triangle. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r < k && c < k)
#include "table.h"
