/* It plays on until no spider is left. */
#define IDEAL(spiders) (spiders == 0)
#include "table.h"
