/* overrun, aside: row has 20 places */
#include <stdio.h>

char row[20];

int main(void)
{
    int n, m;

    printf("Enter the number of frogs (N): ");
    scanf("%d", &n);
    printf("Enter the number of toads (M): ");
    scanf("%d", &m);

    int size = n + m + 1, gap = n, dir = 1, idle = 0, shown = 0;
    for (int i = 0; i < size; i++)
        row[i] = i < n ? 'x' : i == n ? '_' : 'o'; // <-

    while (idle < 2) {
        char mine = dir > 0 ? 'x' : 'o';
        int one = gap - dir, two = gap - 2 * dir, from = -1;
        if (!shown) {
            for (int i = 0; i < size; i++)
                putchar(row[i]);
            putchar('\n');
            shown = 1;
        }
        if (two >= 0 && two < size && row[two] == mine && row[one] != mine)
            from = two;
        else {
            if (one >= 0 && one < size && row[one] == mine)
                from = one;
            dir = -dir;
        }
        idle++;
        if (from >= 0) {
            row[gap] = mine;
            row[from] = '_';
            gap = from;
            idle = shown = 0;
        }
    }
    return 0;
}
