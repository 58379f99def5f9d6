/* Sample: right answers, but from memory that the handout forbids. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MARGIN = 2, SIDE = 15 + 2 * MARGIN };

/* The field lies in a larger square, whose other cells are neither s nor e. */
static const int STEPS[3] = {1, SIDE, SIDE - 1};

static char *rowOf(char (*grid)[SIDE], int row) { return &grid[MARGIN + row][MARGIN]; }

static void flip(char *cell) { *cell = *cell == 's' ? 'e' : 's'; }

static void printGrid(char (*grid)[SIDE], int rows) {
	for (int row = 0; row < rows; ++row) {
		printf("%.*s", row, "               ");
		for (char *cell = rowOf(grid, row); *cell != '\0'; ++cell)
			printf("%c ", *cell);
		puts("");
	}
	puts("");
}

/* A line of three cells allows a jump when its middle is a spider and its ends differ. */
static bool evolves(char (*grid)[SIDE], int rows, int spiders) {
	bool ideal = spiders == 1;
	char *cells = (char *)grid;
	for (int middle = SIDE; !ideal && middle < SIDE * (MARGIN + rows); ++middle) {
		for (int axis = 0; !ideal && cells[middle] == 's' && axis < 3; ++axis) {
			char *one = cells + middle - STEPS[axis], *other = cells + middle + STEPS[axis];
			if (*one + *other == 's' + 'e') {
				flip(one), flip(cells + middle), flip(other);
				ideal = evolves(grid, rows, spiders - 1);
				flip(one), flip(cells + middle), flip(other);
			}
		}
	}
	if (ideal)
		printGrid(grid, rows);
	return ideal;
}

int main(void) {
	char (*grid)[SIDE] = calloc(SIDE, sizeof *grid);
	int rows, spiders = 0;
	if (grid == NULL || scanf("%d", &rows) != 1)
		return EXIT_FAILURE;
	for (int row = 0; row < rows; ++row) {
		char *cell = rowOf(grid, row);
		for (scanf("%15s", cell); *cell != '\0'; ++cell)
			spiders += *cell == 's';
	}
	if (!evolves(grid, rows, spiders))
		puts("No ideal field!");
	free(grid);
	return EXIT_SUCCESS;
}
