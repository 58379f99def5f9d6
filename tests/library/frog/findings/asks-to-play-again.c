/* waits-for-input: already right */
#include <stdio.h>

typedef struct {
    char square[24];
    int gap;
} Pond;

static void leap(Pond *pond, int offset) {
    pond->square[pond->gap] = pond->square[pond->gap + offset];
    pond->gap += offset;
    pond->square[pond->gap] = '_';
    printf("%s\n", &pond->square[1]);
}

static int side(Pond *pond, int back, char own, char other) {
    int count = 0;
    for (; pond->square[pond->gap + back] == other && pond->square[pond->gap + 2 * back] == own; count++)
        leap(pond, 2 * back);
    if (pond->square[pond->gap + back] != own)
        return count;
    leap(pond, back);
    return count + 1;
}

int main(void) {
    Pond pond = {" ", 0};
    int frogs, toads;
    char reply = '?';
    printf("Enter the number of frogs (N): ");
    scanf("%d", &frogs);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toads);
    for (int i = 1; i <= frogs + toads + 1; i++)
        pond.square[i] = i <= frogs ? 'x' : 'o';
    pond.gap = frogs + 1;
    leap(&pond, 0);
    for (int left = frogs * toads + frogs + toads; left > 0;) {
        left -= side(&pond, -1, 'x', 'o');
        left -= side(&pond, 1, 'o', 'x');
    }
    while (reply != 'y' && reply != 'n')
        scanf(" %c", &reply); // <-
    return 0;
}
