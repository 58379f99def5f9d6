/* uninitialised-read, aside: uses line as a string */
#include <stdio.h>

#define SWAP(a, b) do { char kept = a; a = b; b = kept; } while (0)

void show(char line[])
{
	printf("%s\n", line); // <-
}

int play(char line[], int last, int *hole, int step, char who)
{
	int before = *hole;
	for (;;) {
		int near = *hole - step, far = near - step;
		if (near < 0 || near > last)
			break;
		if (line[near] == who) {
			SWAP(line[near], line[*hole]);
			*hole = near;
			show(line);
			break;
		}
		if (far < 0 || far > last || line[far] != who)
			break;
		SWAP(line[far], line[*hole]);
		*hole = far;
		show(line);
	}
	return before != *hole;
}

#include <stdlib.h>

int main()
{
	int N, M, k, hole;
	char *squares = malloc(200000);
	printf("Enter the number of frogs (N): ");
	scanf("%d", &N);
	printf("Enter the number of toads (M): ");
	scanf("%d", &M);
	for (k = 0; k < N; k++) squares[k] = 'x';
	squares[hole = N] = '_';
	for (k = 1; k <= M; k++) squares[N + k] = 'o';
	show(squares);
	while (play(squares, N + M, &hole, 1, 'x') | play(squares, N + M, &hole, -1, 'o')) {}
	free(squares);
	return 0;
}
