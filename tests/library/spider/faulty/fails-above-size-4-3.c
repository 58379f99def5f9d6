/* It numbers only the 10 cells of a field with K = 4. */
#define CELLS 10
#include "numbered.h"
