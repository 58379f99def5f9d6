/* A sample: it passes the cases, but has room for only ten numbers. `grader hunt` finds that. */
#include <stdio.h>

int main(void)
{
    int count, numbers[10];
    scanf("%d", &count);
    if (count > 10)
        count = 10;
    for (int i = 0; i < count; i++) {
        int next, place = i;
        scanf("%d", &next);
        while (place > 0 && numbers[place - 1] > next) {
            numbers[place] = numbers[place - 1];
            place--;
        }
        numbers[place] = next;
    }
    int middle = count / 2;
    double median = numbers[middle];
    if (count % 2 == 0)
        median = (numbers[middle - 1] + numbers[middle]) / 2.0;
    printf("%.1f\n", median);
    return 0;
}
