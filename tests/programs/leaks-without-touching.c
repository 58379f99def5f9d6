/* memory-limit */
#include "answer.h"

int main(void)
{
    void *volatile block;
    for (;;)
        block = malloc(100000);
}
