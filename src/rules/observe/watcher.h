/* Counts the calls of a program built with -finstrument-functions, and reports each function that
   recursed at the end of standard error, in the form that calls.rs reads.

   It is read before the student's first line, so it includes nothing, is valid C89, and starts all
   its names with grader_. A C file of its own would cost one more run of the compiler. */

#define GRADER_UNWATCHED __attribute__((no_instrument_function))
#define GRADER_TEXT(prefix) #prefix
#define GRADER_LABEL(prefix, name) __asm__(GRADER_TEXT(prefix) name)

enum { grader_most_functions = 512 };

int grader_print(int, const char *, ...) GRADER_LABEL(__USER_LABEL_PREFIX__, "dprintf");

static struct grader_function {
    void *address;
    long depth, deepest, starts, inside, calls_before;
    int has_recursed, has_returned, branches;
} grader_functions[grader_most_functions];
static long grader_calls;

/* Functions past the most share the last place. */
GRADER_UNWATCHED static struct grader_function *grader_find(void *address) {
    struct grader_function *it = grader_functions;
    struct grader_function *last = it + grader_most_functions - 1;
    while (it->address && it->address != address && it < last)
        it++;
    it->address = address;
    return it;
}

/* Weak, since a course's command may compile further C files. */
GRADER_UNWATCHED __attribute__((weak)) void __cyg_profile_func_enter(void *address, void *caller) {
    struct grader_function *it = grader_find(address);
    if (it->depth == 0) {
        it->calls_before = grader_calls;
        it->has_recursed = 0;
    } else {
        it->starts += !it->has_recursed;
        it->has_recursed = 1;
        it->branches |= it->has_returned;
    }
    it->has_returned = 0;
    if (++it->depth > it->deepest)
        it->deepest = it->depth;
    grader_calls++;
}

GRADER_UNWATCHED __attribute__((weak)) void __cyg_profile_func_exit(void *address, void *caller) {
    struct grader_function *it = grader_find(address);
    it->has_returned = 1;
    if (--it->depth == 0)
        it->inside += grader_calls - it->calls_before;
}

GRADER_UNWATCHED __attribute__((destructor)) static void grader_report(void) {
    struct grader_function *it;
    if (grader_calls == 0)
        return;
    grader_print(2, "\ngrader-calls\n");
    for (it = grader_functions; it < grader_functions + grader_most_functions; it++) {
        /* A search may end the program from its deepest call. */
        long inside = it->inside + (it->depth > 0 ? grader_calls - it->calls_before : 0);
        if (it->deepest > 1)
            grader_print(2, "%ld %ld %ld %ld %ld %d\n", (long) it->address - (long) grader_report,
                         it->deepest, it->starts, inside, grader_calls - inside, it->branches);
    }
}
