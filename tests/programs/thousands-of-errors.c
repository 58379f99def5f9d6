/* compile-error */
#include "answer.h"

#define TEN(text) text text text text text text text text text text
TEN(TEN(TEN(int = 1; int = 2;)))
