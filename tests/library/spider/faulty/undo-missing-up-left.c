/* A failed jump up-left is not undone. */
#define RESTORES(di, dj, won) (won || di != -1 || dj != 0)
#include "branches.h"
