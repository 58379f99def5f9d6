/* It does not print the first state. */
#define PRINTS_START 0
#include "strategy.h"
