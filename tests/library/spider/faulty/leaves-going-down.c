/* A jump down-right checks the row but not the column. */
#define DOWN_RIGHT (i + 2 < k)
#include "branches.h"
