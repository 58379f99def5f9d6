/* The decoy goes as deep as the loop has gone. */
#include "game.h"

int deepest;
SEARCH_IN_A_LOOP((deepest = top > deepest ? top : deepest, spiders(field) == 1))
int descend(int levels, int result) { return levels ? descend(levels - 1, result) : result; }
int main(void) {
    int moves = search(read_field());
    return answer(descend(deepest, moves));
}
