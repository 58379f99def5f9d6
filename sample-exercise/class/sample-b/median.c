/* A sample: it divides whole numbers, and so loses the half. */
#include <stdio.h>

int main(void)
{
    int count, numbers[100];
    scanf("%d", &count);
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
        median = (numbers[middle - 1] + numbers[middle]) / 2;
    printf("%.1f\n", median);
    return 0;
}
