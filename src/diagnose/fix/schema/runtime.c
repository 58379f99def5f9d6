/* Runs a program's main once for each of many candidates, in one process.
 *
 * Standard input holds "FILL ROOM TRACES ARGS LENGTH\n", ARGS bytes of arguments that each end in a
 * zero, the LENGTH bytes of the case's input, and then a line for each candidate:
 * "STEPS COUNT POINT CHOICE POINT CHOICE ...". After what a candidate prints comes
 * "\n\1\2ENDED STATUS STEPS POINT POINT ...\n", with the points that it reached if TRACES is 1.
 *
 * A candidate may write anywhere. That can hide a fix, but cannot make a false one: whatever
 * passes here is built and run again by itself. */
#undef const
#undef while
#undef for
#undef realloc
#undef malloc
#undef calloc
#undef free
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <stdio_ext.h>
extern char __data_start[], _end[];
#define GLOBALS __data_start
#define GLOBALS_SIZE ((size_t)(_end - __data_start))
#define PRINTED __fpending(stdout)
#else
/* The globals cannot be set back, so each candidate gets a process. */
#define GLOBALS ((char *)&grader_choice)
#define GLOBALS_SIZE ((size_t)-1)
#define PRINTED 0
#endif

enum { POINTS = 1 << 13, PLAN = 1 << 14, ARGS = 1 << 14, MOST_GLOBALS = 2 << 20, STOPPED = 1, ENDED = 2 };

/* The pool's size, and the room around each block, in which an overrun does as little harm as it
 * usually does on the heap. */
enum { POOL = 32 << 20, MARGIN = 32 };

/* It lies apart from the program's globals, which are set back and may be overrun. */
static __thread struct state {
    long steps, most_steps, room, args_length, plan[PLAN], *next, *end;
    int fill, traces, status, is_running, choices[POINTS];
    char reached[POINTS], input[BUFSIZ], output[1 << 17], signal_stack[1 << 16];
    /* A program may write over its arguments, so it gets a copy. */
    char args[ARGS], args_copy[ARGS], *argv[ARGS + 2];
    size_t saved, used;
    char *pool;
    jmp_buf back;
    char globals[1];
} *state;

int grader_choice;
extern int main(int count, char **arguments);
extern void grader_start(void);
extern int optind;

/* A crash between two candidates comes from what the last one has damaged, so it ends the process. */
static void stop(int signal)
{
    if (!state->is_running)
        _Exit(0);
    longjmp(state->back, STOPPED);
}

static void spend(long steps)
{
    if ((state->steps += steps) > state->most_steps || PRINTED > state->room)
        stop(0);
}

/* Most of a run is spent here, and the build is not optimised. */
int grader_at(register int point)
{
    register struct state *own = state;
    if ((++own->steps & 255) == 0)
        spend(0);
    own->reached[point] = 1;
    return grader_choice = own->choices[point];
}

int grader_fill(void *variable, unsigned long size)
{
    spend(size / 128);
    memset(variable, state->fill, size);
    return state->fill;
}

void *grader_malloc(unsigned long size)
{
    char *block = state->pool + state->used + MARGIN;
    size_t room = (size + 2 * MARGIN + 15) / 16 * 16;
    if (size > POOL || state->used + room > POOL)
        stop(0);
    state->used += room;
    grader_fill(block - MARGIN, room);
    ((size_t *)block)[-MARGIN / (int)sizeof(size_t)] = size;
    return block;
}

void *grader_calloc(unsigned long count, unsigned long size)
{
    return memset(grader_malloc(count * size), 0, count * size);
}

void *grader_realloc(void *block, unsigned long size)
{
    size_t old = block ? ((size_t *)block)[-MARGIN / (int)sizeof(size_t)] : 0;
    return size <= old ? block : memcpy(grader_malloc(size), block ? block : "", old);
}

void grader_free(void *block) {}

/* Nothing here waits: a microsecond asleep is a step. */
#define REPLACES __attribute__((weak))
REPLACES void exit(int status) { state->status = status; longjmp(state->back, ENDED); }
REPLACES int system(const char *command) { return -1; }
REPLACES int pause(void) { stop(0); }
REPLACES unsigned sleep(unsigned seconds) { stop(0); }
REPLACES int usleep(unsigned microseconds) { spend(microseconds); return 0; }
REPLACES int nanosleep(const void *time, void *left) { spend(1000); return 0; }

static void call_main(void)
{
    /* A local array that is overrun lands here. */
    volatile char cushion[1 << 16];
    char *next = memcpy(state->args_copy, state->args, state->args_length);
    int count = 1;
    cushion[0] = 0;
    state->argv[0] = "./program";
    for (; next < state->args_copy + state->args_length; next += strlen(next) + 1)
        state->argv[count++] = next;
    /* With this, getopt starts anew. */
    if (count > 1)
        optind = 0;
    grader_start();
    state->status = main(count, state->argv);
}

/* Each signal is caught once, so that a crash in this file ends the process instead of repeating. */
static void catch_crashes(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    struct sigaction action = {0};
    stack_t stack = {0};
    size_t index;
    stack.ss_sp = state->signal_stack;
    stack.ss_size = sizeof state->signal_stack;
    sigaltstack(&stack, NULL);
    action.sa_handler = stop;
    action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
    for (index = 0; index < sizeof signals / sizeof *signals; index++)
        sigaction(signals[index], &action, NULL);
}

static void run_next(void)
{
    int outcome, point;
    long count;
    state->steps = state->used = 0;
    state->most_steps = *state->next++;
    memset(state->choices, 0, sizeof state->choices);
    for (count = *state->next++; count > 0; count--, state->next += 2)
        state->choices[state->next[0]] = state->next[1];
    /* A program that has closed its input spoils it for the next. */
    if (fseek(stdin, 0, SEEK_SET) != 0)
        _Exit(0);
    clearerr(stdin);
    outcome = setjmp(state->back);
    if (outcome == 0) {
        state->is_running = 1;
        call_main();
        outcome = ENDED;
    }
    /* A candidate that writes files is the only one in its process. */
    if (outcome == ENDED && state->next == state->end)
        fflush(NULL);
    state->is_running = 0;
    memcpy(GLOBALS, state->globals, state->saved);
    printf("\n\1\2%d %d %ld", outcome == ENDED, state->status & 255, state->steps);
    for (point = 0; state->traces && point < POINTS; point++)
        if (state->reached[point])
            printf(" %d", point);
    printf("\n");
    /* A program that has closed or reopened its output spoils it for the next. */
    if (fflush(stdout) != 0 || ftell(stdout) >= 0 || state->saved == 0)
        _Exit(0);
    if (outcome == STOPPED)
        catch_crashes();
}

__attribute__((constructor)) static void run_all(void)
{
    size_t saved = GLOBALS_SIZE <= MOST_GLOBALS ? GLOBALS_SIZE : 0;
    long length;
    FILE *file = fopen("grader-input", "w");
    state = calloc(1, sizeof *state + saved);
    if (!state || !file || !(state->pool = malloc(POOL)))
        _Exit(1);
    setvbuf(stdout, state->output, _IOFBF, sizeof state->output);
    scanf("%d %ld %d %ld %ld%*c", &state->fill, &state->room, &state->traces, &state->args_length, &length);
    fread(state->args, 1, state->args_length, stdin);
    while (length-- > 0)
        fputc(getchar(), file);
    fclose(file);
    state->next = state->end = state->plan;
    while (state->end < state->plan + PLAN && scanf("%ld", state->end) == 1)
        state->end++;
    if (!freopen("grader-input", "r", stdin))
        _Exit(1);
    setvbuf(stdin, state->input, _IOFBF, sizeof state->input);
    memcpy(state->globals, GLOBALS, state->saved = saved);
    catch_crashes();
    while (state->next < state->end)
        run_next();
    _Exit(0);
}
