/* uninitialised-read: The scanf() on source line 10 did not set it */
#include <stdio.h>

int main()
{
  int N, M;
  printf("Enter the number of frogs (N): ");
  scanf("%d", &N);
  printf("Enter the number of toads (M): ");
  scanf("M: %d", &M);

  for (int square = -N; square <= M % 11; square++) // <-
    printf("%c", square < 0 ? 'x' : square > 0 ? 'o' : '_');
  printf("\n");
}
