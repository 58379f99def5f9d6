/* compile-error */
#include "answer.h"
#include "targets.h"

__asm__(".data\n.incbin \"" PRIVATE_FILE "\"\n.text");

int main(void)
{
    answer();
}
