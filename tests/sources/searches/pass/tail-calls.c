/* Every step of the search, back too, is a call in tail position. */
#include "game.h"

int tried[32];
int step(int top) {
    if (top < 0 || spiders(path[top]) == 1) return top;
    while (tried[top] < jumps && !can_jump(path[top], tried[top])) tried[top]++;
    if (tried[top] == jumps) return step(top - 1);
    path[top + 1] = after(path[top], tried[top]++);
    tried[top + 1] = 0;
    return step(top + 1);
}
int main(void) {
    path[0] = read_field();
    return answer(step(0));
}
