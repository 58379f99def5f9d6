/* It plays and counts on the whole square. */
#define INSIDE(r, c) (r >= 0 && c >= 0 && r < k && c < k)
#define COUNTED(r, c) (r < k && c < k)
#include "table.h"
