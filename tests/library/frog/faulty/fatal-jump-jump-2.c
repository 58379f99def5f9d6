/* When both can slide, the toad always does. */
#define FROG_SLIDE_IS_FATAL 1
#include "strategy.h"
