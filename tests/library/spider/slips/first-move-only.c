/* fix on line 45: the search gives up after its first move. */
#include <stdio.h>

#define LIMIT 10

/* The triangle is drawn into a grid twice as wide, with blanks between the cells. */
char web[LIMIT][2 * LIMIT];
char history[40][LIMIT][2 * LIMIT];
int rows, depth;

void remember(void)
{
    int r, c;
    for (r = 0; r < rows; r++)
        for (c = 0; c < 2 * rows; c++)
            history[depth][r][c] = web[r][c];
}

char cell(int r, int c)
{
    if (r < 0 || r >= rows || c < 0 || c >= 2 * rows)
        return ' ';
    return web[r][c];
}

int hunt(int alive)
{
    int steps[6][2] = {{0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    int r, c, s;

    remember();
    if (alive == 1)
        return 1;
    for (r = 0; r < rows; r++) {
        for (c = r; c < 2 * rows - r; c += 2) {
            for (s = 0; s < 6; s++) {
                int v = steps[s][0], h = steps[s][1];
                if (cell(r, c) != 's' || cell(r + v, c + h) != 's')
                    continue;
                if (cell(r + 2 * v, c + 2 * h) != 'e')
                    continue;
                web[r][c] = web[r + v][c + h] = 'e';
                web[r + 2 * v][c + 2 * h] = 's';
                depth++;
                return hunt(alive - 1);
                depth--;
                web[r][c] = web[r + v][c + h] = 's';
                web[r + 2 * v][c + 2 * h] = 'e';
            }
        }
    }
    return 0;
}

int main(void)
{
    int r, c, t, alive = 0;

    scanf("%d", &rows);
    getchar();
    for (r = 0; r < rows; r++) {
        for (c = 0; c < 2 * rows; c++)
            web[r][c] = ' ';
        for (c = 0; c < rows - r; c++) {
            web[r][r + 2 * c] = getchar();
            if (web[r][r + 2 * c] == 's')
                alive++;
        }
        getchar();
    }
    if (!hunt(alive)) {
        printf("No ideal field!\n");
        return 0;
    }
    for (t = depth; t >= 0; t--) {
        for (r = 0; r < rows; r++) {
            for (c = 0; c < 2 * rows - r; c++)
                putchar(history[t][r][c]);
            putchar('\n');
        }
        putchar('\n');
    }
    return 0;
}
