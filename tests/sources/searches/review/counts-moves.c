/* The recursion counts the moves so far, so its depth follows the play. */
#include "game.h"

int length(const Field *at) { return at == path ? 0 : 1 + length(at - 1); }
SEARCH_IN_A_LOOP(length(path + top) == spiders(start) - 1)
int main(void) { return answer(search(read_field())); }
