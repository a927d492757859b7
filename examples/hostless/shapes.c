// Two send sites meet four types each, five times over. Only the first meeting of a site and a type misses.

#include <stddef.h>

#include "dispatch.h"
#include "start.h"

enum Type { SMALL_INTEGER, BOX, ROOF, PLOT, TYPES };
enum Selector { AREA, CORNERS, SELECTORS };

struct Shape {
    uint32_t type;
    int width, height;
};

static const struct Shape *shape(Value value) { return (const struct Shape *)(value - 1); }
static int square_area(Value side) { return ((int)side >> 1) * ((int)side >> 1); }
static int box_area(Value box) { return shape(box)->width * shape(box)->height; }
static int roof_area(Value roof) { return box_area(roof) / 2; }

// An integer stands for a square with that side, and a plot keeps its area and its corners in its two fields.
static const struct Method methods[TYPES][SELECTORS] = {
    [SMALL_INTEGER] = {{FUNCTION, .function = square_area}, {CONSTANT, .constant = 4}},
    [BOX] = {{FUNCTION, .function = box_area}, {CONSTANT, .constant = 4}},
    [ROOF] = {{FUNCTION, .function = roof_area}, {CONSTANT, .constant = 3}},
    [PLOT] = {{FIELD, .offset = offsetof(struct Shape, width)}, {FIELD, .offset = offsetof(struct Shape, height)}},
};

const struct Method *lookup(uint32_t type, uint32_t selector) {
    return type < TYPES && selector < SELECTORS ? &methods[type][selector] : NULL;
}

int main(void) {
    static const struct Shape box = {BOX, 3, 5}, roof = {ROOF, 6, 4}, plot = {PLOT, 100, 7};
    static const Value shapes[] = {POINTER(&box), INTEGER(9), POINTER(&roof), POINTER(&plot)};
    start_dispatch();
    unsigned area = 0, corners = 0;
    for (unsigned turn = 0; turn < 20; turn++) {
        area += SEND(shapes[turn % 4], AREA);
        corners += SEND(shapes[turn % 4], CORNERS);
    }
    print(area, " in area, ");
    print(corners, " corners, ");
    print(misses, " misses in 40 sends\n");
    return 0;
}
