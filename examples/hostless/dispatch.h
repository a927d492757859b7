// Message sends from C, with no host. docs/isa.md specifies the instructions and the table.

#include <stdint.h>

#define EXIT (*(volatile uint32_t *)0xfffff804)
#define CONSOLE (*(volatile uint32_t *)0xfffff808)

// An integer has bit 0 clear, and type 0. A pointer has it set, and its object's first word is the type.
typedef uintptr_t Value;
#define INTEGER(n) ((Value)(n) << 1)
#define POINTER(object) ((Value)(object) + 1)

// How a class answers a selector. The first two are done in the line; the last becomes a call.
struct Method {
    enum { FIELD, CONSTANT, FUNCTION } kind;
    union {
        int offset;
        int constant;
        int (*function)(Value receiver);
    };
};

// The program supplies this. It is called only on a miss, and gives a null pointer if there is no such method.
const struct Method *lookup(uint32_t type, uint32_t selector);

// A program may replace these two. By default both end it.
void on_interrupt(void);
_Noreturn void dispatch_failed(uint32_t reason);

void start_dispatch(void);
extern volatile unsigned misses;

// `send -1(a0)`, which may turn out to be a call. The no-op after it tells the miss handler the selector,
// which the assembler refuses unless it is from -2048 to 2047. The handler makes the two a `sendi` and its line.
#define SEND(receiver, selector)                                                                                      \
    ({                                                                                                                \
        Value sent_to = (receiver);                                                                                   \
        register Value a0 __asm__("a0") = sent_to;                                                                    \
        __asm__ volatile(".insn i CUSTOM_0, 0, zero, -1(a0)\n"                                                        \
                         "addi zero, zero, %1"                                                                        \
                         : "+r"(a0)                                                                                   \
                         : "i"(selector)                                                                              \
                         : "ra", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5", "t6", \
                           "memory");                                                                                 \
        (int)a0;                                                                                                      \
    })
