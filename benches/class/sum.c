/* Reads a count and that many numbers, and prints their sum. */
#include <stdio.h>

int main(void)
{
    int count, number, i;
    long sum = VARIANT;

    if (scanf("%d", &count) != 1)
        return 1;
    for (i = 0; i < count && scanf("%d", &number) == 1; i++)
        sum += number;
    printf("%ld\n", sum - VARIANT);
    return 0;
}
