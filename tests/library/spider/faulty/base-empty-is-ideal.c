/* It takes a field without spiders for ideal. */
#define IDEAL(spiders) (spiders <= 1)
#include "table.h"
