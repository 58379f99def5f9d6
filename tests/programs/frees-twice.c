/* runtime-error: already freed */
#include "answer.h"

int main(void)
{
    void *volatile block = malloc(8);
    free(block);
    free(block);
}
