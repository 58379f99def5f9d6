/* The recursion branches over the neighbours of a spider. */
#include "game.h"

SEARCH_IN_A_LOOP(spiders(field) == 1)
Field seen;
void fill(Field field, Field cell) {
    if (!(field & cell & ~seen)) return;
    seen |= cell;
    fill(field, cell << 1), fill(field, cell << 7), fill(field, cell << 8);
    fill(field, cell >> 1), fill(field, cell >> 7), fill(field, cell >> 8);
}
int main(void) {
    Field field = read_field();
    fill(field, field & -field);
    return answer(search(field));
}
