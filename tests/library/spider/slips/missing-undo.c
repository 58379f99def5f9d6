/* fix on line 60: a move is never taken back. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int row, col;
} Spot;

int size;
int board[9][9];
int solved = 0;

void output() {
  int i, j;
  for (i = 0; i < size; i++) {
    for (j = 0; j < i; j++)
      printf(" ");
    for (j = 0; j < size - i; j++)
      printf("%c ", board[i][j] ? 's' : 'e');
    printf("\n");
  }
  printf("\n");
}

Spot neighbour(Spot p, int way) {
  switch (way) {
  case 0: p.col++; break;
  case 1: p.col--; break;
  case 2: p.row++; break;
  case 3: p.row++; p.col--; break;
  case 4: p.row--; break;
  case 5: p.row--; p.col++; break;
  }
  return p;
}

int valid(Spot p) {
  return p.row >= 0 && p.col >= 0 && p.row + p.col < size;
}

void flip(Spot a, Spot b, Spot c) {
  board[a.row][a.col] = !board[a.row][a.col];
  board[b.row][b.col] = !board[b.row][b.col];
  board[c.row][c.col] = !board[c.row][c.col];
}

void search(int count) {
  Spot me, prey, land;
  int way;
  if (count == 1)
    solved = 1;
  for (me.row = 0; me.row < size && !solved; me.row++)
    for (me.col = 0; valid(me) && !solved; me.col++)
      for (way = 0; way < 6 && !solved; way++) {
        prey = neighbour(me, way);
        land = neighbour(prey, way);
        if (valid(land) && board[me.row][me.col] == 1 &&
            board[prey.row][prey.col] == 1 && board[land.row][land.col] == 0) {
          flip(me, prey, land);
          search(count - 1);
        }
      }
  if (solved)
    output();
}

int main() {
  int i, j, count = 0;
  char ch;
  scanf("%d", &size);
  for (i = 0; i < size; i++)
    for (j = 0; j < size - i; j++) {
      scanf(" %c", &ch);
      board[i][j] = ch == 's';
      count += board[i][j];
    }
  search(count);
  if (!solved)
    printf("No ideal field!\n");
  return EXIT_SUCCESS;
}
