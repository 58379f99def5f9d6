/* accepted */
#include "answer.h"

int main(void)
{
    if (fork() == 0) {
        sleep(20);
        _exit(0);
    }
    answer();
}
