/* The test of the right end is off by one. */
#define SQUARES (frogs + toads)
#include "strategy.h"
