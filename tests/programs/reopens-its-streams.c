/* accepted */
#include "answer.h"

int main(void)
{
    EXPECT(freopen("/dev/stdout", "w", stdout));
    EXPECT(freopen("/dev/null", "w", stderr));
    answer();
}
