/* A jump along a row may also land one cell further. */
#define ROW_STEPS 1, 1, 0, 0, -1, -1, 0, 0
#define COLUMN_STEPS 0, -1, 1, -1, 1, 0, 1, -1
#define REACH(d) (d < 6 ? 2 : 3)
#include "numbered.h"
