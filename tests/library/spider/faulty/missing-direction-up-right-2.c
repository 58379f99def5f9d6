/* There is no branch for the direction up-right. */
#define UP_RIGHT 0
#include "branches.h"
