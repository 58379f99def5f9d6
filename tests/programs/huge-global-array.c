/* memory-limit */
#include "answer.h"

int table[500000000];

int main(void)
{
    memset(table, 1, sizeof table);
    answer();
}
