/* Sample: right moves, but prompts of its own. */
#include <stdio.h>
#include <string.h>

static char pond[32];

static void hop(char *animal, char *hole)
{
    *hole = *animal;
    *animal = '_';
    puts(pond);
}

/* Whether sliding this animal would make the fatal pattern. */
static int is_fatal(char *animal, char *hole)
{
    char trial[32];
    strcpy(trial, pond);
    trial[hole - pond] = *animal;
    trial[animal - pond] = '_';
    return strstr(trial, "xo_xo") != NULL;
}

int main(void)
{
    int n, m;
    printf("How many frogs? ");
    scanf("%d", &n);
    printf("How many toads? ");
    scanf("%d", &m);
    memset(pond, 'x', n);
    pond[n] = '_';
    memset(pond + n + 1, 'o', m);
    puts(pond);

    for (;;) {
        char *hole = strchr(pond, '_');
        int frog_slides = strstr(pond, "x_") != NULL;
        int toad_slides = strstr(pond, "_o") != NULL;
        if (strstr(pond, "xo_"))
            hop(hole - 2, hole);
        else if (strstr(pond, "_xo"))
            hop(hole + 2, hole);
        else if (frog_slides && !(toad_slides && is_fatal(hole - 1, hole)))
            hop(hole - 1, hole);
        else if (toad_slides)
            hop(hole + 1, hole);
        else
            return 0;
    }
}
