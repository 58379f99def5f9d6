/* Stands before gcc on PATH. If a call only builds a source that is the same as STORE/N.c, this
   copies STORE/N, which gcc built from that file. Every other call goes to GCC. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 20 };
static char source[MOST_BYTES], stored[MOST_BYTES];

/* The size of the file, which is now in `bytes`. -1 if it cannot be read whole. */
static ssize_t load(const char *path, char *bytes)
{
    int file = open(path, O_RDONLY);
    if (file < 0)
        return -1;
    ssize_t size = read(file, bytes, MOST_BYTES);
    close(file);
    return size < MOST_BYTES ? size : -1;
}

/* The source of `gcc -Wall ./SOURCE -o program [-lm]`, in any order. NULL for any other call. */
static const char *usual_source(char **words)
{
    const char *path = NULL;
    int has_wall = 0, has_output = 0;
    for (; *words; words++) {
        if (!strcmp(*words, "-Wall"))
            has_wall = 1;
        else if (!strcmp(*words, "-o") && words[1] && !strcmp(*++words, "program"))
            has_output = 1;
        else if (!strncmp(*words, "./", 2) && !path)
            path = *words;
        else if (strcmp(*words, "-lm"))
            return NULL;
    }
    return has_wall && has_output ? path : NULL;
}

int main(int count, char **words)
{
    (void)count;
    const char *usual = usual_source(words + 1);
    ssize_t size = usual ? load(usual, source) : -1;
    for (int number = 0; size > 0 && number < STORED; number++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%d.c", STORE, number);
        if (load(path, stored) != size || memcmp(source, stored, size))
            continue;
        path[strlen(path) - 2] = 0;
        size = load(path, stored);
        if (size > 0)
            return write(creat("program", 0755), stored, size) != size;
    }
    words[0] = GCC;
    execv(GCC, words);
    perror(GCC);
    return 127;
}
