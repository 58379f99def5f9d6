/* Its array has only 5 rows and columns. */
#define SIZE 5
#include "branches.h"
