/* accepted */
#include "answer.h"

int main(void)
{
    char *block = calloc(50, 1000000000);
    EXPECT(block);
    block[40000000000] = 1;
    answer();
}
