/* It tries only the first legal direction of each spider. */
#define AFTER_DEAD_END break
#include "table.h"
