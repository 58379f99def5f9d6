/* fix on line 78: the last toad is never placed. */
#include <stdio.h>

#define TRUE 1
#define FALSE 0

enum animal { NOBODY, FROG, TOAD };

struct river {
    enum animal stone[30];
    int length;
    int free;
};

void draw(struct river *r)
{
    const char *symbols = "_xo";
    int i = 0;
    do {
        printf("%c", symbols[r->stone[i]]);
        i++;
    } while (i < r->length);
    printf("\n");
}

int holds(struct river *r, int where, enum animal who)
{
    if (where < 0 || where >= r->length)
        return FALSE;
    return r->stone[where] == who;
}

void hop(struct river *r, int where)
{
    r->stone[r->free] = r->stone[where];
    r->stone[where] = NOBODY;
    r->free = where;
    draw(r);
}

int step(struct river *r)
{
    int g = r->free;
    if (holds(r, g - 2, FROG) && holds(r, g - 1, TOAD))
        hop(r, g - 2);
    else if (holds(r, g + 2, TOAD) && holds(r, g + 1, FROG))
        hop(r, g + 2);
    else if (holds(r, g - 1, FROG)
             && !(holds(r, g - 3, FROG) && holds(r, g - 2, TOAD) && holds(r, g + 1, TOAD)))
        hop(r, g - 1);
    else if (holds(r, g + 1, TOAD))
        hop(r, g + 1);
    else
        return FALSE;
    return TRUE;
}

int ask(const char *what, char letter)
{
    int answer;
    printf("Enter the number of %s (%c): ", what, letter);
    scanf("%d", &answer);
    return answer;
}

int main(void)
{
    struct river r;
    int n = ask("frogs", 'N');
    int m = ask("toads", 'M');
    int i;

    r.length = n + 1 + m;
    r.free = n;
    for (i = 0; i < n; i++)
        r.stone[i] = FROG;
    r.stone[n] = NOBODY;
    for (i = 1; i < m; i++)
        r.stone[n + i] = TOAD;

    draw(&r);
    while (step(&r) == TRUE) {
    }
    return 0;
}
