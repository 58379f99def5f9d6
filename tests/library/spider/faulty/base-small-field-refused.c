/* It takes a field too small for any jump for unsolvable. */
#define IDEAL (left == 1 && k >= 3)
#include "branches.h"
