/* runtime-error: not its own */
#include "answer.h"

int main(void)
{
    int *volatile nowhere = NULL;
    *nowhere = 1;
}
