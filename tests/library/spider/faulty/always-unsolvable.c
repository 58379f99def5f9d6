/* It ignores its input and always says that there is no ideal field. */
#include <stdio.h>

void answer(int calls)
{
    if (calls > 0)
        answer(calls - 1);
    else
        printf("No ideal field!\n");
}

int main(void)
{
    answer(1);
    return 0;
}
