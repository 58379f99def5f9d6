/* The search has no loop, and counts by recursion too. */
#include "game.h"

int count(Field field) { return field ? (int) (field & 1) + count(field >> 1) : 0; }
int solve(Field field, int j) {
    if (count(field) == 1 || (j < jumps && can_jump(field, j) && solve(after(field, j), 0))) {
        show(field);
        return 1;
    }
    return j < jumps && solve(field, j + 1);
}
int main(void) { return solve(read_field(), 0) ? 0 : answer(-1); }
