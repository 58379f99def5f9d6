/* It never undoes a failed move. */
#define UNDO_AFTER_FAILURE
#include "table.h"
