/* It works back from each ideal field, so its depth is the same on every input. */
#include "game.h"

Field seen[1 << 16];
int unplay(Field field, int moves) {
    int j;
    if (moves == 0) return field == path[0];
    if (seen[field % 65521] == field) return 0;
    seen[field % 65521] = field;
    path[moves] = field;
    for (j = 0; j < jumps; j++)
        if (can_jump(~field, j) && unplay(after(field, j), moves - 1)) return 1;
    return 0;
}
int main(void) {
    int r, c, moves = spiders(path[0] = read_field()) - 1;
    for (r = 0; r < k; r++)
        for (c = 0; r + c < k; c++)
            if (unplay(CELL(r, c), moves)) return answer(moves);
    return answer(-1);
}
