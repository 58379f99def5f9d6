/* not-standard-streams: calls fopen("field.txt", "r"), but there is no such file */
#include <stdio.h>

int main(void)
{
    FILE *input = fopen("field.txt", "r"); // <-
    int size, letter, spiders = 0;

    fscanf(input, "%d", &size);
    while ((letter = fgetc(input)) != EOF)
        spiders += letter == 's';
    fclose(input);
    if (spiders != 1)
        puts("No ideal field!");
    return 0;
}
