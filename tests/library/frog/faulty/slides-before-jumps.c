/* It prefers a slide to a jump. */
#define JUMPS_FIRST 0
#include "strategy.h"
