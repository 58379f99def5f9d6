/* overrun: past the end of board, which holds 12 bytes */
#include <stdio.h>
#include <string.h>

struct counts { int frogs, toads; };

static int turn(char *b, const char *jump, const char *jumped, const char *slide, const char *slid) {
  int moves = 0;
  char *p;
  while ((p = strstr(b, jump)) != NULL) {
    memcpy(p, jumped, 3);
    moves += puts(b) >= 0;
  }
  if ((p = strstr(b, slide)) != NULL) {
    memcpy(p, slid, 2);
    moves += puts(b) >= 0;
  }
  return moves;
}

static void set_up(char *b, const struct counts *c) {
  int at = 0;
  while (at <= c->frogs + c->toads) {
    b[at] = at < c->frogs ? 'x' : at > c->frogs ? 'o' : '_'; // <-
    at++;
  }
  b[at] = '\0';
}

char board[12] = "?";
struct counts given = {1, 1};

int main(void) {
  printf("Enter the number of frogs (N): ");
  scanf("%d", &given.frogs);
  printf("Enter the number of toads (M): ");
  scanf("%d", &given.toads);
  set_up(board, &given);
  puts(board);
  while (turn(board, "xo_", "_ox", "x_", "_x") + turn(board, "_xo", "ox_", "_o", "o_") > 0)
    ;
  return 0;
}
