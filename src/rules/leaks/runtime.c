/* Takes the place of the C library's allocator, also for the library's own strdup and getline. When
   the program ends, it reports the blocks that no pointer leads to, at the end of standard error and
   in the form that mod.rs reads. If it cannot tell, it reports nothing.

   It is valid C89, and needs glibc: with any other library it does not link. */

#undef _GNU_SOURCE
#define _GNU_SOURCE
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

enum {
    most_calls = 6,
    /* The report has to fit into the kilobyte that is kept of the end of standard error. */
    most_reported = 12,
    /* The room after each block. A small overrun is as harmless as in the graded run, and the
       allocator's own pointers to the next chunk do not point into this one. */
    slack = 32
};

/* What stands before the bytes of each block. */
struct block {
    struct block *older, *newer, *next_to_scan;
    void *chunk;
    size_t size, capacity;
    /* The program's own calls that led to it, innermost first, as offsets into its code. */
    unsigned calls[most_calls], call_count, is_reached;
    /* The complement of its own address, until it is freed. */
    size_t seal;
};

extern char __executable_start[], __etext[];
void *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static struct block *newest, *to_scan, **by_address;
static size_t block_count, load_address;
static char *stack_end;

static int is_in_program(size_t address) {
    return address >= (size_t) __executable_start && address < (size_t) __etext;
}

static _Unwind_Reason_Code note_call(struct _Unwind_Context *frame, void *data) {
    struct block *block = data;
    size_t address = _Unwind_GetIP(frame) - 1;
    /* The first two frames are those of this file. */
    if (is_in_program(address) && block->call_count++ >= 2)
        block->calls[block->call_count - 3] = address - (size_t) __executable_start;
    return block->call_count < most_calls + 2 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The bytes are zero, so that no pointer from an earlier use of them keeps a lost block alive. */
static void *allocate(size_t size, size_t capacity, size_t alignment) {
    size_t step = alignment < 16 ? 16 : alignment;
    size_t whole = sizeof(struct block) + step + capacity + slack;
    char *chunk = whole > capacity ? __libc_calloc(1, whole) : NULL;
    struct block *block;
    if (!chunk)
        return NULL;
    block = (struct block *) (((size_t) chunk + sizeof *block + step - 1) / step * step) - 1;
    block->chunk = chunk;
    block->size = size;
    block->capacity = capacity;
    block->seal = ~(size_t) block;
    _Unwind_Backtrace(note_call, block);
    block->older = newest;
    if (newest)
        newest->newer = block;
    newest = block;
    block_count++;
    return block + 1;
}

/* NULL for bytes that did not come from `allocate`. */
static struct block *block_of(void *bytes) {
    struct block *block = (struct block *) bytes - 1;
    return bytes && block->seal == ~(size_t) block ? block : NULL;
}

void *malloc(size_t size) { return allocate(size, size, 0); }
void *aligned_alloc(size_t alignment, size_t size) { return allocate(size, size, alignment); }
void *memalign(size_t alignment, size_t size) { return allocate(size, size, alignment); }

int posix_memalign(void **bytes, size_t alignment, size_t size) {
    return (*bytes = allocate(size, size, alignment)) ? 0 : ENOMEM;
}

void *calloc(size_t count, size_t size) {
    return size && count > (size_t) -1 / size ? NULL : allocate(count * size, count * size, 0);
}

void free(void *bytes) {
    struct block *block = block_of(bytes);
    if (!block) {
        __libc_free(bytes);
        return;
    }
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &newest) = block->older;
    block->seal = 0;
    block_count--;
    __libc_free(block->chunk);
}

/* A block that has to move gets room to spare, so that growing it bit by bit stays fast. */
void *realloc(void *bytes, size_t size) {
    struct block *block = block_of(bytes);
    void *moved = NULL;
    if (!block)
        return bytes ? __libc_realloc(bytes, size) : allocate(size, size, 0);
    if (size > 0 && size <= block->capacity) {
        block->size = size;
        return bytes;
    }
    if (size > 0) {
        if (size > (size_t) -1 / 2 || !(moved = allocate(size, size + size / 2, 0)))
            return NULL;
        memcpy(moved, bytes, block->size);
    }
    free(bytes);
    return moved;
}

/* A pointer into a block reaches it, and so does one just before or just after it. */
static void reach(size_t address) {
    size_t low = 0, high = block_count;
    struct block *block;
    if (address < (size_t) by_address[0])
        return;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *((size_t) by_address[middle] <= address ? &low : &high) = middle;
    }
    block = by_address[low];
    if (!block->is_reached && address > (size_t) block && address <= (size_t) (block + 1) + block->size) {
        block->is_reached = 1;
        block->next_to_scan = to_scan;
        to_scan = block;
    }
}

static void scan(size_t start, size_t size) {
    size_t *word = (size_t *) ((start + sizeof *word - 1) / sizeof *word * sizeof *word);
    for (; (size_t) (word + 1) <= start + size; word++)
        if (*word)
            reach(*word);
}

/* Scans the global and thread-local variables of the program, or of one of its libraries. */
static int scan_variables(struct dl_phdr_info *object, size_t size, void *unused) {
    const ElfW(Phdr) *part;
    for (part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        size_t start = object->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD && is_in_program(start))
            load_address = object->dlpi_addr;
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            scan(start, part->p_memsz);
        if (part->p_type == PT_TLS && object->dlpi_tls_data)
            scan((size_t) object->dlpi_tls_data, part->p_memsz);
    }
    return 0;
}

enum stage { in_this_file, in_exit, scanned };

/* Scans the stack from the frame that called `exit`, which after a return from `main` is none of the
   student's. The frames of `exit` itself are left out: they lie on what finished calls left behind. */
static _Unwind_Reason_Code scan_stack(struct _Unwind_Context *frame, void *data) {
    /* The registers that a call preserves, by their numbers in DWARF. */
#if defined __x86_64__
    static const int registers[] = {3, 6, 12, 13, 14, 15};
#elif defined __aarch64__
    static const int registers[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28};
#endif
    enum stage *stage = data;
    size_t index;
    if (!is_in_program(_Unwind_GetIP(frame) - 1))
        *stage = in_exit;
    else if (*stage == in_exit) {
        for (index = 0; index < sizeof registers / sizeof *registers; index++)
            reach(_Unwind_GetGR(frame, registers[index]));
        scan(_Unwind_GetCFA(frame), (size_t) stack_end - _Unwind_GetCFA(frame));
        *stage = scanned;
        return _URC_END_OF_STACK;
    }
    return _URC_NO_REASON;
}

static int compare_addresses(const void *left, const void *right) {
    return *(size_t *) left < *(size_t *) right ? -1 : 1;
}

/* The total of the lost blocks, then the calls of the oldest ones that differ in them. */
static void print_lost(struct block *oldest) {
    struct block *block, *reported[most_reported];
    unsigned long blocks = 0, bytes = 0;
    int count = 0, index, call;
    for (block = oldest; block; block = block->newer) {
        if (block->is_reached)
            continue;
        blocks++;
        bytes += block->size;
        for (index = 0; index < count; index++)
            if (!memcmp(reported[index]->calls, block->calls, sizeof block->calls))
                break;
        if (index == count && count < most_reported)
            reported[count++] = block;
    }
    dprintf(2, "\ngrader-leaks\n%lu %lu", blocks, bytes);
    for (index = 0; index < count; index++)
        for (call = 0; call < most_calls && (call == 0 || reported[index]->calls[call]); call++)
            dprintf(2, "%c%lu", call ? ' ' : '\n',
                    (unsigned long) __executable_start - load_address + reported[index]->calls[call]);
    dprintf(2, "\nend\n");
}

__attribute__((constructor)) static void start(int count, char **arguments, char **environment) {
    stack_end = (char *) environment;
}

/* With this priority it runs after the program's own destructors, which may free memory. */
__attribute__((destructor(101))) static void report(void) {
    static char nothing[1];
    enum stage stage = in_this_file;
    struct block *block, *oldest = NULL, *probe = block_of(strdup(""));
    size_t index = 0;
    if (!probe || !(by_address = __libc_calloc(block_count, sizeof *by_address)))
        return;
    probe->is_reached = 1;
    /* `strtok` remembers the last text that it was given. */
    strtok(nothing, "");
    for (block = newest; block; block = block->older)
        by_address[index++] = oldest = block;
    qsort(by_address, block_count, sizeof *by_address, compare_addresses);
    dl_iterate_phdr(scan_variables, NULL);
    _Unwind_Backtrace(scan_stack, &stage);
    while ((block = to_scan)) {
        to_scan = block->next_to_scan;
        scan((size_t) (block + 1), block->size + slack / 2);
    }
    if (stage == scanned)
        print_lost(oldest);
}
