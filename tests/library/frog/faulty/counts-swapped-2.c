/* It lays out M frogs and N toads. */
#define FROGS m
#define TOADS n
#include "turns.h"
