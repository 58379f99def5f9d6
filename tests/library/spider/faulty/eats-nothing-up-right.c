/* A jump up-right leaves the jumped spider in place. */
#define EATS(di, dj) (di != -1 || dj != 1)
#include "branches.h"
