/* endless-loop: never ends */
#include <stdio.h>

int main()
{
   char a[30] = "";
   int f, t, s, i, turn, moves = 0;
   printf("Enter the number of frogs (N): ");
   scanf("%d", &f);
   printf("Enter the number of toads (M): ");
   scanf("%d", &t);
   for (i = 0; i <= f + t; i++) a[i + 2] = i < f ? 'x' : 'o';
   s = f + 2;
   a[s] = '_';
   puts(a + 2);
   turn = 1;
   do // <-
   {
      int d = turn % 2 ? -1 : 1;
      char c = turn % 2 ? 'x' : 'o';
      for (i = 0; i < turn; i++)
      {
         int k = a[s + d] == c ? s + d : a[s + 2 * d] == c ? s + 2 * d : 0;
         if (k) { a[s] = c; a[k] = '_'; s = k; moves++; puts(a + 2); }
      }
      turn++;
   } while (moves != f * t + f + t + 1);
   return 0;
}
