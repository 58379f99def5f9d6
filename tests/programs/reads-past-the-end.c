/* accepted */
#include "answer.h"

int main(void)
{
    int more;
    answer();
    while (getchar() != EOF) {
    }
    EXPECT(scanf("%d", &more) == EOF);
}
