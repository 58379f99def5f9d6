/* accepted */
#include "answer.h"

int main(void)
{
    EXPECT(access("notes.txt", F_OK) != 0);
    FILE *notes = fopen("notes.txt", "w");
    EXPECT(notes && fputs("kept", notes) >= 0 && fclose(notes) == 0);
    EXPECT(fopen("notes.txt", "r"));
    answer();
}
