/* accepted */
#include "answer.h"
#include <fcntl.h>
#include <sys/resource.h>

extern char **environ;

int main(int count, char **arguments)
{
    struct rlimit limit;
    EXPECT(count == 1 && strcmp(arguments[0], "./program") == 0);
    EXPECT(getenv("PATH") && getenv("LC_ALL") && !environ[2]);
    for (int descriptor = 3; descriptor < 256; descriptor++)
        EXPECT(fcntl(descriptor, F_GETFD) == -1);
    for (int number = 1; number < 32; number++)
        EXPECT(signal(number, SIG_DFL) != SIG_IGN);
    EXPECT(getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur == 8 << 20);
    limit.rlim_cur = limit.rlim_max = RLIM_INFINITY;
    EXPECT(setrlimit(RLIMIT_STACK, &limit) != 0);
    answer();
}
