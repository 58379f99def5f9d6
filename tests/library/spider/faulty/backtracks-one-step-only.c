/* It gives up when a dead end is more than one move deep. */
#define GIVES_UP (deepest > depth + 1)
#include "numbered.h"
