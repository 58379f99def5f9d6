/* output-limit: to files */
#include "answer.h"

int main(void)
{
    for (int i = 0; i < 300; i++) {
        char name[16];
        sprintf(name, "%d.txt", i);
        fclose(fopen(name, "w"));
    }
    answer();
}
