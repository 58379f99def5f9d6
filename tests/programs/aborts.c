/* runtime-error: abort() */
#include "answer.h"

int main(void)
{
    answer();
    abort();
}
