/* endless-loop: never ends */
#include <stdio.h>

int main(void)
{
    double loaded = 0;
    while (loaded != 1.0) // <-
        loaded += 0.1;
    printf("Enter the number of frogs (N): ");
    return 0;
}
