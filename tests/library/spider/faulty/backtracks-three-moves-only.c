/* Its list of legal moves holds only three. */
#define AFTER_DEAD_END if (tried == 3) return 0
#include "table.h"
