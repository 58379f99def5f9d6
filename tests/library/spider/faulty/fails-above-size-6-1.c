/* It keeps only 6 rows and columns of the field. */
#define LARGEST 6
#include "table.h"
