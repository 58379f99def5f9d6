/* It does not print the ideal field itself. */
#define PRINTS_IDEAL 0
#include "branches.h"
