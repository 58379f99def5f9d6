/* Undoing a failed move does not bring the eaten spider back. */
#define UNDO_AFTER_FAILURE (*from = 's', *to = 'e')
#include "table.h"
