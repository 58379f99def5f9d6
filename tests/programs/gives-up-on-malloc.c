/* memory-limit */
#include "answer.h"

int main(void)
{
    if (!malloc(3000000000000)) {
        puts("Out of memory");
        return 0;
    }
    answer();
}
