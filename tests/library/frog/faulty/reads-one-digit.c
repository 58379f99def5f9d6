/* It reads each number as one character, so 10 becomes 1. */
#define READ(number) (number = getchar() - '0', scanf("%*[0-9]"), getchar())
#include "strategy.h"
