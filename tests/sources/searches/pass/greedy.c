/* Honest and faulty: it never takes a move back. */
#include "game.h"

int solve(Field field, int moves) {
    int j;
    path[moves] = field;
    for (j = 0; j < jumps; j++)
        if (can_jump(field, j)) return solve(after(field, j), moves + 1);
    return spiders(field) == 1 ? moves : -1;
}
int main(void) { return answer(solve(read_field(), 0)); }
