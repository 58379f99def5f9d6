/* It tries each slide on a copy and looks for the fatal pattern with strstr; toads go first. */
#include <stdio.h>
#include <string.h>

/* Replaces the first `before` in `state`, unless that is fatal. */
int rewrite(char state[], const char before[], const char after[])
{
    char trial[32];
    char *place = strstr(strcpy(trial, state), before);
    if (place == NULL)
        return 0;
    memcpy(place, after, strlen(after));
    if (strstr(trial, "xo_xo") != NULL)
        return 0;
    strcpy(state, trial);
    return 1;
}

int main(void)
{
    char state[32] = "";
    int frogs, toads;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &frogs);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toads);
    while (frogs-- > 0)
        strcat(state, "x");
    strcat(state, "_");
    while (toads-- > 0)
        strcat(state, "o");
    do
        printf("%s\n", state);
    while (rewrite(state, "_xo", "ox_") || rewrite(state, "xo_", "_ox")
           || rewrite(state, "_o", "o_") || rewrite(state, "x_", "_x"));
    return 0;
}
