/* A jump left does not check that the landing cell is empty. */
#define MAY_JUMP(over, to) (over == 's' && (to != 's' || d == 1))
#include "table.h"
