/* A frog may jump over a frog. */
#define FROG_JUMPS (at(gap - 2) == 'x')
#include "strategy.h"
