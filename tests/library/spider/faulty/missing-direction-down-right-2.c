/* There is no branch for the direction down-right. */
#define DOWN_RIGHT 0
#include "branches.h"
