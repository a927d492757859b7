#include "twin.h"

const int expected = 3718 + 3432;

static int partitions(int total, int largest) {
    if (total == 0) return 1;
    if (total < 0 || largest == 0) return 0;
    return partitions(total - largest, largest) + partitions(total, largest - 1);
}

static int paths(int columns, int rows) {
    if (columns == 0 || rows == 0) return 1;
    return paths(columns - 1, rows) + paths(columns, rows - 1);
}

int compute(void) { return partitions(28, 28) + paths(7, 7); }
