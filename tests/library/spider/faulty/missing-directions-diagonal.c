/* Spiders jump only along the rows and columns of the array. */
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}
#include "table.h"
