/* It prints the fields in playing order. */
#define PRINT_ALL for (int n = 0; n <= last; n++) print(history[n])
#include "numbered.h"
