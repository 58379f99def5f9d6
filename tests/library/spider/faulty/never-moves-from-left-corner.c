/* The loop over the cells starts at the second. */
#define MAY_MOVE(r, c) (r + c > 0 && AT(r, c) == 's')
#include "table.h"
