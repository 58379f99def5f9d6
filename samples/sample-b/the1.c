/* Sample: lets a spider land on another one. */
#include <stdio.h>
#include <string.h>

typedef struct {
    int k;
    char cell[16][17];
} Web;

static int inside(const Web *w, int r, int c)
{
    if (r < 0 || r >= w->k)
        return 0;
    return c >= 0 && c < w->k - r;
}

static int alive(const Web *w)
{
    int n = 0;
    for (int r = 0; r < w->k; r++)
        for (const char *p = w->cell[r]; *p; p++)
            if (*p == 's')
                n++;
    return n;
}

static void draw(const Web *w)
{
    for (int r = 0; r < w->k; r++) {
        for (int pad = r; pad > 0; pad--)
            putchar(' ');
        for (size_t c = 0; c < strlen(w->cell[r]); c++) {
            putchar(w->cell[r][c]);
            putchar(' ');
        }
        putchar('\n');
    }
    putchar('\n');
}

/* Each turn works on a copy, so there is nothing to take back. */
static int hunt(Web w)
{
    if (alive(&w) == 1) {
        draw(&w);
        return 1;
    }
    for (int r = 0; r < w.k; r++)
        for (int c = 0; c < w.k - r; c++)
            for (int dr = -1; dr <= 1; dr++)
                for (int dc = -1; dc <= 1; dc++) {
                    if (dr == dc || w.cell[r][c] != 's' || !inside(&w, r + 2 * dr, c + 2 * dc))
                        continue;
                    if (w.cell[r + dr][c + dc] != 's')
                        continue;
                    Web next = w;
                    next.cell[r][c] = 'e';
                    next.cell[r + dr][c + dc] = 'e';
                    next.cell[r + 2 * dr][c + 2 * dc] = 's';
                    if (hunt(next)) {
                        draw(&w);
                        return 1;
                    }
                }
    return 0;
}

int main(void)
{
    Web w = {0};
    scanf("%d", &w.k);
    for (int r = 0; r < w.k; r++)
        scanf("%16s", w.cell[r]);
    if (!hunt(w))
        puts("No ideal field!");
    return 0;
}
