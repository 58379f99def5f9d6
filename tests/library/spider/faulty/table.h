/* A correct program with a table of directions, which moves in place and undoes the move.
   A faulty program defines one of the macros below in its own way, then includes this file. */
#include <stdio.h>

#ifndef DIRECTIONS
#define DIRECTIONS {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}
#endif
#ifndef LARGEST
#define LARGEST 20
#endif
#ifndef INSIDE
#define INSIDE(r, c) (r >= 0 && c >= 0 && r + c < k)
#endif
#ifndef MAY_MOVE
#define MAY_MOVE(r, c) (AT(r, c) == 's')
#endif
#ifndef MAY_JUMP
#define MAY_JUMP(over, to) (over == 's' && to != 's')
#endif
#ifndef COUNTED
#define COUNTED(r, c) (r + c < k)
#endif
#ifndef IDEAL
#define IDEAL(spiders) (spiders == 1)
#endif
#ifndef UNDO_AFTER_SUCCESS
#define UNDO_AFTER_SUCCESS (*from = 's', *over = 's', *to = 'e')
#endif
#ifndef UNDO_AFTER_FAILURE
#define UNDO_AFTER_FAILURE (*from = 's', *over = 's', *to = 'e')
#endif
#ifndef AFTER_DEAD_END
#define AFTER_DEAD_END
#endif
#ifndef AFTER_SPIDER
#define AFTER_SPIDER
#endif
#ifndef WHEN_STUCK
#define WHEN_STUCK
#endif

/* The margin keeps a wrong test of the bounds inside the array. */
#define AT(r, c) field[(r) + 4][(c) + 4]

int k;
char field[28][28];
int directions[][2] = {DIRECTIONS};

void show(void)
{
    for (int r = 0; r < k; r++) {
        printf("%*s", r, "");
        for (int c = 0; c < k - r; c++)
            printf("%c ", AT(r, c));
        printf("\n");
    }
    printf("\n");
}

int count(void)
{
    int spiders = 0;
    for (int r = 0; r <= k; r++)
        for (int c = 0; c <= k; c++)
            if (COUNTED(r, c) && AT(r, c) == 's')
                spiders++;
    return spiders;
}

int check(int depth)
{
    int tried = 0;
    if (IDEAL(count())) {
        show();
        return 1;
    }
    for (int r = 0; r < k; r++) {
        for (int c = 0; c < k; c++) {
            if (!MAY_MOVE(r, c))
                continue;
            for (unsigned d = 0; d < sizeof directions / sizeof directions[0]; d++) {
                int dr = directions[d][0], dc = directions[d][1];
                int row = r + 2 * dr, column = c + 2 * dc;
                char *from = &AT(r, c), *over = &AT(r + dr, c + dc), *to = &AT(row, column);
                if (!INSIDE(row, column) || !MAY_JUMP(*over, *to))
                    continue;
                *from = 'e';
                *over = 'e';
                *to = 's';
                tried++;
                if (check(depth + 1)) {
                    UNDO_AFTER_SUCCESS;
                    show();
                    return 1;
                }
                UNDO_AFTER_FAILURE;
                AFTER_DEAD_END;
            }
            AFTER_SPIDER;
        }
    }
    if (tried == 0) {
        WHEN_STUCK;
    }
    return 0;
}

int main(void)
{
    scanf("%d", &k);
    for (int r = 0; r < k; r++)
        for (int c = 0; c < k - r; c++) {
            char letter;
            scanf(" %c", &letter);
            AT(r, c) = r < LARGEST && c < LARGEST ? letter : 'e';
        }
    if (!check(0))
        printf("No ideal field!\n");
    return 0;
}
