/* There is no branch for the direction up-left. */
#define UP_LEFT 0
#include "branches.h"
