/* uninitialised-read: reads the pointer stones */
#include <stdio.h>

int ask(const char *animals, char letter)
{
    int count = 0;
    printf("Enter the number of %s (%c): ", animals, letter);
    scanf("%d", &count);
    return count;
}

int main(void)
{
    char *stones;
    int frogs = ask("frogs", 'N');
    int last = frogs + ask("toads", 'M');
    switch (last) {
    case 0:
        break;
    default:
        stones[frogs] = '_'; // <-
        while (last--)
            stones[last + (last >= frogs)] = last < frogs ? 'x' : 'o';
        puts(stones);
    }
    return 0;
}
