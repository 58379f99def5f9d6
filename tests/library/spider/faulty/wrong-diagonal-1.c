/* It uses the array's other diagonal. */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}
#include "table.h"
