/* compile-error */
#include "answer.h"

int table[100000000] = {1};

int main(void)
{
    answer();
}
