/* The recursion prints what a loop has found. */
#include "game.h"

SEARCH_IN_A_LOOP(spiders(field) == 1)
void unwind(int at, int moves) {
    if (at < moves) unwind(at + 1, moves);
    show(path[at]);
}
int main(void) {
    int moves = search(read_field());
    if (moves < 0) return answer(moves);
    unwind(0, moves);
    return 0;
}
