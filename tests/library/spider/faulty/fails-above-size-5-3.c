/* It numbers only the 15 cells of a field with K = 5. */
#define CELLS 15
#include "numbered.h"
