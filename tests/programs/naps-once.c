/* accepted */
#include "answer.h"

int main(void)
{
    usleep(30000);
    answer();
}
