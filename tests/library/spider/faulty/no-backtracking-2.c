/* It returns whatever its first legal move returns. */
#define GIVES_UP 1
#include "branches.h"
