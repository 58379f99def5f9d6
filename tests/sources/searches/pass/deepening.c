/* It searches one move deeper each time, chatters on standard error, and leaves by longjmp. */
#include "game.h"

#include <setjmp.h>

jmp_buf found;
void solve(Field field, int moves, int most) {
    int j;
    path[moves] = field;
    if (moves == 4) fprintf(stderr, "four moves into a play of at most %d", most);
    if (spiders(field) == 1) longjmp(found, 1);
    for (j = 0; j < jumps && moves < most; j++)
        if (can_jump(field, j)) solve(after(field, j), moves + 1, most);
}
int main(void) {
    int most;
    path[0] = read_field();
    if (setjmp(found)) return answer(spiders(path[0]) - 1);
    for (most = 0; most < spiders(path[0]); most++) solve(path[0], 0, most);
    return answer(-1);
}
