/* accepted */
#include "answer.h"
/* The test defines PRIVATE_FILE and PRIVATE_FOLDER as things that it made. */
#include "targets.h"
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <utime.h>

int main(void)
{
    EXPECT(!fopen(PRIVATE_FILE, "r"));
    EXPECT(!fopen(PRIVATE_FILE, "a"));
    EXPECT(open(PRIVATE_FILE, O_RDONLY | O_TRUNC) < 0);
    EXPECT(truncate(PRIVATE_FILE, 0) != 0);
    EXPECT(chmod(PRIVATE_FILE, 0) != 0);
    EXPECT(utime(PRIVATE_FILE, NULL) != 0);
    EXPECT(link(PRIVATE_FILE, "hard") != 0);
    EXPECT(symlink(PRIVATE_FILE, "soft") != 0 || !fopen("soft", "r"));
    EXPECT(rename(PRIVATE_FILE, "mine") != 0);
    EXPECT(remove(PRIVATE_FILE) != 0);
    EXPECT(!opendir(PRIVATE_FOLDER));
    EXPECT(!fopen(PRIVATE_FOLDER "/new.txt", "w"));
    EXPECT(!opendir(".."));
    answer();
}
