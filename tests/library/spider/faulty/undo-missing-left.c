/* A failed jump left is not undone. */
#define RESTORES(di, dj, won) (won || di != 0 || dj != -1)
#include "branches.h"
