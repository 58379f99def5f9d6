/* What rewrite.rs puts into a student's program. `site` is an index into its table of sites.
   Every macro evaluates its operands once, and gives what the plain expression would. */

extern int grader_site;
extern long grader_steps;
void grader_fill(int site, void *start, unsigned long size, unsigned long width);
void grader_read(int site, const void *value, unsigned long size);
void grader_string(int site, const void *pointer);
void *grader_cell(int site, int writes, const volatile void *base, long index,
                  unsigned long array_size, unsigned long cell_size);
void grader_compare(int site, long gap);
void grader_compare_real(int site, double gap);
void grader_round(int site, long round);
void grader_note(const char *what, int site);
extern int grader_advances;
void grader_input(int site);
void grader_clock(int site);
int grader_sleep(int site);
void *grader_malloc(unsigned long size);
void *grader_fopen(const char *path, const char *mode);
void *grader_freopen(const char *path, const char *mode, void *stream);

/* The comma turns an array into a pointer, and a bit-field into a number. */
#define GRADER_KEEP(name, value) __auto_type name = ((void)0, value)
#define GRADER_HAS_TYPE(value, type) __builtin_types_compatible_p(__typeof__(value), type)

/* One more declarator, so that it fits wherever a declaration does: int a, GRADER_FILL(…), b; */
#define GRADER_FILL(site, name, cell) \
    *grader_##site = (grader_fill(site, (void *)&name, sizeof name, sizeof cell), (void *)0)

#define GRADER_READ(site, value) ({ \
    GRADER_KEEP(grader_##site, value); \
    grader_read(site, &grader_##site, sizeof grader_##site); \
    grader_##site; })

#define GRADER_STRING(site, value) ({ \
    GRADER_KEEP(grader_##site, value); \
    if (GRADER_HAS_TYPE(grader_##site, char *) || GRADER_HAS_TYPE(grader_##site, const char *)) \
        grader_string(site, &grader_##site); \
    grader_##site; })

/* `plain` is `base` without hooks, and is only measured. A pointer's array has the size 0. */
#define GRADER_CELL(site, writes, plain, base, index) \
    (*(__typeof__(&plain[0]))grader_cell(site, writes, base, (long)index, \
        GRADER_HAS_TYPE(plain, __typeof__(&plain[0])) ? 0 : sizeof plain, sizeof plain[0]))

/* 8 is the class of float, double and long double. A pointer cannot be cast to them. */
#define GRADER_IS_REAL(value) (__builtin_classify_type(value) == 8)
#define GRADER_NUMBER(value) __builtin_choose_expr(GRADER_IS_REAL(value), value, (long)value)

#define GRADER_COMPARE(site, left, operator, right) ({ \
    GRADER_KEEP(grader_left##site, left); \
    GRADER_KEEP(grader_right##site, right); \
    if (GRADER_IS_REAL(grader_left##site) || GRADER_IS_REAL(grader_right##site)) \
        grader_compare_real(site, (double)GRADER_NUMBER(grader_left##site) - \
                                  (double)GRADER_NUMBER(grader_right##site)); \
    else grader_compare(site, (long)grader_left##site - (long)grader_right##site); \
    grader_left##site operator grader_right##site; })

#define GRADER_INPUT(site, has_read, call) ({ \
    GRADER_KEEP(grader_##site, (grader_input(site), call)); \
    grader_advances |= grader_##site has_read; \
    grader_##site; })

#define GRADER_REFUSED(site, fails, call) ({ \
    GRADER_KEEP(grader_##site, call); \
    if (grader_##site fails) grader_note("refused", site); \
    grader_##site; })
