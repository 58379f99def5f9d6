/* It never tries a second move. */
#define GIVES_UP 1
#include "numbered.h"
