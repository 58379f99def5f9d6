/* It looks for an ideal field only after a move. */
#define IDEAL (left == 1 && total > 1)
#include "branches.h"
