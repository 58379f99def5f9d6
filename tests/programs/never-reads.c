/* accepted */
#include "answer.h"

int main(void)
{
    close(0);
    solve(2, 3);
}
