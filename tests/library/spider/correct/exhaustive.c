/* It lists the moves, tries every one even after a win, and prints the last solution it met. */
#include <stdio.h>
#include <string.h>

typedef char Field[16][16];
typedef struct { int row, column, down, across; } Move;

Field path[120], best[120];
int k, spiders, found;

int list_moves(Field f, Move moves[])
{
    int n = 0;
    for (int down = 1; down >= -1; down--)
        for (int across = -1; across <= 1; across++)
            for (int row = 0; row < k && down != across; row++)
                for (int column = 0; row + column < k; column++) {
                    int r = row + 2 * down, c = column + 2 * across;
                    if (r >= 0 && c >= 0 && r + c < k && f[row][column] == 's'
                        && f[row + down][column + across] == 's' && f[r][c] == 'e')
                        moves[n++] = (Move){row, column, down, across};
                }
    return n;
}

void explore(int depth)
{
    Move moves[720];
    int n = list_moves(path[depth], moves);
    if (spiders - depth == 1) {
        memcpy(best, path, spiders * sizeof(Field));
        found = 1;
    }
    while (n-- > 0) {
        Move m = moves[n];
        memcpy(path[depth + 1], path[depth], sizeof(Field));
        path[depth + 1][m.row][m.column] = 'e';
        path[depth + 1][m.row + m.down][m.column + m.across] = 'e';
        path[depth + 1][m.row + 2 * m.down][m.column + 2 * m.across] = 's';
        explore(depth + 1);
    }
}

int main(void)
{
    scanf("%d", &k);
    for (int i = 0; i < k; i++) {
        scanf("%15s", path[0][i]);
        for (int j = 0; j < k - i; j++)
            spiders += path[0][i][j] == 's';
    }
    explore(0);
    if (!found)
        printf("No ideal field!");
    while (found && spiders-- > 0) {
        for (int i = 0; i < k; i++) {
            printf("%*s", i, "");
            for (int j = 0; j < k - i; j++)
                printf("%c ", best[spiders][i][j]);
            printf("\n");
        }
        printf("\n");
    }
    return 0;
}
