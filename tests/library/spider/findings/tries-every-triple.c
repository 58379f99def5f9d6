/* slow-search: no loop is stuck */
#include <stdio.h>

int size, cells, row_of[28], column_of[28];
char field[28];

/* Plays `depth` moves of any kind, and checks them only at the end. */
int extend(int depth, int legal) {
    int ways = 0;
    if (depth <= 0) return legal;
    for (int from = 0; from < cells; from++)
        for (int to = 0; to < cells; to++) { // <-
            int rise = row_of[to] - row_of[from], run = column_of[to] - column_of[from];
            ways += extend(depth - 1, legal && field[from] == 's' && rise * rise + run * run == 4);
        }
    return ways;
}

int main(void) {
    scanf("%d", &size);
    for (int row = 0; row < size; row++)
        for (int column = 0; row + column < size; column++) {
            scanf(" %c", &field[cells]);
            row_of[cells] = row;
            column_of[cells++] = column;
        }
    if (!extend(cells, 1)) puts("No ideal field!");
    return 0;
}
