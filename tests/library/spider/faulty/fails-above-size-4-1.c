/* It keeps only 4 rows and columns of the field. */
#define LARGEST 4
#include "table.h"
