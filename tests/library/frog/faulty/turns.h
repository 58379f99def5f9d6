/* A correct program in which the two kinds take turns, each moving for as long as it safely can.
   A faulty program defines one of the macros below in its own way, then includes this file. */
#include <stdio.h>

#ifndef FROGS
#define FROGS n
#define TOADS m
#endif
#ifndef SLIDE_ENDS_TURN
#define SLIDE_ENDS_TURN 1
#endif
#ifndef MOVES
#define MOVES (n * m + n + m)
#endif
#ifndef SYMBOLS
#define SYMBOLS "o_x"
#endif
#ifndef SHOWN
#define SHOWN size
#endif
#ifndef AFTER_TURN
#define AFTER_TURN
#endif

/* 1 is a frog and -1 a toad, which is also the way that each moves. */
int squares[21];
int size;

void show(void)
{
    for (int i = 0; i < SHOWN; i++)
        putchar(SYMBOLS[squares[i] + 1]);
    putchar('\n');
}

int holds(int i, int kind)
{
    return i >= 0 && i < size && squares[i] == kind;
}

int main(void)
{
    int n, m, kind = -1, moves = 0, passes = 0;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &n);
    printf("Enter the number of toads (M): ");
    scanf("%d", &m);
    size = FROGS + TOADS + 1;
    int gap = FROGS;
    for (int i = 0; i < size; i++)
        squares[i] = (i < gap) - (i > gap);
    show();
    while (moves < MOVES && passes < 2) {
        int jumps = holds(gap - 2 * kind, kind) && holds(gap - kind, -kind);
        int from = jumps ? gap - 2 * kind : gap - kind;
        if (!holds(from, kind)) {
            kind = -kind;
            passes++;
            continue;
        }
        squares[gap] = kind;
        squares[from] = 0;
        gap = from;
        moves++;
        passes = 0;
        show();
        if (!jumps && SLIDE_ENDS_TURN) {
            kind = -kind;
            AFTER_TURN;
        }
    }
    return 0;
}
