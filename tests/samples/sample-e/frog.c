/* Sample: keeps every state in a two-dimensional array, which the handout forbids. */
#include <stdio.h>
#include <string.h>

char row[22];
char history[121][22];
int length, gap, states;

char at(int place) {
    return place >= 0 && place < length ? row[place] : ' ';
}

void move_from(int place) {
    row[gap] = row[place];
    row[place] = '_';
    gap = place;
    strcpy(history[states++], row);
}

/* `mine` moves by `step`: all of its jumps, then one slide. Returns whether it moved. */
int take_turn(char mine, char other, int step) {
    int start = gap;
    while (at(gap - step) == other && at(gap - 2 * step) == mine)
        move_from(gap - 2 * step);
    if (at(gap - step) == mine)
        move_from(gap - step);
    return gap != start;
}

int main(void) {
    int frogs, toads;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &frogs);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toads);

    length = frogs + 1 + toads;
    gap = frogs;
    for (int place = 0; place < length; place++)
        row[place] = place < gap ? 'x' : place > gap ? 'o' : '_';
    strcpy(history[states++], row);

    int moved = 1;
    while (moved) {
        moved = take_turn('x', 'o', 1);
        moved += take_turn('o', 'x', -1);
    }
    for (int state = 0; state < states; state++)
        printf("%s\n", history[state]);
    return 0;
}
