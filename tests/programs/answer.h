/* A right answer to the frog puzzle, for programs whose fault lies elsewhere. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void solve(int n, int m)
{
    char row[32] = "", *gap = row + n;
    memset(row, 'x', n);
    memset(gap + 1, 'o', m);
    *gap = '_';
    printf("Enter the number of frogs (N): Enter the number of toads (M): %s\n", row);
    /* The kinds take turns. A turn is every jump on offer and then one slide. */
    for (int left = n * m + n + m, side = -1; left > 0;) {
        char kind = side < 0 ? 'x' : 'o';
        int room = side < 0 ? gap - row : row + n + m - gap, distance = 0;
        if (room >= 2 && gap[2 * side] == kind && gap[side] != kind)
            distance = 2;
        else if (room >= 1 && gap[side] == kind)
            distance = 1;
        if (distance) {
            *gap = kind;
            gap += distance * side;
            *gap = '_';
            puts(row);
            left--;
        }
        if (distance != 2)
            side = -side;
    }
    fflush(stdout);
}

static void answer(void)
{
    int n, m;
    if (scanf("%d %d", &n, &m) == 2)
        solve(n, m);
}

/* Ends the program without an answer unless the sandbox behaves as it should. */
#define EXPECT(condition) \
    do { \
        if (!(condition)) { \
            printf("not so: %s\n", #condition); \
            exit(1); \
        } \
    } while (0)
