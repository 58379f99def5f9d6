/* output-limit: to files */
#include "answer.h"

int main(void)
{
    static char block[1 << 16];
    FILE *log = fopen("log.txt", "w");
    for (int i = 0; i < 512; i++)
        fwrite(block, 1, sizeof block, log);
    answer();
}
