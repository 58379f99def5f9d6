/* accepted */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 20; i++) {
        char *block = malloc(24 << 20);
        EXPECT(block);
        block[i] = 1;
        free(block);
    }
    answer();
}
