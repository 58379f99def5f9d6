/* time-limit: still busy */
#include "answer.h"

int main(void)
{
    for (;;)
        fputs("debug: still here\n", stderr);
}
