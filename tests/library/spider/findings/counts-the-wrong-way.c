/* endless-loop: never ends */
#include <stdio.h>
#include <string.h>

char rows[16][16];

int spiders_in(int size)
{
    int total = 0;
    for (int row = 0; row < size; row++)
        for (int column = 0; rows[row][column] != '\0'; column++)
            if (rows[row][column] == 's')
                total++;
    return total;
}

void print_rows(int size)
{
    for (int row = 0; row < size; row++) {
        long margin = row;
        for (long space = 0; space < margin; space--) // <-
            if (space == 0)
                printf(" ");
        for (size_t column = 0; column < strlen(rows[row]); column++)
            printf("%c ", rows[row][column]);
        printf("\n");
    }
}

int main(void)
{
    int size = 0;
    scanf("%d", &size);
    for (int row = 0; row < size; row++)
        scanf("%15s", rows[row]);
    if (spiders_in(size) == 1)
        print_rows(size);
    else
        printf("No ideal field!\n");
    return 0;
}
