/* It makes one move too few. */
#define MOVES (n * m + n + m - 1)
#include "turns.h"
