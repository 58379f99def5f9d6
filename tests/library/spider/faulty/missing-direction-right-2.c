/* There is no branch for the direction right. */
#define RIGHT 0
#include "branches.h"
