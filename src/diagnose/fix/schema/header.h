/* Read before a program that holds many edits at once. runtime.c defines these. */

/* Counts a step, and gives the edit that is on at this point: 0 for none. */
extern int grader_at(int point);
/* What grader_at gave last. */
extern int grader_choice;
/* Fills a variable that has no value yet, and gives such a value. */
extern int grader_fill(void *variable, unsigned long size);

#define grader_set(name, value) __builtin_memcpy((void *)&name, &value, sizeof name)

/* A cast to the type that an expression has as an operand. */
#define grader_as(...) (__typeof__(0 ? (__VA_ARGS__) : (__VA_ARGS__)))

/* Memory comes from a pool that is emptied after each candidate, so none can leak or damage the heap. */
extern void *grader_realloc(void *block, unsigned long size);
extern void *grader_malloc(unsigned long size);
extern void *grader_calloc(unsigned long count, unsigned long size);
extern void grader_free(void *block);
#define realloc(...) grader_realloc(__VA_ARGS__)
#define malloc(...) grader_malloc(__VA_ARGS__)
#define calloc(...) grader_calloc(__VA_ARGS__)
#define free(...) grader_free(__VA_ARGS__)

/* A table is edited by writing over it. */
#define const

/* Every round of a loop is a step. */
#define while(...) while (grader_at(0), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (grader_at(0)) {} else
