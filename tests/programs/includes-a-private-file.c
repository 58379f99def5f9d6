/* compile-error */
#include "answer.h"
#include "targets.h"
#include PRIVATE_FILE

int main(void)
{
    answer();
}
