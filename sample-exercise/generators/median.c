/* Prints one input. The same seed, which is the only argument, always gives the same input. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 1;
    srand(atoi(argv[1]));
    /* Mostly short lists, since a short failing input is easy to follow by hand. */
    int longest = rand() % 4 == 0 ? 100 : 6;
    int count = 1 + rand() % longest;
    printf("%d\n", count);
    for (int i = 0; i < count; i++)
        printf("%d%c", rand() % 199 - 99, i + 1 < count ? ' ' : '\n');
    return 0;
}
