/* It does not check that the landing cell is empty. */
#define MAY_JUMP(over, to) (over == 's')
#include "table.h"
