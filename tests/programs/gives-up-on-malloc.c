/* memory-limit */
#include "answer.h"

int main(void)
{
    if (!malloc(3000000000u)) {
        puts("Out of memory");
        return 0;
    }
    answer();
}
