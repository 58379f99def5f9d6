/* accepted */
#include "answer.h"
#include <linux/sched.h>
#include <pthread.h>
#include <sys/syscall.h>

void *nothing(void *unused)
{
    return unused;
}

/* Whether the call that returned `child` failed. A child that did start leaves at once. */
int failed(long child)
{
    if (child == 0)
        _exit(0);
    return child < 0 && errno != 0;
}

int main(void)
{
    struct clone_args arguments = {.exit_signal = SIGCHLD};
    pthread_t thread;
    EXPECT(failed(fork()));
    EXPECT(failed(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)));
    EXPECT(failed(syscall(SYS_clone3, &arguments, sizeof arguments)));
#ifdef SYS_fork
    EXPECT(failed(syscall(SYS_fork)));
#endif
    EXPECT(pthread_create(&thread, NULL, nothing, NULL) != 0);
    EXPECT(!popen("true", "r"));
    answer();
}
