/* endless-loop: never ends */
#include <stdbool.h>
#include <stdio.h>

int cells[21], length;

void draw(void) {
    for (int i = 0; i < length; ++i) putchar("o_x"[cells[i] + 1]);
    putchar('\n');
}

bool finished(int toads) {
    for (int i = 0; i < length; ++i)
        if (cells[i] != (i < toads ? -1 : i > toads)) return false;
    return true;
}

bool hop(int distance) {
    for (int i = 0; i < length; ++i) {
        int to = i + distance * cells[i];
        if (to == i || to < 0 || to >= length || cells[to] != 0) continue;
        if (distance == 2 && cells[(i + to) / 2] == cells[i]) continue;
        cells[to] = cells[i];
        cells[i] = 0;
        draw();
        return true;
    }
    return false;
}

int main(void) {
    int frogs = 0, toads = 0;
    unsigned long tries = 0;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &frogs);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toads);
    length = frogs + toads + 1;
    for (int i = 0; i < length; ++i) cells[i] = (i < frogs) - (i > frogs);
    draw();
    while (!finished(toads)) { // <-
        if (!hop(2)) hop(1);
        if (++tries == 1) fprintf(stderr, "started\n");
    }
}
