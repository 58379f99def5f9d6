/* Undoing a failed move does not put the jumper back. */
#define UNDO_AFTER_FAILURE (*over = 's', *to = 'e')
#include "table.h"
