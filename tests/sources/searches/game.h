/* The spider game on a set of bits, with no recursion. Cell (r, c) is bit 8 * r + c. */
#include <stdio.h>
#include <stdlib.h>

__extension__ typedef unsigned long long Field;
#define CELL(r, c) ((Field) 1 << (8 * (r) + (c)))

int k, jumps;
Field eaten[90], landing[90], path[32];

int spiders(Field field) { return __builtin_popcountll(field); }
int can_jump(Field field, int j) { return (field & (eaten[j] | landing[j])) == eaten[j]; }
Field after(Field field, int j) { return field ^ eaten[j] ^ landing[j]; }

Field read_field(void) {
    static const int down[] = {0, 0, 1, -1, 1, -1}, right[] = {1, -1, 0, 0, -1, 1};
    Field field = 0;
    char letter;
    int r, c, d;
    if (scanf("%d", &k) != 1) exit(1);
    for (r = 0; r < k; r++)
        for (c = 0; r + c < k; c++) {
            if (scanf(" %c", &letter) == 1 && letter == 's') field |= CELL(r, c);
            for (d = 0; d < 6; d++) {
                int r2 = r + 2 * down[d], c2 = c + 2 * right[d];
                if (r2 < 0 || c2 < 0 || r2 + c2 >= k) continue;
                eaten[jumps] = CELL(r, c) | CELL(r + down[d], c + right[d]);
                landing[jumps++] = CELL(r2, c2);
            }
        }
    return field;
}

void show(Field field) {
    int r, c;
    for (r = 0; r < k; r++) {
        printf("%*s", r, "");
        for (c = 0; r + c < k; c++) printf("%c ", field & CELL(r, c) ? 's' : 'e');
        puts("");
    }
    puts("");
}

/* Prints path[0..moves], last first, or the message if `moves` is negative. */
int answer(int moves) {
    if (moves < 0) puts("No ideal field!");
    for (; moves >= 0; moves--) show(path[moves]);
    return 0;
}

/* Searches in a loop, and gives the number of moves or -1. `is_ideal` sees each position. */
#define SEARCH_IN_A_LOOP(is_ideal)                                            \
    int search(Field start) {                                                 \
        int next[32] = {0}, top = 0;                                          \
        for (path[0] = start; top >= 0;) {                                    \
            Field field = path[top];                                          \
            if (is_ideal) break;                                              \
            while (next[top] < jumps && !can_jump(field, next[top])) next[top]++; \
            if (next[top] == jumps) { top--; continue; }                      \
            path[top + 1] = after(field, next[top]++);                        \
            next[++top] = 0;                                                  \
        }                                                                     \
        return top;                                                           \
    }
