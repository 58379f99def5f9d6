/* accepted */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 100; i++)
        EXPECT(malloc(100));
    answer();
}
