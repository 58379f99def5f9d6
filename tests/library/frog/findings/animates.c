/* sleeps: waits in sleep(1) */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FROG = 'x', TOAD = 'o', GAP = '_' };

int main(void)
{
  int lane[25] = { 0 }, n, m, g, who = FROG, from;
  printf ("Enter the number of frogs (N): ");
  scanf ("%d", &n);
  printf ("Enter the number of toads (M): ");
  scanf ("%d", &m);
  for (g = 0; g <= n + m; g++)
    lane[g + 2] = g < n ? FROG : TOAD;
  from = g = n + 2;
  for (int frame = 0; frame <= n * m + n + m; frame++)
    {
      lane[g] = lane[from];
      lane[g = from] = GAP;
      system ("clear");
      for (int *c = lane + 2; *c; c++)
        putchar (*c);
      putchar ('\n');
      sleep(1); // <-
      for (int tries = 0; tries < 2 && from == g; tries++)
        {
          int d = who == FROG ? -1 : 1;
          if (lane[g + d] != who && lane[g + 2 * d] == who)
            from = g + 2 * d;
          else
            {
              if (lane[g + d] == who)
                from = g + d;
              who = FROG + TOAD - who;
            }
        }
    }
  return 0;
}
