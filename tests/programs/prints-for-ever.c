/* output-limit: printed more than */
#include "answer.h"

int main(void)
{
    answer();
    for (;;)
        puts("oo_xx oo_xx oo_xx oo_xx");
}
