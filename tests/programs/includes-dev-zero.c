/* compile-error */
#include "answer.h"
#include "/dev/zero"
