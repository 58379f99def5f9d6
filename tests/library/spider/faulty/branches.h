/* A correct program with one branch for each direction, which counts the spiders as it goes.
   A faulty program defines one of the macros below in its own way, then includes this file. */
#include <stdio.h>

#ifndef UP_LEFT
#define UP_LEFT (i >= 2)
#endif
#ifndef UP_RIGHT
#define UP_RIGHT (i >= 2)
#endif
#ifndef LEFT
#define LEFT (j >= 2)
#endif
#ifndef RIGHT
#define RIGHT (j + 2 < k - i)
#endif
#ifndef DOWN_LEFT
#define DOWN_LEFT (j >= 2)
#endif
#ifndef DOWN_RIGHT
#define DOWN_RIGHT (j < k - i - 2)
#endif
#ifndef SLANT
#define SLANT 1
#endif
#ifndef OTHERWISE
#define OTHERWISE
#endif
#ifndef RESTORES
#define RESTORES(di, dj, won) 1
#endif
#ifndef EATS
#define EATS(di, dj) 1
#endif
#ifndef GIVES_UP
#define GIVES_UP 0
#endif
#ifndef IDEAL
#define IDEAL (left == 1)
#endif
#ifndef PRINTS_IDEAL
#define PRINTS_IDEAL 1
#endif
#ifndef SIZE
#define SIZE 16
#endif

char board[SIZE][SIZE];
int k, total;

int solve(int left);

void print_board(void)
{
    int i, j;
    for (i = 0; i < k; i++) {
        for (j = 0; j < i; j++)
            putchar(' ');
        for (j = 0; j < k - i; j++)
            printf("%c ", board[i][j]);
        putchar('\n');
    }
    putchar('\n');
}

int can(int i, int j, int di, int dj)
{
    return board[i + di][j + dj] == 's' && board[i + 2 * di][j + 2 * dj] == 'e';
}

int play(int i, int j, int di, int dj, int left)
{
    int won;
    board[i][j] = 'e';
    if (EATS(di, dj))
        board[i + di][j + dj] = 'e';
    board[i + 2 * di][j + 2 * dj] = 's';
    won = solve(left - 1);
    if (RESTORES(di, dj, won)) {
        board[i][j] = 's';
        board[i + di][j + dj] = 's';
        board[i + 2 * di][j + 2 * dj] = 'e';
    }
    if (won)
        print_board();
    return won;
}

#define TRY(fits, di, dj)                \
    if (fits && can(i, j, di, dj)) {     \
        if (play(i, j, di, dj, left))    \
            return 1;                    \
        if (GIVES_UP)                    \
            return 0;                    \
    }

int solve(int left)
{
    int i, j;
    if (IDEAL) {
        if (PRINTS_IDEAL)
            print_board();
        return 1;
    }
    for (i = 0; i < k; i++)
        for (j = 0; j < k - i; j++)
            if (board[i][j] == 's') {
                TRY(UP_LEFT, -1, 0)
                OTHERWISE TRY(UP_RIGHT, -1, SLANT)
                OTHERWISE TRY(LEFT, 0, -1)
                OTHERWISE TRY(RIGHT, 0, 1)
                OTHERWISE TRY(DOWN_LEFT, 1, -SLANT)
                OTHERWISE TRY(DOWN_RIGHT, 1, 0)
            }
    return 0;
}

int main(void)
{
    int i, j;
    char row[100];
    for (i = 0; i < SIZE; i++)
        for (j = 0; j < SIZE; j++)
            board[i][j] = 'e';
    scanf("%d", &k);
    for (i = 0; i < k; i++) {
        scanf("%99s", row);
        for (j = 0; j < k - i; j++) {
            board[i][j] = row[j];
            total += row[j] == 's';
        }
    }
    if (!solve(total))
        puts("No ideal field!");
    return 0;
}
