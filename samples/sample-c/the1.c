// Sample: a near miss. One test of the bounds has > where it needs >=.
#include <stdio.h>

char a[20][20];
int K;

void show() {
  int i, j;
  for (i = 0; i < K; i++) {
    for (j = 0; j < i; j++) printf(" ");
    for (j = 0; j < K - i; j++) printf("%c ", a[i][j]);
    printf("\n");
  }
  printf("\n");
}

int check(int left);

int attempt(char *from, char *over, char *to, int left) {
  int ok;
  if (*over != 's' || *to != 'e') return 0;
  *from = 'e'; *over = 'e'; *to = 's';
  ok = check(left - 1);
  *from = 's'; *over = 's'; *to = 'e';
  return ok;
}

int check(int left) {
  int i, j, ok = left == 1;
  for (i = 0; i < K && !ok; i++) {
    for (j = 0; j < K - i && !ok; j++) {
      char *me = &a[i][j];
      if (*me != 's') continue;
      if (!ok && i + j + 2 < K) ok = attempt(me, &a[i][j+1], &a[i][j+2], left);
      if (!ok && i + j + 2 < K) ok = attempt(me, &a[i+1][j], &a[i+2][j], left);
      if (!ok && j - 2 > 0) ok = attempt(me, &a[i][j-1], &a[i][j-2], left);
      if (!ok && j - 2 >= 0) ok = attempt(me, &a[i+1][j-1], &a[i+2][j-2], left);
      if (!ok && i - 2 >= 0) ok = attempt(me, &a[i-1][j], &a[i-2][j], left);
      if (!ok && i - 2 >= 0) ok = attempt(me, &a[i-1][j+1], &a[i-2][j+2], left);
    }
  }
  if (ok) show();
  return ok;
}

int main() {
  int i, j, total = 0;
  scanf("%d", &K);
  for (i = 0; i < K; i++) {
    scanf("%s", a[i]);
    for (j = 0; j < K - i; j++)
      if (a[i][j] == 's') total++;
  }
  if (check(total) == 0) printf("No ideal field!\n");
  return 0;
}
