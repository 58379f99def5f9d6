/* accepted */
#include "answer.h"
#include <time.h>

int main(void)
{
    while (clock() < CLOCKS_PER_SEC / 1000 * 30) {
    }
    answer();
}
