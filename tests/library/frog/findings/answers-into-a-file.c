/* not-standard-streams: only standard output counts */
#include <stdio.h>

FILE *out;
char r[26];

int step(int g, int d, char c)
{
    int k = r[g + d] == c ? g + d : g + 2 * d;
    if (r[k] != c) return g;
    r[g] = c, r[k] = '_';
    fprintf(out, "%s\n", r + 2);
    return k == g + d ? k : step(k, d, c);
}

int main()
{
    int n, m, g, i;
    out = fopen("moves.txt", "w"); // <-
    printf("Enter the number of frogs (N): ");
    scanf("%d", &n);
    printf("Enter the number of toads (M): ");
    scanf("%d", &m);
    for (i = 0; i <= n + m; i++) r[2 + i] = i < n ? 'x' : i > n ? 'o' : '_';
    fprintf(out, "%s\n", r + 2);
    for (g = n + 2, i = 0; i <= n + m; i++) g = step(step(g, -1, 'x'), 1, 'o');
    fclose(out);
    return 0;
}
