/* The source alone does not show that it recurses. */
#include "game.h"

int any_jump(Field field, int (*wins)(Field)) {
    int j;
    for (j = 0; j < jumps; j++)
        if (can_jump(field, j) && wins(after(field, j))) return 1;
    return 0;
}
int solve(Field field) { return (spiders(field) == 1 || any_jump(field, solve)) && (show(field), 1); }
int main(void) { return solve(read_field()) ? 0 : answer(-1); }
