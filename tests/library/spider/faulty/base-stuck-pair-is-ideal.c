/* It takes two spiders that cannot move for ideal. */
#define WHEN_STUCK if (count() == 2) { show(); return 1; }
#include "table.h"
