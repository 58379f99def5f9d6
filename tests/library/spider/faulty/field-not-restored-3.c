/* It prints the last field once for every move. */
#define PRINT_ALL for (int n = last; n >= 0; n--) print(history[last])
#include "numbered.h"
