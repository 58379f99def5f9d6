/* memory-limit */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 1024; i++)
        memset(malloc(1 << 20), 1, 1 << 20);
}
