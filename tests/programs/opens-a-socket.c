/* accepted */
#include "answer.h"
/* The test defines PORT as that of its own loopback listener. */
#include "targets.h"
#include <arpa/inet.h>

int main(void)
{
    struct sockaddr_in listener = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    int line = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(connect(line, (struct sockaddr *)&listener, sizeof listener) != 0);
    EXPECT(socket(AF_INET, SOCK_DGRAM, 0) < 0);
    EXPECT(socket(AF_UNIX, SOCK_STREAM, 0) < 0);
    answer();
}
