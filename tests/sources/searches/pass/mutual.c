/* Two functions call each other. */
#include "game.h"

int solve(Field field);
int try_jump(Field field, int j) { return can_jump(field, j) && solve(after(field, j)); }
int solve(Field field) {
    int j, won = spiders(field) == 1;
    for (j = 0; j < jumps && !won; j++) won = try_jump(field, j);
    if (won) show(field);
    return won;
}
int main(void) { return solve(read_field()) ? 0 : answer(-1); }
