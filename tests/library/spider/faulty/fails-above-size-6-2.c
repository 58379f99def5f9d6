/* Its array has only 6 rows and columns. */
#define SIZE 6
#include "branches.h"
