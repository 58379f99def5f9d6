/* runtime-error: huge array inside a function */
#include "answer.h"

int main(void)
{
    volatile int table[50000000];
    table[0] = 1;
    answer();
}
