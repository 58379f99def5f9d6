/* It reads the first number into the toads. */
#define FIRST toads
#define SECOND frogs
#include "strategy.h"
