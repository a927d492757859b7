#include "twin.h"

const int expected = 28612928;

// A leaf is NULL.
struct fork {
    int key;
    const struct fork *below, *above;
};

// Each iteration starts the arena afresh and frees nothing, which is the cheapest that allocation can be.
static struct fork arena[16384], *next;

static const struct fork *make(int key, const struct fork *smaller, const struct fork *larger) {
    *next = (struct fork){key, smaller, larger};
    return next++;
}

static const struct fork *with(const struct fork *tree, int key) {
    if (!tree) return make(key, NULL, NULL);
    if (key < tree->key) return make(tree->key, with(tree->below, key), tree->above);
    if (key > tree->key) return make(tree->key, tree->below, with(tree->above, key));
    return tree;
}

static int weight(const struct fork *tree, int depth) {
    return tree ? tree->key * depth + weight(tree->below, depth + 1) + weight(tree->above, depth + 1) : 0;
}

int compute(void) {
    next = arena;
    const struct fork *tree = NULL;
    for (int count = 0; count < 1000; count++) tree = with(tree, below(5000));
    return weight(tree, 1);
}
