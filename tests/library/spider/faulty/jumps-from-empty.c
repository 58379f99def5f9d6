/* It does not check that there is a spider to move. */
#define MAY_MOVE(r, c) (r + c < k)
#include "table.h"
