/* time-limit: still busy */
#include "answer.h"

int main(void)
{
    answer();
    for (;;) {
    }
}
