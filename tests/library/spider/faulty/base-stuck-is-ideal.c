/* It takes any field without a legal move for ideal. */
#define WHEN_STUCK show(); return 1
#include "table.h"
