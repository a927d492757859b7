#include "twin.h"

enum { LENGTH = 800 };

const int expected = LENGTH;

// From index 1, where a heap's arithmetic is simplest.
static int numbers[1 + LENGTH];

static void swap(int *array, int first, int second) {
    int kept = array[first];
    array[first] = array[second];
    array[second] = kept;
}

static void sift(int *array, int parent, int last) {
    for (int child; (child = parent + parent) <= last; parent = child) {
        if (child < last && array[child] < array[child + 1]) child++;
        if (array[parent] >= array[child]) return;
        swap(array, parent, child);
    }
}

static void sort(int *array, int length) {
    for (int root = length / 2; root >= 1; root--) sift(array, root, length);
    for (int last = length; last >= 2; last--) {
        swap(array, 1, last);
        sift(array, 1, last - 1);
    }
}

int compute(void) {
    for (int index = 1; index <= LENGTH; index++) numbers[index] = index;
    for (int index = LENGTH; index >= 2; index--) swap(numbers, index, below(index) + 1);
    sort(numbers, LENGTH);
    int placed = 0;
    for (int index = 1; index <= LENGTH; index++) placed += numbers[index] == index;
    return placed;
}
