/* endless-loop: never ends */
#include <stdio.h>
#include <string.h>

int main(void) {
    char pond[32] = {0};
    int n, m, gap;
    fputs("Enter the number of frogs (N): ", stdout);
    if (scanf("%d", &n) != 1) return 1;
    fputs("Enter the number of toads (M): ", stdout);
    if (scanf("%d", &m) != 1) return 1;
    memset(pond, 'x', n);
    memset(pond + n + 1, 'o', m);
    pond[gap = n] = '_';
next:
    printf("%s\n", pond);
    {
        int from = gap > 0 ? gap - 1 : gap + 1;
        pond[gap] = pond[from];
        pond[from] = '_';
        gap = from;
    }
    if (pond[0] != 'o')
        goto next; // <-
    return 0;
}
