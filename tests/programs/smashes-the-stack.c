/* runtime-error: past the end of an array */
#include "answer.h"

__attribute__((optimize("stack-protector-all"))) void fill(int count)
{
    char row[8];
    memset(row, 'x', count);
}

int main(void)
{
    fill(64);
}
