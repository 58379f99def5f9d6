/* The loop over the columns stops one short. */
#define MAY_MOVE(r, c) (c < k - 1 && AT(r, c) == 's')
#include "table.h"
