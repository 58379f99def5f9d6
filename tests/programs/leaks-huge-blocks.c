/* memory-limit */
#include "answer.h"

int main(void)
{
    while (malloc(1 << 30))
        ;
}
