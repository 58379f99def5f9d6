/* It prints a toad as the digit 0. */
#define SYMBOLS "0_x"
#include "turns.h"
