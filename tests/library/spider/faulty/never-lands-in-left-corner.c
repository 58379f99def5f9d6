/* It takes cell 0 for no cell. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c < k && r + c > 0)
#include "table.h"
