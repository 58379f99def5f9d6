/* A spider may land one cell past the right edge. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c <= k)
#include "table.h"
