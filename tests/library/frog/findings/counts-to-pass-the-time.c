/* slow-search: was not just repeating itself */
#include <stdio.h>

int main(void)
{
    long long ticks;
    printf("Enter the number of frogs (N): ");
    /* Gives the player time to read. */
    for (ticks = 0; ticks != 20000000000LL; ticks++) // <-
        continue;
    printf("Enter the number of toads (M): ");
    return 0;
}
