/* Its history holds only twelve fields. */
#define MOST_FIELDS 12
#include "numbered.h"
