/* Breadth first, with one call for each level. */
#include "game.h"

Field fields[1 << 15];
int parents[1 << 15], known = 1;
int level(int from) {
    int i, j, other, end = known;
    if (from == end) return -1;
    if (spiders(fields[from]) == 1) return from;
    for (i = from; i < end; i++)
        for (j = 0; j < jumps; j++) {
            if (!can_jump(fields[i], j)) continue;
            fields[known] = after(fields[i], j);
            for (other = end; fields[other] != fields[known]; other++) continue;
            if (other == known) parents[known++] = i;
        }
    return level(end);
}
int main(void) {
    int at;
    fields[0] = read_field();
    if ((at = level(0)) < 0) return answer(-1);
    for (show(fields[at]); at; show(fields[at])) at = parents[at];
    return 0;
}
