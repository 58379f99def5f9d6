/* The test of the left end is off by one. */
#define FIRST_SQUARE 1
#include "strategy.h"
