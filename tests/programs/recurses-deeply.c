/* accepted */
#include "answer.h"

/* About 6 MB of stack. */
int deeper(int depth)
{
    volatile char frame[1000] = {1};
    return depth == 0 ? 0 : deeper(depth - 1) + frame[0];
}

int main(void)
{
    EXPECT(deeper(6000) == 6000);
    answer();
}
