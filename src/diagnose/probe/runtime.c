/* The hooks of hooks.h. It is built with the course's command, so it keeps to C89, and it calls
   nothing that a beginner might define too, such as read() or write(). */

#include <stdio.h>

char *getenv(const char *), *strstr(const char *, const char *);
void *malloc(size_t), *memset(void *, int, size_t), _Exit(int);
int dup(int), dup2(int, int), dprintf(int, const char *, ...);

#define MARKER 0xF7 /* UNSET_MARKER in mod.rs */
#define MOST_SITES 65536 /* as in rewrite.rs */

/* The fields of `HookSettings` in mod.rs, in order. */
static long most_steps;
static int fill, first_filled, last_filled, outside_fill, standard_streams;

int grader_site;
long grader_steps;
static int notes;

__attribute__((constructor)) static void start(void) {
    sscanf(getenv("GRADER_PROBE"), "%ld %d %d %d %d %d", &most_steps, &fill, &first_filled,
           &last_filled, &outside_fill, &standard_streams);
    /* Standard error is for our notes alone; the program's own writes to it fail. */
    notes = dup(2);
    dup2(0, 2);
}

static void note(const char *what, int site, long count) {
    dprintf(notes, "%s %d %ld\n", what, site, count);
}

/* Notes the first `what` only. */
void grader_note(const char *what, int site) {
    static const char *noted[64];
    int at = 0;
    while (noted[at] && noted[at] != what) at++;
    if (noted[at] || at == 63) return;
    noted[at] = what;
    note(what, site, 0);
}

static void stop(const char *why, int site) {
    note(why, site, grader_steps);
    fflush(NULL);
    _Exit(0);
}

/* Unset memory. */

/* Gives `value` to each cell of `width` bytes; to each byte, if cells are no numbers. */
static void spread(char *start, size_t size, size_t width, int value) {
    size_t at;
    int is_number = value != MARKER && (width == 2 || width == 4 || width == 8);
    if (size > 1 << 20) size = 1 << 20;
    memset(start, is_number ? 0 : value, size);
    if (is_number && value)
        for (at = 0; at < size; at += width) start[at] = value;
    grader_steps += size / 256;
}

void grader_fill(int site, void *start, unsigned long size, unsigned long width) {
    spread(start, size, width, first_filled <= site && site <= last_filled ? fill : 0);
}

void *grader_malloc(unsigned long size) {
    void *block = malloc(size);
    if (block) grader_fill(grader_site, block, size, 1);
    return block;
}

void grader_read(int site, const void *value, unsigned long size) {
    const unsigned char *bytes = value;
    while (size && bytes[size - 1] == MARKER) size--;
    if (!size) grader_note("marker", site);
}

void grader_string(int site, const void *pointer) {
    const unsigned char *at = *(const unsigned char *const *)pointer;
    if (fill != MARKER || !at) return;
    while (*at && *at != MARKER) at++;
    if (*at) grader_note("marker", site);
}

/* Overruns. A cell outside its array gets room of its own, as if the array were larger. */

static struct { char bytes[1024]; const char *address; size_t size; } spare[251];

void *grader_cell(int site, int writes, const volatile void *base, long index,
                  unsigned long array_size, unsigned long cell_size) {
    char *address = (char *)base + index * (long)cell_size;
    size_t slot;
    if (!array_size || (size_t)(address - (char *)base) < array_size) return address;
    grader_note(writes ? "writes-outside" : "reads-outside", site);
    if (cell_size > sizeof spare->bytes) return address;
    slot = (size_t)address % (sizeof spare / sizeof *spare);
    if (spare[slot].address != address || spare[slot].size != cell_size)
        spread(spare[slot].bytes, cell_size, cell_size, outside_fill);
    spare[slot].address = address;
    spare[slot].size = cell_size;
    return spare[slot].bytes;
}

/* Loops. A run is cut into spans, each twice as long as the last. The loop that runs on and on
   in one span is watched in the next. It is stuck if its rounds repeat a pattern of decisions, and
   no comparison anywhere comes closer to turning out otherwise than it did in the span before. */

#define KEPT_ROUNDS 4096
#define LEAST_ROUNDS 16
#define STEPS_TO_BE_SURE (1L << 21)

static struct {
    long entries, record, rounds_in_span, record_span; /* of a loop */
    unsigned long closest, closest_before;             /* of a comparison: 1 + its least gap */
    long decided_in[3];                                /* the last round with each outcome */
} sites[MOST_SITES];

/* Whether this span has read input or the clock, either of which may end a loop in time. */
int grader_advances;
static int highest_site, watched = -1;
static long span = 1, span_end = 1 << 8, round_number = 1, watched_rounds;
static unsigned long decisions, rounds[KEPT_ROUNDS];

static int rounds_repeat(void) {
    long count = watched_rounds < KEPT_ROUNDS ? watched_rounds : KEPT_ROUNDS, period, at;
    /* The first round began before the span did. */
    for (period = 1; count >= LEAST_ROUNDS && 3 * period < count; period++) {
        for (at = 1; at + period < count && rounds[at] == rounds[at + period]; at++) {}
        if (at + period == count) return 1;
    }
    return 0;
}

static void end_span(void) {
    int site, longest = -1, busiest = -1, is_closer = grader_advances, repeats, is_stuck;
    for (site = 0; site <= highest_site; site++) {
        unsigned long now = sites[site].closest, before = sites[site].closest_before;
        is_closer |= now && (!before || now < before);
        if (sites[site].record_span == span &&
            (longest < 0 || sites[site].entries < sites[longest].entries))
            longest = site;
        if (sites[site].rounds_in_span > (busiest < 0 ? 0 : sites[busiest].rounds_in_span))
            busiest = site;
    }
    repeats = longest >= 0 && longest == watched && rounds_repeat();
    is_stuck = repeats && !is_closer;
    if (is_stuck) note("stuck", longest, sites[longest].record);
    else if (longest >= 0 && sites[longest].record > KEPT_ROUNDS / 4)
        note(repeats ? "closer" : "long", longest, sites[longest].record);
    else note("busy", busiest, 0);
    /* Slow rounds may use up the time before the steps. */
    if (is_stuck) fflush(NULL);
    if (grader_steps >= most_steps || (is_stuck && grader_steps >= STEPS_TO_BE_SURE))
        stop("out-of-steps", -1);

    for (site = 0; site <= highest_site; site++) {
        sites[site].closest_before = sites[site].closest;
        sites[site].closest = sites[site].rounds_in_span = 0;
    }
    watched = longest;
    watched_rounds = grader_advances = 0;
    span++;
    while (span_end <= grader_steps) span_end *= 2;
}

void grader_compare(int site, long gap) {
    int outcome = gap < 0 ? 0 : gap == 0 ? 1 : 2;
    unsigned long distance = 1 + (gap < 0 ? -(unsigned long)gap : (unsigned long)gap);
    if (site > highest_site) highest_site = site;
    if (!sites[site].closest || distance < sites[site].closest) sites[site].closest = distance;
    if (sites[site].decided_in[outcome] != round_number) {
        unsigned long decision = (3UL * site + outcome + 1) * 0x9E3779B1UL;
        sites[site].decided_in[outcome] = round_number;
        decisions += decision * decision * decision;
    }
    if (++grader_steps >= span_end) end_span();
}

/* The bits of a positive double are ordered as its values are, so no progress is too small. */
void grader_compare_real(int site, double gap) {
    union { double size; long bits; } distance;
    distance.size = gap < 0 ? -gap : gap;
    grader_compare(site, gap == 0 ? 0 : gap < 0 ? -distance.bits : distance.bits);
}

void grader_round(int site, long round) {
    if (site > highest_site) highest_site = site;
    sites[site].entries += round == 1;
    sites[site].rounds_in_span++;
    if (round > sites[site].record) {
        sites[site].record = round;
        sites[site].record_span = span;
        if (site == watched) {
            if (watched_rounds < KEPT_ROUNDS) rounds[watched_rounds] = decisions;
            watched_rounds++;
            round_number++;
            decisions = 0;
        }
    }
    if (++grader_steps >= span_end) end_span();
}

/* A loop that waits for the clock does end. */
void grader_clock(int site) {
    grader_advances = 1;
    grader_steps += 64;
}

/* The program's surroundings. */

void grader_input(int site) {
    static int past_the_end;
    if (feof(stdin) && ++past_the_end == 1000) stop("input-ended", site);
}

int grader_sleep(int site) {
    grader_note("sleeps", site);
    return 0;
}

void *grader_fopen(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    int reads = *mode == 'r';
    if (reads ? file != NULL : strstr(path, "/dev/") == path) return file;
    if (!reads && !file && strstr(path, "tmp")) {
        grader_note("refused", grader_site);
        return file;
    }
    grader_note(reads ? "reads-file" : "writes-file", grader_site);
    return !standard_streams ? file : reads ? stdin : stdout;
}

void *grader_freopen(const char *path, const char *mode, void *stream) {
    if ((stream == stdin || stream == stdout) && path && strstr(path, "/dev/") != path) {
        grader_note(stream == stdin ? "reads-file" : "writes-file", grader_site);
        if (standard_streams) return stream;
    }
    return freopen(path, mode, stream);
}
