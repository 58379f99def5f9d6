/* runtime-error: assert() */
#include "answer.h"
#include <assert.h>

int main(void)
{
    for (int i = 0; i < 2000; i++)
        fputs("debug: a long story\n", stderr);
    assert(getchar() == 'x');
}
