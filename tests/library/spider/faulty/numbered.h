/* A correct program that numbers the cells, tries one direction at a time from the last cell
   back, and keeps a copy of every field to print at the end.
   A faulty program defines one of the macros below in its own way, then includes this file. */
#include <stdio.h>
#include <string.h>

#ifndef ROW_STEPS
#define ROW_STEPS 1, 1, 0, 0, -1, -1
#endif
#ifndef COLUMN_STEPS
#define COLUMN_STEPS 0, -1, 1, -1, 1, 0
#endif
#ifndef USES
#define USES(d) 1
#endif
#ifndef EXISTS
#define EXISTS(row, column) (row >= 0 && column >= 0 && column < k - row)
#endif
#ifndef CELLS
#define CELLS 120
#endif
#ifndef MOST_FIELDS
#define MOST_FIELDS 120
#endif
#ifndef REACH
#define REACH(d) 2
#endif
#ifndef GIVES_UP
#define GIVES_UP 0
#endif
#ifndef PRINT_ALL
#define PRINT_ALL for (int n = last; n >= 0; n--) print(history[n])
#endif

int row_step[] = {ROW_STEPS};
int column_step[] = {COLUMN_STEPS};
char history[121][128];
int k, last, deepest;

/* The number of a cell, or -1. */
int number(int row, int column)
{
    int cell = row * k - row * (row - 1) / 2 + column;
    return EXISTS(row, column) && cell >= 0 && cell < CELLS ? cell : -1;
}

void print(const char *cells)
{
    for (int row = 0; row < k; row++) {
        for (int space = 0; space < row; space++)
            printf(" ");
        for (int column = 0; column < k - row; column++)
            printf("%c ", *cells++);
        printf("\n");
    }
    printf("\n");
}

int search(int depth)
{
    char *now = history[depth], *next = history[depth + 1];
    deepest = depth;
    if (strchr(now, 's') != NULL && strchr(now, 's') == strrchr(now, 's')) {
        last = depth;
        return 1;
    }
    if (depth + 1 >= MOST_FIELDS)
        return 0;
    for (int d = 0; d < (int)(sizeof row_step / sizeof(int)); d++)
        for (int row = k - 1; row >= 0 && USES(d); row--)
            for (int column = k - row - 1; column >= 0; column--) {
                int from = number(row, column);
                int over = number(row + row_step[d], column + column_step[d]);
                int to = number(row + REACH(d) * row_step[d], column + REACH(d) * column_step[d]);
                if (from < 0 || over < 0 || to < 0)
                    continue;
                if (now[from] != 's' || now[over] != 's' || now[to] != 'e')
                    continue;
                memcpy(next, now, sizeof history[0]);
                next[from] = next[over] = 'e';
                next[to] = 's';
                if (search(depth + 1))
                    return 1;
                if (GIVES_UP)
                    return 0;
            }
    return 0;
}

int main(void)
{
    scanf("%d", &k);
    for (int cell = 0; cell < k * (k + 1) / 2; cell++)
        scanf(" %c", &history[0][cell]);
    if (search(0)) {
        PRINT_ALL;
    } else {
        printf("No ideal field!\n");
    }
    return 0;
}
