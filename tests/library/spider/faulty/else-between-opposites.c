/* An else joins each direction to its opposite, so a spider tries only one of the two. */
#define AFTER_DEAD_END if (d % 2 == 0) d++
#include "table.h"
