/* It does not print the field that it was given. */
#define PRINT_ALL for (int n = last; n > 0; n--) print(history[n])
#include "numbered.h"
