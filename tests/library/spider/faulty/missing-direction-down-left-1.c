/* The table lacks the direction down-left. */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {-1, 1}
#include "table.h"
