/* The recursion counts the spiders of each position. */
#include "game.h"

int count(Field field) { return field ? 1 + count(field & (field - 1)) : 0; }
SEARCH_IN_A_LOOP(count(field) == 1)
int main(void) { return answer(search(read_field())); }
