/* A jump off the left end of a row lands in the row above. */
#define EXISTS(row, column) (row >= 0 && row < k && column < k - row)
#include "numbered.h"
