/* wrong-answer */
#include "answer.h"

int main(void)
{
    static const char bytes[] = "\0\xff\xfe\x1b[2J\x1b]0;title\a\n";
    fwrite(bytes, 1, sizeof bytes, stdout);
}
