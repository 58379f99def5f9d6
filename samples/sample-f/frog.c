// Sample: a copy of sample-e's program, with other names, layout and order of functions.
#include <string.h>
#include <stdio.h>

int hole;
int top = 0;
char rows[121][22];

void turn(char me, char you, int dir);
int go(char me, int offset);

int main() {
  int n, m, i;
  // read the input
  printf("Enter the number of frogs (N): "); scanf("%d", &n);
  printf("Enter the number of toads (M): "); scanf("%d", &m);
  sprintf(rows[0], "%.*s_%.*s", n, "xxxxxxxxxx", m, "oooooooooo");
  hole = n;
  // solve
  while (top < (n+1)*(m+1)-1) { turn('x', 'o', -1); turn('o', 'x', 1); }
  // print
  for (i = 0; i <= top; i = i+1) printf("%s\n", rows[i]);
  return 0;
}

void turn(char me, char you, int dir) {
  while (hole+dir >= 0 && rows[top][hole+dir] == you)
    if (go(me, 2*dir) == 0) return;
  go(me, dir);
}

int go(char me, int offset) {
  int p = hole+offset;
  if (p < 0 || p >= (int)strlen(rows[top]) || rows[top][p] != me) return 0;
  memcpy(rows[top+1], rows[top], sizeof rows[0]);
  top = top+1;
  rows[top][hole] = me;
  rows[top][p] = '_';
  hole = p;
  return 1;
}
