/* time-limit: still busy */
#include "answer.h"

int main(void)
{
    answer();
    for (int stream = 0; stream < 3; stream++)
        close(stream);
    for (;;) {
    }
}
