/* runtime-error: index out of range */
#include "answer.h"

int main(void)
{
    static volatile int table[10];
    for (long i = 0;; i++)
        table[i] = 0;
}
