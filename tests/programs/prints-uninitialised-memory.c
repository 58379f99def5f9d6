/* wrong-answer */
#include "answer.h"
#include <sys/auxv.h>

int main(void)
{
    unsigned long never_set[8], sum = 0;
    for (int i = 0; i < 8; i++)
        sum = sum * 31 + never_set[i];
    printf("%lx %p %p\n", sum, (void *)never_set, malloc(1));
    printf("%lx\n", *(unsigned long *)getauxval(AT_RANDOM));
}
