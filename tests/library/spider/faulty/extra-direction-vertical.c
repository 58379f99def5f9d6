/* It also jumps straight up and down the picture. */
#define ROW_STEPS 1, 1, 0, 0, -1, -1, 2, -2
#define COLUMN_STEPS 0, -1, 1, -1, 1, 0, -1, 1
#include "numbered.h"
