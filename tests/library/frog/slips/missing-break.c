/* fix on line 34: a case of the switch lacks its break. */
#include <stdio.h>

int main()
{
	int pond[21];	// 1 frog, 2 toad, 0 free
	int frogs, toads, total, hole, i;
	int turn = 1, moves = 0;

	printf("Enter the number of frogs (N): ");
	scanf("%d", &frogs);
	printf("Enter the number of toads (M): ");
	scanf("%d", &toads);

	total = frogs + toads + 1;
	hole = frogs;
	for (i = 0; i < total; i++)
	{
		if (i < hole)
			pond[i] = 1;
		else if (i == hole)
			pond[i] = 0;
		else
			pond[i] = 2;
	}

	while (moves <= frogs * toads + frogs + toads)
	{
		for (i = 0; i < total; i++)
		{
			switch (pond[i])
			{
				case 1:
					putchar('x');
				case 2:
					putchar('o');
					break;
				default:
					putchar('_');
			}
		}
		putchar('\n');

		int from = -1, tries = 0;
		while (from == -1 && tries < 2)
		{
			int side = (turn == 1) ? -1 : 1;
			int near = hole + side, far = hole + 2 * side;
			if (far >= 0 && far < total && pond[far] == turn && pond[near] == 3 - turn)
				from = far;
			else
			{
				if (near >= 0 && near < total && pond[near] == turn)
					from = near;
				turn = 3 - turn;
			}
			tries++;
		}
		if (from != -1)
		{
			pond[hole] = pond[from];
			pond[from] = 0;
			hole = from;
		}
		moves++;
	}
	return 0;
}
