// Sample: finds a legal solution, but prints it first to last.
#include <stdio.h>
#include <string.h>

#define N 15
#define AT(t, p) steps[t][(p).y][(p).x]

struct point { int y, x; };

char steps[N * (N + 1) / 2][N][N + 1];
int k;

// The neighbours of a cell, clockwise from the right.
struct point beside(struct point p, int hour) {
  switch (hour) {
    case 0: p.x++; break;
    case 1: p.y++; break;
    case 2: p.y++; p.x--; break;
    case 3: p.x--; break;
    case 4: p.y--; break;
    default: p.y--; p.x++;
  }
  return p;
}

// Looks for an empty cell, and for a spider that can land there.
int play(int t, int last) {
  if (t == last) return 1;
  struct point to;
  for (to.y = k - 1; to.y >= 0; to.y--)
    for (to.x = 0; AT(t, to); to.x++)
      for (int hour = 0; hour < 6 && AT(t, to) == 'e'; hour++) {
        struct point prey = beside(to, hour), from = beside(prey, hour);
        if (from.y < 0 || from.x < 0 || from.y + from.x >= k) continue;
        if (AT(t, prey) != 's' || AT(t, from) != 's') continue;
        memcpy(steps[t + 1], steps[t], sizeof steps[t]);
        AT(t + 1, from) = AT(t + 1, prey) = 'e';
        AT(t + 1, to) = 's';
        if (play(t + 1, last)) return 1;
      }
  return 0;
}

int main() {
  int last = -1;
  scanf("%d", &k);
  for (int y = 0; y < k; y++) {
    scanf("%15s", steps[0][y]);
    for (char *s = steps[0][y]; (s = strchr(s, 's')); s++) last++;
  }
  if (!play(0, last)) {
    printf("No ideal field!\n");
    return 0;
  }
  for (int t = 0; t <= last; t++, printf("\n"))
    for (int y = 0; y < k; y++, printf("\n"))
      for (int x = -y; x < k - y; x++)
        x < 0 ? printf(" ") : printf("%c ", steps[t][y][x]);
  return 0;
}
