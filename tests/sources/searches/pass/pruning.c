/* It gives up by the parity of three colours, and ends from its deepest call. */
#include "game.h"

int is_hopeless(Field field) {
    int odd[3] = {0}, at;
    for (at = 0; at < 64; at++) odd[(at / 8 + 2 * (at % 8)) % 3] ^= field >> at & 1;
    return odd[0] == odd[1] && odd[1] == odd[2];
}
void solve(Field field, int moves) {
    int j;
    path[moves] = field;
    if (spiders(field) == 1) exit(answer(moves));
    if (is_hopeless(field)) return;
    for (j = 0; j < jumps; j++)
        if (can_jump(field, j)) solve(after(field, j), moves + 1);
}
int main(void) {
    solve(read_field(), 0);
    return answer(-1);
}
