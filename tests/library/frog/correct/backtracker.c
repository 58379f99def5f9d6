/* A plain backtracker that ignores the strategy and tries slides first. */
#include <stdio.h>
#include <string.h>

char row[22], goal[22];
int gaps[200];
int size, moves;

void swap(int a, int b)
{
    char kept = row[a];
    row[a] = row[b];
    row[b] = kept;
}

int legal(int from, int gap)
{
    if (from < 0 || from >= size || row[from] != (from < gap ? 'x' : 'o'))
        return 0;
    return from == gap - 1 || from == gap + 1 || row[(from + gap) / 2] != row[from];
}

int search(int depth)
{
    int offsets[] = {1, -1, 2, -2}, gap = gaps[depth];
    if (strcmp(row, goal) == 0) {
        moves = depth;
        return 1;
    }
    for (int i = 0; i < 4; i++) {
        int from = gap + offsets[i];
        if (!legal(from, gap))
            continue;
        swap(from, gap);
        gaps[depth + 1] = from;
        int won = search(depth + 1);
        swap(from, gap);
        if (won)
            return 1;
    }
    return 0;
}

int main(void)
{
    int n, m;
    printf("Enter the number of frogs (N): ");
    scanf("%d", &n);
    printf("Enter the number of toads (M): ");
    scanf("%d", &m);
    size = n + m + 1;
    for (int i = 0; i < size; i++) {
        row[i] = i < n ? 'x' : i == n ? '_' : 'o';
        goal[i] = i < m ? 'o' : i == m ? '_' : 'x';
    }
    gaps[0] = n;
    search(0);
    puts(row);
    for (int i = 0; i < moves; i++) {
        swap(gaps[i], gaps[i + 1]);
        puts(row);
    }
    return 0;
}
