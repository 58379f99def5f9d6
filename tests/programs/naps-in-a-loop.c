/* time-limit: still waiting */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 4000; i++)
        usleep(5000);
}
