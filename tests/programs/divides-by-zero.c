/* runtime-error: divided by zero */
#include "answer.h"

int main(void)
{
    volatile int seven = 7, zero = 0;
    answer();
    printf("%d\n", seven / zero);
    /* ARM divides by zero without complaint. */
    raise(SIGFPE);
}
