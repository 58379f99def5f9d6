/* A slide does not end the turn, so two of a kind block the way. */
#define SLIDE_ENDS_TURN 0
#include "turns.h"
