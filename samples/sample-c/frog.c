// Sample: stuck. It always lets a frog slide first, and loops for ever once nobody can move.
#include <stdio.h>

#define FROG 1
#define TOAD 2

int b[25];
int n, m;

void show() {
  int i;
  for (i = 2; i <= n + m + 2; i++) {
    if (b[i] == FROG) printf("x");
    else if (b[i] == TOAD) printf("o");
    else printf("_");
  }
  printf("\n");
}

int done() {
  int i;
  for (i = 0; i < m; i++)
    if (b[2 + i] != TOAD) return 0;
  return b[2 + m] == 0;
}

int main() {
  int i, e, from;
  printf("Enter the number of frogs (N): ");
  scanf("%d", &n);
  printf("Enter the number of toads (M): ");
  scanf("%d", &m);
  e = 2 + n;
  for (i = 1; i <= n; i++) b[e - i] = FROG;
  for (i = 1; i <= m; i++) b[e + i] = TOAD;
  show();
  while (!done()) {
    from = e;
    if (b[e-2] == FROG && b[e-1] == TOAD) from = e - 2;
    else if (b[e+2] == TOAD && b[e+1] == FROG) from = e + 2;
    else if (b[e-1] == FROG) from = e - 1;
    else if (b[e+1] == TOAD) from = e + 1;
    if (from != e) {
      b[e] = b[from];
      b[from] = 0;
      e = from;
      show();
    }
  }
  return 0;
}
