/* Sample: does not compile, for want of a semicolon. */
#include <stdio.h>

/* The cells are numbered as in the handout, and every possible jump is listed once. */
int number[15][15];
int jumps[600][3];
int jump_count = 0;
int length;
char cells[120];

void list_line(int first, int second, int third)
{
    int ends[2] = {first, third};
    int turn;

    for (turn = 0; turn < 2; turn = turn + 1)
    {
        jumps[jump_count][0] = ends[turn];
        jumps[jump_count][1] = second;
        jumps[jump_count][2] = ends[1 - turn];
        jump_count = jump_count + 1
    }
}

int is_ideal_or_can_be(int remaining)
{
    int result = (remaining == 1);
    int index, y, x;

    for (index = 0; index < jump_count && result == 0; index = index + 1)
    {
        int *jump = jumps[index];
        if (cells[jump[0]] == 's' && cells[jump[1]] == 's' && cells[jump[2]] == 'e')
        {
            cells[jump[0]] = 'e';
            cells[jump[1]] = 'e';
            cells[jump[2]] = 's';
            result = is_ideal_or_can_be(remaining - 1);
            cells[jump[2]] = 'e';
            cells[jump[1]] = 's';
            cells[jump[0]] = 's';
        }
    }
    for (y = 0; y < length && result == 1; y = y + 1)
    {
        printf("%*s", y, "");
        for (x = 0; x < length - y; x = x + 1)
        {
            printf("%c ", cells[number[y][x]]);
        }
        printf(y == length - 1 ? "\n\n" : "\n");
    }
    return result;
}

int main(void)
{
    int y, x, next = 0, remaining = 0;

    scanf("%d", &length);
    for (y = 0; y < length; y = y + 1)
    {
        for (x = 0; x < length - y; x = x + 1)
        {
            scanf(" %c", &cells[next]);
            remaining = remaining + (cells[next] == 's');
            number[y][x] = next;
            next = next + 1;
        }
    }
    for (y = 0; y < length; y = y + 1)
    {
        for (x = 0; x + 2 < length - y; x = x + 1)
        {
            list_line(number[y][x], number[y][x + 1], number[y][x + 2]);
            list_line(number[y][x], number[y + 1][x], number[y + 2][x]);
            list_line(number[y][x + 2], number[y + 1][x + 1], number[y + 2][x]);
        }
    }
    if (is_ideal_or_can_be(remaining) == 0)
    {
        printf("No ideal field!\n");
    }
    return 0;
}
