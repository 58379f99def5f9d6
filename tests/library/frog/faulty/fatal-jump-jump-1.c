/* When both can slide, the frog always does. */
#define FROG_SLIDE_IS_FATAL 0
#include "strategy.h"
