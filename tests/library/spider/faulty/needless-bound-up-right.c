/* A jump up-right checks the length of the row that it leaves. */
#define UP_RIGHT (i >= 2 && j + 2 < k - i)
#include "branches.h"
