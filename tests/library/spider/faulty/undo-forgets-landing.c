/* Undoing a failed move does not empty the landing cell. */
#define UNDO_AFTER_FAILURE (*from = 's', *over = 's')
#include "table.h"
