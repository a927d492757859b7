// Sends messages in PIC mode, and then takes a line from the UART by interrupts.

#include <irq.h>
#include <libbase/uart.h>
#include <stdio.h>

#include "dispatch.h"

enum Type { SMALL_INTEGER, BIRD, DOG, SPIDER, TYPES };
enum Selector { LEGS };

void isr(void);
static volatile unsigned interrupts;

void on_interrupt(void) {
    interrupts++;
    isr();
}

void dispatch_failed(uint32_t reason) {
    printf("dispatch failed for reason %u\n", (unsigned)reason);
    for (;;) isr();
}

static int itself(Value integer) { return (int)integer >> 1; }

const struct Method *lookup(uint32_t type, uint32_t selector) {
    static const struct Method legs[TYPES] = {
        {FUNCTION, .function = itself}, {CONSTANT, .constant = 2}, {CONSTANT, .constant = 4}, {FIELD, .offset = 4}};
    return type < TYPES && selector == LEGS ? &legs[type] : NULL;
}

int main(void) {
    static const uint32_t bird[] = {BIRD}, dog[] = {DOG}, spider[] = {SPIDER, 8};
    static const Value animals[] = {POINTER(bird), POINTER(dog), POINTER(spider), INTEGER(100)};
    start_dispatch();
    irq_setmask(0);
    irq_setie(1);
    uart_init();
    puts("Counting the legs of a bird, a dog, a spider and a centipede, a hundred times");

    // The core counts in mhpmcounter3 the sends that have entered PIC mode.
    unsigned legs = 0, before = csrr(mhpmcounter3);
    for (unsigned turn = 0; turn < 400; turn++) legs += SEND(animals[turn % 4], LEGS);
    unsigned sends = csrr(mhpmcounter3) - before;
    printf("%u legs, %u misses, %u sends in PIC mode\nPress Enter\n", legs, misses, sends);
    while (uart_read() != '\n') {}
    printf("That took %u interrupts\n", interrupts);
    return 0;
}
