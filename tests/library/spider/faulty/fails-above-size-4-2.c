/* Its array has only 4 rows and columns. */
#define SIZE 4
#include "branches.h"
