/* The count of spiders skips the last row. */
#define COUNTED(r, c) (r + c < k && (r < k - 1 || k == 1))
#include "table.h"
