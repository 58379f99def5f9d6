/* Its history holds only ten fields. */
#define MOST_FIELDS 10
#include "numbered.h"
