/* It takes the diagonals of the picture for those of the array. */
#define COLUMN_STEPS 1, -1, 1, -1, 1, -1
#include "numbered.h"
