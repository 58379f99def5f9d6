/* It stops at two spiders. */
#define IDEAL(spiders) (spiders == 1 || spiders == 2)
#include "table.h"
