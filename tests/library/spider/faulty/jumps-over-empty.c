/* It does not check that there is a spider to eat. */
#define MAY_JUMP(over, to) (to != 's')
#include "table.h"
