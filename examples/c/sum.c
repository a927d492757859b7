// Adds up its arguments and the numbers on its input.

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    long sum = 0;
    for (int index = 1; index < argc; index++) sum += atol(argv[index]);
    for (long number; scanf("%ld", &number) == 1;) sum += number;
    printf("%s: %ld\n", argv[0], sum);
    return 0;
}
