/* accepted */
#include "answer.h"

int main(void)
{
    static char noise[1 << 16];
    memset(noise, '!', sizeof noise);
    for (int i = 0; i < 256; i++)
        fwrite(noise, 1, sizeof noise, stderr);
    answer();
}
