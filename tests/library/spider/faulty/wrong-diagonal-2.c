/* Two of the branches slant the wrong way. */
#define SLANT (-1)
#define UP_RIGHT (i >= 2 && j >= 2)
#define DOWN_LEFT (i + j + 4 < k)
#include "branches.h"
