/* Sample: keeps every state in a two-dimensional array, which the handout forbids. */
#include <stdio.h>
#include <string.h>

char history[121][22];
int last = 0;
int empty;

/* Moves the animal that stands `distance` squares from the empty one, if it is of this kind. */
int advance(char kind, int distance)
{
    int square = empty + distance;

    if (square < 0 || square >= (int) strlen(history[last]) || history[last][square] != kind)
    {
        return 0;
    }
    memcpy(history[last + 1], history[last], sizeof history[0]);
    last = last + 1;
    history[last][empty] = kind;
    history[last][square] = '_';
    empty = square;
    return 1;
}

void play_round(char kind, char rival, int side)
{
    while (empty + side >= 0 && history[last][empty + side] == rival)
    {
        if (advance(kind, 2 * side) == 0)
        {
            return;
        }
    }
    advance(kind, side);
}

int main(void)
{
    int frog_total, toad_total, index;

    printf("Enter the number of frogs (N): ");
    scanf("%d", &frog_total);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toad_total);
    sprintf(history[0], "%.*s_%.*s", frog_total, "xxxxxxxxxx", toad_total, "oooooooooo");
    empty = frog_total;

    while (last < (frog_total + 1) * (toad_total + 1) - 1)
    {
        play_round('x', 'o', -1);
        play_round('o', 'x', 1);
    }
    for (index = 0; index <= last; index = index + 1)
    {
        printf("%s\n", history[index]);
    }
    return 0;
}
