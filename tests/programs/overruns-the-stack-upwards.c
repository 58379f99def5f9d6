/* runtime-error: index out of range */
#include "answer.h"

int main(void)
{
    volatile char row[10];
    static long i;
    for (;; i++)
        row[i] = 'x';
}
