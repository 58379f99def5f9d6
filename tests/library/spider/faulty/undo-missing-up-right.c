/* A failed jump up-right is not undone. */
#define RESTORES(di, dj, won) (won || di != -1 || dj != 1)
#include "branches.h"
