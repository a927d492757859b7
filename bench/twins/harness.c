// Repeats a twin, and calls the host after each right result. A wrong one is the exit status.

#include "twin.h"

#define HOST (*(volatile int *)0xfffff800)
#define EXIT (*(volatile int *)0xfffff804)

int seed;

__asm__(".pushsection .text.start, \"ax\"\n"
        ".globl start\n"
        "start:\n"
        ".option push\n"
        ".option norelax\n"
        "la gp, __global_pointer$\n"
        ".option pop\n"
        "la sp, stack_top\n"
        "j main\n"
        ".popsection");

int main(void) {
    for (;;) {
        seed = 1;
        int result = compute();
        if (result != expected) EXIT = result;
        HOST = 0;
    }
}
