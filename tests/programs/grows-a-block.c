/* memory-limit */
#include "answer.h"

int main(void)
{
    char *block = NULL;
    for (size_t size = 1; size; size *= 2) {
        block = realloc(block, size);
        block[size - 1] = 1;
    }
}
