/* Its branches are joined by else, so each spider tries one direction. */
#define OTHERWISE else
#include "branches.h"
