/* The table lacks the direction up-right. */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}
#include "table.h"
