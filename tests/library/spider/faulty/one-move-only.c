/* It makes at most one move. */
#define MOST_FIELDS 2
#include "numbered.h"
