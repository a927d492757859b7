#include "twin.h"

const int expected = 111 + 118 + 178 + 261 + 350;

struct instruction {
    enum { PUSH, SWAP, DUPLICATE, DROP, INCREMENT, LOW_BIT, ADD, SUBTRACT, DIVIDE, JUMP, JUMP_IF_ZERO, STOP } kind;
    int operand;
};

// Neither static nor constant, so that the compiler cannot specialise the interpreter for it. Jumps count from 1.
struct instruction collatz[] = {
    {PUSH, 0}, {SWAP, 0},
    {DUPLICATE, 0}, {PUSH, 1}, {SUBTRACT, 0}, {JUMP_IF_ZERO, 23},
    {SWAP, 0}, {INCREMENT, 0}, {SWAP, 0}, {DUPLICATE, 0}, {LOW_BIT, 0}, {JUMP_IF_ZERO, 20},
    {DUPLICATE, 0}, {DUPLICATE, 0}, {ADD, 0}, {ADD, 0}, {PUSH, 1}, {ADD, 0}, {JUMP, 3},
    {PUSH, 2}, {DIVIDE, 0}, {JUMP, 3},
    {DROP, 0}, {STOP, 0},
};

static int run(const struct instruction *program, int input) {
    int stack[8], *top = stack, kept;
    *top = input;
    for (const struct instruction *next = program;;) {
        const struct instruction *now = next++;
        switch (now->kind) {
        case PUSH: *++top = now->operand; break;
        case SWAP: kept = top[0], top[0] = top[-1], top[-1] = kept; break;
        case DUPLICATE: top[1] = top[0], top++; break;
        case DROP: top--; break;
        case INCREMENT: ++*top; break;
        case LOW_BIT: *top &= 1; break;
        case ADD: top--, top[0] += top[1]; break;
        case SUBTRACT: top--, top[0] -= top[1]; break;
        case DIVIDE: top--, top[0] /= top[1]; break;
        case JUMP: next = &program[now->operand - 1]; break;
        case JUMP_IF_ZERO: if (*top-- == 0) next = &program[now->operand - 1]; break;
        case STOP: return *top;
        }
    }
}

int compute(void) {
    static const int starts[] = {27, 97, 871, 6171, 77031};
    int steps = 0;
    for (size_t index = 0; index < sizeof starts / sizeof *starts; index++) steps += run(collatz, starts[index]);
    return steps;
}
