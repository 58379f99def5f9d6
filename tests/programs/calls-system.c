/* accepted */
#include "answer.h"

int main(void)
{
    system("cls");
    system("clear");
    answer();
    system("pause");
    getchar();
}
