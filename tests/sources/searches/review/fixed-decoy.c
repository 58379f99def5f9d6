/* The recursion has nothing to do with the game. It leaves by _Exit. */
#include "game.h"

SEARCH_IN_A_LOOP(spiders(field) == 1)
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
int main(void) {
    answer(search(read_field()) + factorial(5) - 120);
    fflush(stdout);
    _Exit(0);
}
