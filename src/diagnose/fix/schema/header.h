/* Read before a program that holds many edits at once. runtime.c defines these. */

/* Counts a step, and gives the edit that is on at this point: 0 for none. */
extern int grader_at(int point);
/* What grader_at gave last. */
extern int grader_choice;
/* Fills a variable that has no value yet, and gives such a value. */
extern int grader_fill(void *variable, unsigned long size);

#define grader_set(name, value) __builtin_memcpy((void *)&name, &value, sizeof name)

/* A table is edited by writing over it. */
#define const

/* Every round of a loop is a step. */
#define while(...) while (grader_at(0), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (grader_at(0)) {} else
