/* A spider may land past the left edge. */
#define INSIDE(r, c) (r >= 0 && r + c < k)
#include "table.h"
