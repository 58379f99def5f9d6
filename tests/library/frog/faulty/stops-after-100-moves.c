/* It makes at most 100 moves. */
#define MOST_MOVES 100
#include "strategy.h"
