/* A jump off the right end of a row lands in the next row. */
#define EXISTS(row, column) (row >= 0 && row < k && column >= 0)
#include "numbered.h"
