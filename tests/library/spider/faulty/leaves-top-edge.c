/* A spider may land above the first row. */
#define INSIDE(r, c) (c >= 0 && r + c < k)
#include "table.h"
