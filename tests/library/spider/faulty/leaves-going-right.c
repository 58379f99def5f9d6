/* A jump right checks against K, not against the length of the row. */
#define RIGHT (j + 2 < k)
#include "branches.h"
