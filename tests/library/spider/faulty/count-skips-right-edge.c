/* The count of spiders skips the last cell of each row. */
#define COUNTED(r, c) (r + c < k - 1)
#include "table.h"
