/* It takes back only the first three moves of the game. */
#define AFTER_DEAD_END if (depth > 2) return 0
#include "table.h"
