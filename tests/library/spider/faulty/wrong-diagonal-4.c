/* It allows all eight directions of a square board. */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}
#include "table.h"
