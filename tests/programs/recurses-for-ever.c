/* runtime-error: recursion that never ends */
#include "answer.h"

int deeper(int depth)
{
    return depth < 0 ? 0 : deeper(depth + 1) + 1;
}

int main(void)
{
    return deeper(0);
}
