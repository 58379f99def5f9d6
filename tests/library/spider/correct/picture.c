/* It plays on the picture as printed, passes it by value, and tries the bottom row first. */
#include <stdio.h>
#include <string.h>

struct picture {
    char line[20][40];
    int rows, spiders;
};

void put(const struct picture *p)
{
    for (int y = 0; y < p->rows; y++)
        printf("%.*s\n", 2 * p->rows - y, &p->line[y + 2][4]);
    printf("\n");
}

int solved(struct picture p)
{
    const int dy[] = {1, -1, 0, 1, -1, 0}, dx[] = {-1, -1, -2, 1, 1, 2};
    if (p.spiders == 1) {
        put(&p);
        return 1;
    }
    for (int y = p.rows + 1; y >= 2; y--)
        for (int x = 4; x < 2 * p.rows + 4; x++)
            for (int d = 0; d < 6 && p.line[y][x] == 's'; d++) {
                if (p.line[y + dy[d]][x + dx[d]] != 's')
                    continue;
                if (p.line[y + 2 * dy[d]][x + 2 * dx[d]] != 'e')
                    continue;
                struct picture q = p;
                q.line[y][x] = q.line[y + dy[d]][x + dx[d]] = 'e';
                q.line[y + 2 * dy[d]][x + 2 * dx[d]] = 's';
                q.spiders--;
                if (solved(q)) {
                    put(&p);
                    return 1;
                }
            }
    return 0;
}

int main(void)
{
    struct picture p;
    char text[64];
    memset(p.line, ' ', sizeof p.line);
    p.spiders = 0;
    sscanf(fgets(text, sizeof text, stdin), "%d", &p.rows);
    for (int y = 0; y < p.rows && fgets(text, sizeof text, stdin); y++)
        for (int x = 0; x < p.rows - y; x++) {
            p.line[y + 2][4 + y + 2 * x] = text[x];
            p.spiders += text[x] == 's';
        }
    if (!solved(p))
        printf("No ideal field!\n");
    return 0;
}
