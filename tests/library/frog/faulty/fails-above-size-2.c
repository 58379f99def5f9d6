/* It prints at most 11 squares. */
#define SHOWN (size < 11 ? size : 11)
#include "turns.h"
