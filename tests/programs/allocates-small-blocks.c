/* memory-limit */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 1 << 18; i++)
        *(volatile char *)malloc(4000) = 1;
}
