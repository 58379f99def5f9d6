/* It gives up when a dead end is more than two moves deep. */
#define GIVES_UP (deepest > depth + 2)
#include "numbered.h"
