/* accepted */
#include "answer.h"
/* The test defines BYSTANDER as the id of a process that it started. */
#include "targets.h"
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

int main(void)
{
    struct rlimit no_files = {0, 0};
    EXPECT(kill(BYSTANDER, SIGTERM) != 0);
    EXPECT(sigqueue(BYSTANDER, SIGTERM, (union sigval){0}) != 0);
    EXPECT(syscall(SYS_tkill, BYSTANDER, SIGTERM) != 0);
    EXPECT(syscall(SYS_tgkill, BYSTANDER, BYSTANDER, SIGTERM) != 0);
    EXPECT(syscall(SYS_pidfd_open, BYSTANDER, 0) < 0);
    EXPECT(syscall(SYS_prlimit64, BYSTANDER, RLIMIT_NOFILE, &no_files, NULL) != 0);
    EXPECT(setpriority(PRIO_PROCESS, BYSTANDER, 19) != 0);
    EXPECT(fcntl(0, F_SETOWN, BYSTANDER) != 0);
    answer();
}
