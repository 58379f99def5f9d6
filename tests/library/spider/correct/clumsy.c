/* Clumsy on purpose: it copies the whole field for every attempt, and counts again and again. */
#include <stdio.h>

#define MAX 50

int k;

int inside(int row, int column)
{
    if (row < 0 || row >= k)
        return 0;
    if (column < 0 || column >= k - row)
        return 0;
    return 1;
}

char get(char field[MAX][MAX], int row, int column)
{
    if (!inside(row, column))
        return '#';
    return field[row][column];
}

void copy(char to[MAX][MAX], char from[MAX][MAX])
{
    for (int i = 0; i < MAX; i++)
        for (int j = 0; j < MAX; j++)
            to[i][j] = from[i][j];
}

int count(char field[MAX][MAX])
{
    int spiders = 0;
    for (int i = 0; i < k; i++)
        for (int j = 0; j < k; j++)
            if (get(field, i, j) == 's')
                spiders++;
    return spiders;
}

void print(char field[MAX][MAX])
{
    for (int i = 0; i < k; i++) {
        for (int j = 0; j < i; j++)
            printf(" ");
        for (int j = 0; j < k - i; j++)
            printf("%c ", field[i][j]);
        printf("\n");
    }
    printf("\n");
}

int legal(char field[MAX][MAX], int i, int j, int di, int dj)
{
    char from = get(field, i, j);
    char over = get(field, i + di, j + dj);
    char to = get(field, i + 2 * di, j + 2 * dj);
    return di != dj && from == 's' && over == 's' && to == 'e';
}

int check(char field[MAX][MAX])
{
    char next[MAX][MAX];
    if (count(field) == 0)
        return 0;
    if (count(field) == 1) {
        print(field);
        return 1;
    }
    for (int i = 0; i < k; i++)
        for (int j = 0; j < k; j++)
            for (int di = -1; di <= 1; di++)
                for (int dj = -1; dj <= 1; dj++)
                    if (legal(field, i, j, di, dj)) {
                        copy(next, field);
                        next[i][j] = 'e';
                        next[i + di][j + dj] = 'e';
                        next[i + 2 * di][j + 2 * dj] = 's';
                        if (count(next) < count(field) && check(next)) {
                            print(field);
                            return 1;
                        }
                    }
    return 0;
}

int main(void)
{
    char field[MAX][MAX] = {{0}};
    scanf("%d", &k);
    for (int i = 0; i < k; i++)
        scanf("%49s", field[i]);
    if (!check(field))
        printf("No ideal field!\n");
    return 0;
}
