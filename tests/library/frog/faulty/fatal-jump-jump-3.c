/* It looks for the fatal pattern on the wrong squares. */
#define FROG_SLIDE_IS_FATAL (at(gap - 2) == 'x' && at(gap - 1) == 'o')
#include "strategy.h"
