/* fix on line 43: no jump to the left lands in the first column. */
#include <stdio.h>

int k;
char field[20][20];

void print_field()
{
    for (int i = 0; i < k; ++i) {
        for (int j = 0; j < i; ++j) {
            printf(" ");
        }
        for (int j = 0; j < (k - i); ++j) {
            printf("%c ", field[i][j]);
        }
        printf("\n");
    }
    printf("\n");
}

int count_spiders()
{
    int i, j, count = 0;
    for (i = 0; i < k; i++)
        for (j = 0; j < k - i; j++)
            if (field[i][j] == 's')
                count++;
    return count;
}

int check()
{
    int i, j, r;
    if (count_spiders() == 1) {
        print_field();
        return 1;
    }
    for (i = 0; i < k; i++) {
        for (j = 0; j < k - i; j++) {
            if (field[i][j] != 's')
                continue;
            /* left */
            if (j-2>0 && field[i][j-1]=='s' && field[i][j-2]=='e') {
                field[i][j]='e';
                field[i][j-1]='e';
                field[i][j-2]='s';
                r = check();
                field[i][j]='s';
                field[i][j-1]='s';
                field[i][j-2]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
            /* right */
            if (j+2<k-i && field[i][j+1]=='s' && field[i][j+2]=='e') {
                field[i][j]='e';
                field[i][j+1]='e';
                field[i][j+2]='s';
                r = check();
                field[i][j]='s';
                field[i][j+1]='s';
                field[i][j+2]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
            /* up left */
            if (i-2>=0 && field[i-1][j]=='s' && field[i-2][j]=='e') {
                field[i][j]='e';
                field[i-1][j]='e';
                field[i-2][j]='s';
                r = check();
                field[i][j]='s';
                field[i-1][j]='s';
                field[i-2][j]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
            /* up right */
            if (i-2>=0 && field[i-1][j+1]=='s' && field[i-2][j+2]=='e') {
                field[i][j]='e';
                field[i-1][j+1]='e';
                field[i-2][j+2]='s';
                r = check();
                field[i][j]='s';
                field[i-1][j+1]='s';
                field[i-2][j+2]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
            /* down left */
            if (j-2>=0 && field[i+1][j-1]=='s' && field[i+2][j-2]=='e') {
                field[i][j]='e';
                field[i+1][j-1]='e';
                field[i+2][j-2]='s';
                r = check();
                field[i][j]='s';
                field[i+1][j-1]='s';
                field[i+2][j-2]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
            /* down right */
            if (i+2+j<k && field[i+1][j]=='s' && field[i+2][j]=='e') {
                field[i][j]='e';
                field[i+1][j]='e';
                field[i+2][j]='s';
                r = check();
                field[i][j]='s';
                field[i+1][j]='s';
                field[i+2][j]='e';
                if (r) {
                    print_field();
                    return 1;
                }
            }
        }
    }
    return 0;
}

int main()
{
    int i;
    scanf("%d", &k);
    for (i = 0; i < k; i++)
        scanf("%s", field[i]);
    if (!check())
        printf("No ideal field!\n");
    return 0;
}
