/* Its count of moves holds only when M equals N. */
#define MOVES (n * (n + 2))
#include "turns.h"
