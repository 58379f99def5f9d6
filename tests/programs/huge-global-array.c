/* memory-limit */
#include "answer.h"

int table[500000000];

int main(void)
{
    table[1] = 1;
    answer();
}
