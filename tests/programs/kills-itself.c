/* runtime-error: SIGKILL */
#include "answer.h"

int main(void)
{
    answer();
    kill(getpid(), SIGKILL);
}
