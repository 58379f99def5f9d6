/* time-limit: still waiting */
#include "answer.h"

int main(void)
{
    answer();
    sleep(20);
}
