/* A correct program that follows the four rules of the handout.
   A faulty program defines one of the macros below in its own way, then includes this file. */
#include <stdio.h>

#ifndef READ
#define READ(number) scanf("%d", &number)
#endif
#ifndef FIRST
#define FIRST frogs
#define SECOND toads
#endif
#ifndef SQUARES
#define SQUARES (frogs + toads + 1)
#endif
#ifndef FROG_SLIDE_IS_FATAL
#define FROG_SLIDE_IS_FATAL (at(gap - 3) == 'x' && at(gap - 2) == 'o' && at(gap + 1) == 'o')
#endif
#ifndef JUMPS_FIRST
#define JUMPS_FIRST 1
#endif
#ifndef FROG_JUMPS
#define FROG_JUMPS (at(gap - 2) == 'x' && at(gap - 1) == 'o')
#endif
#ifndef FIRST_SQUARE
#define FIRST_SQUARE 0
#endif
#ifndef MOST_MOVES
#define MOST_MOVES 1000
#endif
#ifndef PRINTS_START
#define PRINTS_START 1
#endif

char row[32];
int frogs, toads, gap;

char at(int square)
{
    return square >= FIRST_SQUARE && square < SQUARES ? row[square] : ' ';
}

/* The square of the animal that moves next, or -1. */
int choose(void)
{
    int frog_slides = at(gap - 1) == 'x', toad_slides = at(gap + 1) == 'o';
    if (JUMPS_FIRST || !(frog_slides || toad_slides)) {
        if (FROG_JUMPS)
            return gap - 2;
        if (at(gap + 2) == 'o' && at(gap + 1) == 'x')
            return gap + 2;
    }
    if (frog_slides && toad_slides)
        return FROG_SLIDE_IS_FATAL ? gap + 1 : gap - 1;
    if (frog_slides)
        return gap - 1;
    return toad_slides ? gap + 1 : -1;
}

int main(void)
{
    int i, from;
    printf("Enter the number of frogs (N): ");
    READ(FIRST);
    printf("Enter the number of toads (M): ");
    READ(SECOND);
    for (i = 0; i <= frogs + toads; i++)
        row[i] = i < frogs ? 'x' : 'o';
    gap = frogs;
    row[gap] = '_';
    if (PRINTS_START)
        puts(row);
    for (i = 0; i < MOST_MOVES && (from = choose()) >= 0; i++) {
        row[gap] = row[from];
        row[from] = '_';
        gap = from;
        puts(row);
    }
    return 0;
}
