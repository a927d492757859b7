#include "twin.h"

const int expected = 47156;

enum { DEPTH = 8 };

struct node {
    enum { LITERAL, UNKNOWN, SUM, DISTANCE } kind;
    union {
        int value;
        struct { const struct node *left, *right; };
    };
};

static struct node arena[2 << DEPTH], *next;

static const struct node *grow(int depth) {
    struct node *node = next++;
    int kind = below(16);
    if (depth == 0 || kind == 0) {
        node->kind = kind < 8 ? LITERAL : UNKNOWN;
        if (kind < 8) node->value = below(100);
    } else {
        node->kind = kind < 9 ? SUM : DISTANCE;
        node->left = grow(depth - 1);
        node->right = grow(depth - 1);
    }
    return node;
}

static int at(const struct node *node, int x) {
    switch (node->kind) {
    case LITERAL: return node->value;
    case UNKNOWN: return x;
    case SUM: return at(node->left, x) + at(node->right, x);
    default: return __builtin_abs(at(node->left, x) - at(node->right, x));
    }
}

int compute(void) {
    next = arena;
    const struct node *tree = grow(DEPTH);
    int total = 0;
    for (int x = 1; x <= 60; x++) total += at(tree, x);
    return total;
}
