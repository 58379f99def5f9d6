/* It numbers only the 21 cells of a field with K = 6. */
#define CELLS 21
#include "numbered.h"
