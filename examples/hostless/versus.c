// The cycles of a turn of a loop that calls a method: by SEND, and by a table of function pointers as in C++.

#include "dispatch.h"
#include "start.h"

enum { CLASSES = 4, OBJECTS = 64, WARM_ROUNDS = 2 };

typedef int (*Function)(Value receiver);
struct Object {
    uint32_t type;
    const Function *methods;
    int size;
};

static const struct Object *object(Value value) { return (const struct Object *)(value - 1); }
static int first(Value it) { return object(it)->size + 1; }
static int second(Value it) { return object(it)->size + 2; }
static int third(Value it) { return object(it)->size + 3; }
static int fourth(Value it) { return object(it)->size + 4; }

static const Function tables[CLASSES][1] = {{first}, {second}, {third}, {fourth}};
static struct Object objects[CLASSES];
static Value receivers[OBJECTS];

const struct Method *lookup(uint32_t type, uint32_t selector) {
    static struct Method method = {.kind = FUNCTION};
    method.function = tables[type - 1][selector];
    return &method;
}

static __attribute__((noipa)) int by_send(void) {
    int sum = 0;
    for (int at = 0; at < OBJECTS; at++) sum += SEND(receivers[at], 0);
    return sum;
}

static __attribute__((noipa)) int by_table(void) {
    int sum = 0;
    for (int at = 0; at < OBJECTS; at++) sum += object(receivers[at])->methods[0](receivers[at]);
    return sum;
}

static uint32_t now(void) {
    uint32_t cycles;
    __asm__ volatile("csrr %0, mcycle" : "=r"(cycles) : : "memory");
    return cycles;
}

// Each round has new receivers from `class_of`, so a shuffled order cannot be learnt. Says whether the sums were right.
static int measure(int (*loop)(void), uint32_t (*class_of)(uint32_t), const char *then) {
    uint32_t cycles = 0;
    for (uint32_t round = 0; round <= WARM_ROUNDS; round++) {
        int expected = 0;
        for (uint32_t at = 0; at < OBJECTS; at++) {
            uint32_t class = class_of(round * OBJECTS + at);
            receivers[at] = POINTER(&objects[class]);
            expected += 11 * class + 1;
        }
        uint32_t before = now();
        int sum = loop();
        cycles = now() - before;
        if (sum != expected) return 0;
    }
    print(cycles / OBJECTS, ".");
    print(cycles * 10 / OBJECTS % 10, then);
    return 1;
}

static uint32_t one(uint32_t number) { return number & 0; }
static uint32_t in_turn(uint32_t number) { return number % CLASSES; }
static uint32_t shuffled(uint32_t number) {
    number *= 0x9e3779b1;
    return (number ^ number >> 15) * 0x85ebca6b >> 30;
}

int main(void) {
    for (uint32_t class = 0; class < CLASSES; class++) {
        objects[class] = (struct Object){class + 1, tables[class], 10 * class};
    }
    start_dispatch();
    const char *between = " cycles by SEND, ";
    return !(measure(by_send, one, between) && measure(by_table, one, " by table: 1 class\n") &&
             measure(by_send, in_turn, between) && measure(by_table, in_turn, " by table: 4 in turn\n") &&
             measure(by_send, shuffled, between) && measure(by_table, shuffled, " by table: 4 shuffled\n"));
}
