/* It also jumps by (+1, +1). */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}, {1, 1}
#include "table.h"
