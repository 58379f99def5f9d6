/* There is no branch for the direction down-left. */
#define DOWN_LEFT 0
#include "branches.h"
