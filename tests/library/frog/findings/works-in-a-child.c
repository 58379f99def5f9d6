/* blocked-call: calls fork(), but a program may not start a process */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void solve(int frogs, int toads) {
    char state[26] = {0}, *start = state + 2, *gap = start + frogs;
    for (char *p = start; p <= gap + toads; p++)
        *p = p < gap ? 'x' : p == gap ? '_' : 'o';
    puts(start);
    for (int round = 0; round < 2 * (frogs + toads + 1); round++) {
        const int way = round & 1 ? 1 : -1, mover = round & 1 ? 'o' : 'x';
        for (int reach = 2; reach == 2;) {
            reach = gap[way] == mover ? 1 : gap[2 * way] == mover ? 2 : 0;
            if (reach) {
                *gap = mover;
                *(gap += reach * way) = '_';
                puts(start);
            }
        }
    }
}

int main(void) {
    int frogs, toads;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &frogs);
    printf("Enter the number of toads (M): ");
    scanf("%d", &toads);
    fflush(stdout);
    if (fork() == 0) // <-
        solve(frogs, toads);
    else
        wait(NULL);
    return 0;
}
