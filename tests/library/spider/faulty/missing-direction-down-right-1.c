/* The table lacks the direction down-right. */
#define DIRECTIONS {0, 1}, {0, -1}, {-1, 0}, {1, -1}, {-1, 1}
#include "table.h"
