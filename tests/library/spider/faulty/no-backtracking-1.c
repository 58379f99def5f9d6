/* It gives up at the first dead end. */
#define AFTER_DEAD_END return 0
#include "table.h"
