/* It restores the board only after a failure. */
#define RESTORES(di, dj, won) (!won)
#include "branches.h"
