/* endless-loop: already right */
#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#define EACH(i, n) for (register int i = 0; i < (n); i++)
#define AREA(a, b) ((a) * (b))

typedef struct { unsigned animal : 2, moved : 1; } Square;
enum { GAP, FROG, TOAD = FROG < 2 ? 2 : 3 };

static int pause(int gap) { return gap; }

static void write(const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    vprintf(format, rest);
    va_end(rest);
}

static void show(int width, Square pond[1][width]) {
    static const char letters[][2] = {[GAP] = "_", [FROG] = "X", [TOAD] = "O"};
    EACH(i, width) putchar(tolower(*letters[pond[0][i].animal]));
    write("%s", "\n");
}

int main(void) {
    int frogs, toads, (*same)(int), *counts[2];
    counts[0] = &frogs, counts[1] = &toads, same = pause;
    EACH(i, 2) {
        write("Enter the number of %s (%c): ", (const char *[]){"frogs", "toads"}[i], "NM"[i]);
        scanf("%d", counts[i]);
    }
    int width = frogs + toads + 1, gap = (*same)(frogs), step = 1, from;
    Square pond[1][width], *row = pond[0];
    EACH(i, width) row[i] = (Square){i < gap ? FROG : i > gap ? TOAD : GAP, 0};
    assert(sizeof pond / sizeof **pond == (size_t)width && row != NULL);
    show(width, pond);
    for (int left = AREA(frogs, toads) + width - 1; left;) {
        unsigned mine = step > 0 ? FROG : TOAD;
        switch (from = gap - step, from >= 0 && from < width) {
        case 1:
            if (row[from].animal == mine) { step = -step; break; }
            from -= step;
            if (from >= 0 && from < width && (row + from)->animal == mine) break;
        default:
            step = -step;
            continue;
        }
        row[gap] = row[from], row[gap].moved++;
        row[gap = pause(from)].animal = GAP;
        show(width, pond), left--;
    }
    while (row[gap].animal == GAP) {} // <-
}
