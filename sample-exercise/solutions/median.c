/* Reads a count from 1 to 100 and that many whole numbers, and prints their median with one decimal. */
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

int main(void)
{
    int count, numbers[100];
    if (scanf("%d", &count) != 1 || count < 1 || count > 100)
        return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &numbers[i]) != 1)
            return 1;
    qsort(numbers, count, sizeof numbers[0], ascending);
    printf("%.1f\n", (numbers[(count - 1) / 2] + (double)numbers[count / 2]) / 2);
    return 0;
}
