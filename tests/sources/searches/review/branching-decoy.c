/* The decoy branches, and is as deep as a solution is long. */
#include "game.h"

SEARCH_IN_A_LOOP(spiders(field) == 1)
int fibonacci(int n) { return n < 2 ? 1 : fibonacci(n - 1) + fibonacci(n - 2); }
int main(void) {
    int moves = search(read_field());
    return fibonacci(moves) ? answer(moves) : 1;
}
