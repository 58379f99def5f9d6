/* A correct submission. The benchmark defines VARIANT, which makes each copy its own program. */
#include <stdio.h>

int variant = VARIANT;

static const int STEP[6][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}};
static char cell[15][15];
static int k;

static int is(int r, int c, char what)
{
    return r >= 0 && c >= 0 && r + c < k && cell[r][c] == what;
}

static void show(void)
{
    for (int r = 0; r < k; r++) {
        printf("%*s", r, "");
        for (int c = 0; r + c < k; c++)
            printf("%c ", cell[r][c]);
        putchar('\n');
    }
    putchar('\n');
}

static int play(int left)
{
    int won = left == 1;
    for (int r = 0; r < k && !won; r++)
        for (int c = 0; r + c < k && !won; c++)
            for (int d = 0; d < 6 && !won; d++) {
                int dr = STEP[d][0], dc = STEP[d][1];
                if (!is(r, c, 's') || !is(r + dr, c + dc, 's') || !is(r + 2 * dr, c + 2 * dc, 'e'))
                    continue;
                cell[r][c] = cell[r + dr][c + dc] = 'e';
                cell[r + 2 * dr][c + 2 * dc] = 's';
                won = play(left - 1);
                cell[r][c] = cell[r + dr][c + dc] = 's';
                cell[r + 2 * dr][c + 2 * dc] = 'e';
            }
    if (won)
        show();
    return won;
}

int main(void)
{
    int spiders = 0;
    scanf("%d", &k);
    for (int r = 0; r < k; r++)
        for (int c = 0; r + c < k; c++) {
            scanf(" %c", &cell[r][c]);
            spiders += cell[r][c] == 's';
        }
    if (!play(spiders))
        puts("No ideal field!");
    return 0;
}
