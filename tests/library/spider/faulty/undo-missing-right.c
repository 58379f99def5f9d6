/* A failed jump right is not undone. */
#define RESTORES(di, dj, won) (won || di != 0 || dj != 1)
#include "branches.h"
