// What Benchmark.som is to the SOM programs. Each twin has its program's algorithm, written as one would in C.

#include <stddef.h>

int compute(void);
extern const int expected;
extern int seed;

// From 0 to limit - 1.
static inline int below(int limit) {
    seed = seed * 75 % 65537;
    return seed % limit;
}
