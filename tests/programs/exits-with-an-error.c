/* accepted */
#include "answer.h"

int main(void)
{
    answer();
    return 127;
}
