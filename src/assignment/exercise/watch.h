/* Read before a solution, to show how it takes its input. When it ends, it writes a line to standard
 * error for each result that a scanf has had, and one if some of the input is left over. */
#include <stdio.h>

static char grader_results[256][8];

static int grader_scanned(int line, int result)
{
    grader_results[line % 256][(result + 1) % 8] = 1;
    return result;
}

__attribute__((destructor)) static void grader_report(void)
{
    int line, result;
    char left;
    for (line = 0; line < 256; line++)
        for (result = 0; result < 8; result++)
            if (grader_results[line][result])
                fprintf(stderr, "\nscanf on line %d gave %d", line, result - 1);
    if (scanf(" %c", &left) == 1)
        fprintf(stderr, "\ninput is left over");
}

#define scanf(...) grader_scanned(__LINE__, scanf(__VA_ARGS__))
