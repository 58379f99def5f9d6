/* It prints the state again at the end of each turn. */
#define AFTER_TURN show()
#include "turns.h"
