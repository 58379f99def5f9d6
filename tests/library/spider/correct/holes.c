/* It looks for an empty cell to jump into, column by column, and reads with getchar. */
#include <stdio.h>

static const int away[6][2] = {{-1, 1}, {0, -1}, {1, 0}, {0, 1}, {1, -1}, {-1, 0}};

static void draw(int k, int grid[k][k])
{
    for (int y = 0; y < k; y++) {
        printf("%*s", y, "");
        for (int x = 0; x + y < k; x++)
            fputs(grid[y][x] ? "s " : "e ", stdout);
        puts("");
    }
    puts("");
}

static int evolve(int k, int grid[k][k], int alive)
{
    int won = alive == 1;
    for (int x = k - 1; x >= 0 && !won; x--)
        for (int y = 0; x + y < k && !won; y++)
            for (int way = 0; way < 6 && !won && !grid[y][x]; way++) {
                int y1 = y + away[way][0], x1 = x + away[way][1];
                int y2 = y1 + away[way][0], x2 = x1 + away[way][1];
                if (y2 < 0 || x2 < 0 || x2 + y2 >= k || !grid[y1][x1] || !grid[y2][x2])
                    continue;
                grid[y][x] = 1;
                grid[y1][x1] = grid[y2][x2] = 0;
                won = evolve(k, grid, alive - 1);
                grid[y][x] = 0;
                grid[y1][x1] = grid[y2][x2] = 1;
            }
    if (won)
        draw(k, grid);
    return won;
}

int main(void)
{
    int k = 0, alive = 0;
    for (int digit = getchar(); digit != '\n'; digit = getchar())
        k = 10 * k + digit - '0';
    int grid[k][k];
    for (int y = 0; y < k; y++) {
        for (int x = 0; x + y < k; x++) {
            grid[y][x] = getchar() == 's';
            alive += grid[y][x];
        }
        getchar();
    }
    if (!evolve(k, grid, alive))
        puts("No ideal field!");
    return 0;
}
