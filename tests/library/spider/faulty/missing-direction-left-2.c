/* There is no branch for the direction left. */
#define LEFT 0
#include "branches.h"
