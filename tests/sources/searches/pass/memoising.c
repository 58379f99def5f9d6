/* It remembers what is solvable, and then plays in a loop. */
#include "game.h"

Field keys[1 << 16];
char values[1 << 16];
int solvable(Field field) {
    int j, at = field % 65521, won = spiders(field) == 1;
    if (keys[at] == field) return values[at];
    for (j = 0; j < jumps && !won; j++) won = can_jump(field, j) && solvable(after(field, j));
    keys[at] = field;
    return values[at] = won;
}
int main(void) {
    int j, moves = 0;
    if (!solvable(path[0] = read_field())) return answer(-1);
    for (; spiders(path[moves]) > 1; moves++) {
        for (j = 0; !can_jump(path[moves], j) || !solvable(after(path[moves], j)); j++) continue;
        path[moves + 1] = after(path[moves], j);
    }
    return answer(moves);
}
