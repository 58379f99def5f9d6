/* The function that holds the loop calls itself once. */
#include "game.h"

SEARCH_IN_A_LOOP(spiders(field) == 1)
int solve(Field field, int is_ready) { return is_ready ? search(field) : solve(field, 1); }
int main(void) { return answer(solve(read_field(), 0)); }
