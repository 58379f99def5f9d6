/* It does not undo a winning move, so it prints the ideal field again and again. */
#define UNDO_AFTER_SUCCESS
#include "table.h"
