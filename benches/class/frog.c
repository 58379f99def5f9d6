/* A correct submission. The benchmark defines VARIANT, which makes each copy its own program. */
#include <stdio.h>

int variant = VARIANT;

int main(void)
{
    char row[24];
    int n, m, gap, left, side = -1, turns = 0;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &n);
    printf("Enter the number of toads (M): ");
    scanf("%d", &m);
    for (int i = 0; i <= n + m; i++)
        row[i] = i < n ? 'x' : i == n ? '_' : 'o';
    row[n + m + 1] = '\0';
    puts(row);

    for (gap = n, left = n * m + n + m; left > 0 && turns++ < 99; side = -side) {
        char kind = side < 0 ? 'x' : 'o';
        for (int near = gap + side; near >= 0 && near <= n + m; near = gap + side) {
            int from = row[near] == kind ? near : near + side;
            if (from < 0 || row[from] != kind)
                break;
            row[gap] = kind;
            row[from] = '_';
            gap = from;
            puts(row);
            left--;
            if (from == near)
                break;
        }
    }
    return 0;
}
