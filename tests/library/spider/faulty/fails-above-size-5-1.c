/* It keeps only 5 rows and columns of the field. */
#define LARGEST 5
#include "table.h"
