/* uninitialised-read, aside: a cell of the array grid */
#include <stdio.h>

#define SIDE 9

static const struct { int dy, dx; } WAYS[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}};

static void print(int n, int grid[SIDE][SIDE]) {
  for (int y = 0; y < n; y++) {
    printf("%*s", y, "");
    for (int x = 0; x < n - y; x++) printf("%c ", grid[y][x]);
    puts("");
  }
  puts("");
}

static int reduce(int n, int grid[SIDE][SIDE], int count) {
  int next[SIDE][SIDE];
  int ok = count == 1;
  for (int at = 0; at < n * n * 6 && !ok; at++) {
    int y = at / 6 / n, x = at / 6 % n, dy = WAYS[at % 6].dy, dx = WAYS[at % 6].dx;
    int ty = y + 2 * dy, tx = x + 2 * dx;
    if (x + y >= n || ty < 0 || tx < 0 || ty >= n || tx >= n) continue;
    if (grid[y][x] == 's' && grid[ty][tx] == 'e' && grid[y + dy][x + dx] == 's') { // <-
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) next[i][j] = grid[i][j];
      next[y][x] = next[y + dy][x + dx] = 'e';
      next[ty][tx] = 's';
      ok = reduce(n, next, count - 1);
    }
  }
  if (ok) print(n, grid);
  return ok;
}

int main(void) {
  int grid[SIDE][SIDE], n, count = 0;
  char letter;
  scanf("%d", &n);
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n - y; x++) {
      scanf(" %c", &letter);
      grid[y][x] = letter;
      if (letter == 's') count++;
    }
  if (!reduce(n, grid, count)) puts("No ideal field!");
  return 0;
}
