// Ordinary C on the core: the heap, 64-bit and floating-point arithmetic, errno and printf.

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT = 10000 };

int main(void) {
    bool *composite = calloc(LIMIT, sizeof *composite);
    if (!composite) return EXIT_FAILURE;

    int count = 0;
    unsigned long long squares = 0;
    double reciprocals = 0;
    for (int n = 2; n < LIMIT; n++) {
        if (composite[n]) continue;
        for (int multiple = n * n; multiple < LIMIT; multiple += n) composite[multiple] = true;
        count++;
        squares += (unsigned long long)n * n;
        reciprocals += 1.0 / n;
    }
    free(composite);
    printf("%d primes below %d\n", count, LIMIT);
    printf("their squares add up to %llu, and their reciprocals to %.6f\n", squares, reciprocals);

    char text[24];
    snprintf(text, sizeof text, "%llu", squares);
    errno = 0;
    strtol(text, NULL, 10);
    printf("the first sum %s in a long\n", errno == ERANGE ? "does not fit" : "fits");
    return EXIT_SUCCESS;
}
