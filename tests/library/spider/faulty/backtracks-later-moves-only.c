/* It never takes back the first move of the game. */
#define AFTER_DEAD_END if (depth == 0) return 0
#include "table.h"
