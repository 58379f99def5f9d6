/* time-limit: still busy */
#include "answer.h"

int main(void)
{
    for (int number = 1; number < 32; number++)
        signal(number, SIG_IGN);
    for (;;) {
    }
}
