/* uninitialised-read: reads the variable found */
#include <stdio.h>

int k;
char web[12][12];

void dump(void)
{
    int r, c;
    for (r = 0; r < k; r++) {
        for (c = 0; c < r; c++) printf(" ");
        for (c = 0; c < k - r; c++) printf("%c ", web[r + 2][c + 2]);
        printf("\n");
    }
    printf("\n");
}

int search(int left)
{
    int r, c, dr, dc;
    int found;
    if (left == 1) {
        dump();
        return 1;
    }
    for (r = 2; r < k + 2; r++)
        for (c = 2; c < k + 2; c++)
            for (dr = -1; dr <= 1; dr++)
                for (dc = -1; dc <= 1; dc++) {
                    if (dr == dc || web[r][c] != 's' || web[r + dr][c + dc] != 's') continue;
                    if (web[r + 2 * dr][c + 2 * dc] != 'e') continue;
                    web[r][c] = web[r + dr][c + dc] = 'e';
                    web[r + 2 * dr][c + 2 * dc] = 's';
                    found = search(left - 1);
                    web[r][c] = web[r + dr][c + dc] = 's';
                    web[r + 2 * dr][c + 2 * dc] = 'e';
                    if (found) {
                        dump();
                        return 1;
                    }
                }
    return found; // <-
}

int tally(int rows)
{
    int a, b, spiders = 0;
    for (a = 0; a < rows; a++)
        for (b = 0; b < rows - a; b++) {
            scanf(" %c", &web[a + 2][b + 2]);
            spiders += web[a + 2][b + 2] == 's';
        }
    return spiders;
}

int main(void)
{
    scanf("%d", &k);
    if (!search(tally(k))) printf("No ideal field!\n");
    return 0;
}
