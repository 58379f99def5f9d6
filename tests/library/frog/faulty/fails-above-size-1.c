/* It plays on at most 20 squares. */
#define SQUARES (frogs + toads < 20 ? frogs + toads + 1 : 20)
#include "strategy.h"
