/* fix on line 53: the goal has the two counts the wrong way round. */
#include <stdio.h>
#include <string.h>

void setup(char s[], char left, int a, char right, int b) {
  int p = 0;
  while (a > 0) { s[p++] = left; a--; }
  s[p++] = '_';
  while (b > 0) { s[p++] = right; b--; }
  s[p] = '\0';
}

void exchange(char *p, char *q) {
  char t = *p;
  *p = *q;
  *q = t;
}

int jump(char s[], int e) {
  int len = strlen(s);
  if (e > 1 && s[e-2] == 'x' && s[e-1] == 'o') {
    exchange(&s[e], &s[e-2]);
    return 1;
  }
  if (e < len - 2 && s[e+1] == 'x' && s[e+2] == 'o') {
    exchange(&s[e], &s[e+2]);
    return 1;
  }
  return 0;
}

void slide(char s[], int e) {
  char copy[25];
  strcpy(copy, s);
  if (e > 0 && s[e-1] == 'x') {
    exchange(&copy[e], &copy[e-1]);
    if (strstr(copy, "xo_xo") == NULL) {
      strcpy(s, copy);
      return;
    }
  }
  exchange(&s[e], &s[e+1]);
}

int main(void) {
  char now[25], goal[25];
  int N, M;
  printf("Enter the number of frogs (N): ");
  scanf("%d", &N);
  printf("Enter the number of toads (M): ");
  scanf("%d", &M);
  setup(now, 'x', N, 'o', M);
  setup(goal, 'o', N, 'x', M);
  printf("%s\n", now);
  while (strcmp(now, goal) != 0) {
    int e = 0;
    while (now[e] != '_') e++;
    if (!jump(now, e)) slide(now, e);
    printf("%s\n", now);
  }
  return 0;
}
