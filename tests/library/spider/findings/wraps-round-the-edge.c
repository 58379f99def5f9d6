/* overrun: writes f[i + a + a][-1] */
#include <stdio.h>
char f[7][7];
int K;
int go(int n);
void out() {
	int i, j;
	for (i = 0; i < K; i++) {
		for (j = 0; j < i; j++) putchar(' ');
		for (j = 0; i + j < K; j++) { putchar(f[i][j]); putchar(' '); }
		putchar('\n');
	}
	putchar('\n');
}
char at(int i, int j) {
	if (i < 0 || i + j >= K || i >= K || j >= K) return 0;
	return f[i][j];
}
int jump(int i, int j, int a, int b, int n) {
	int won;
	if (at(i + a, j + b) != 's' || at(i + a + a, j + b + b) != 'e') return 0;
	f[i][j] = 'e'; f[i + a][j + b] = 'e'; f[i + a + a][j + b + b] = 's'; // <-
	won = go(n - 1);
	f[i][j] = 's'; f[i + a][j + b] = 's'; f[i + a + a][j + b + b] = 'e';
	return won;
}
int go(int n) {
	int i, j, won = n == 1;
	for (i = 0; i < K && !won; i++)
		for (j = 0; i + j < K && !won; j++)
			won = f[i][j] == 's' && (jump(i, j, 0, -1, n) || jump(i, j, 0, 1, n) || jump(i, j, 1, 0, n)
				|| jump(i, j, -1, 0, n) || jump(i, j, 1, -1, n) || jump(i, j, -1, 1, n));
	if (won) out();
	return won;
}
int main() {
	int i, j, n = 0;
	scanf("%d", &K);
	for (i = 0; i < 7; i++)
		for (j = 0; j < 7; j++) {
			f[i][j] = 'e';
			if (i + j < K) scanf(" %c", &f[i][j]);
			n += f[i][j] == 's';
		}
	if (!go(n)) printf("No ideal field!\n");
	return 0;
}
