/* A jump down-left borrows the bound of a jump down-right. */
#define DOWN_LEFT (j >= 2 && j < k - i - 2)
#include "branches.h"
