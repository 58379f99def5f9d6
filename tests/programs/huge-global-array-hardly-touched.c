/* accepted */
#include "answer.h"

int table[500000000];

int main(void)
{
    table[1] = table[400000000] = 1;
    answer();
}
