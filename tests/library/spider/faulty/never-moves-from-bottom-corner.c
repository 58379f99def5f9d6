/* The loop over the rows stops one short. */
#define MAY_MOVE(r, c) (r < k - 1 && AT(r, c) == 's')
#include "table.h"
