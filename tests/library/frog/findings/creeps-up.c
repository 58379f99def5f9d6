/* slow-search: still making progress */
#include <stdio.h>

int main(void)
{
    double loaded = 0;
    const char *prompt = "Enter the number of frogs (N): ";
    while (prompt != NULL && loaded < 1) // <-
        loaded += 1e-11;
    printf("%s", prompt);
    return 0;
}
