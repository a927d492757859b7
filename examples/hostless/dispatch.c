// The miss handler: it writes a line of one instruction, enters it in the PIC table, and lets the send try again.

#include "dispatch.h"

#define READ_CSR(name) ({ uint32_t value; __asm__ volatile("csrr %0, " name : "=r"(value)); value; })
#define WRITE_CSR(name, value) __asm__ volatile("csrw " name ", %0" : : "r"(value))
#define MPICTABLE "0x7c0"
#define MPICMASK "0x7c1"

enum { ENTRIES = 64, PROBES = 16, PIC_MISS = 24, RA = 1, A0 = 10 };
enum { OTHER_TRAP = 1, NOT_UNDERSTOOD, TABLE_FULL };

struct Entry {
    uint32_t key, type;
    const uint32_t *line;
    uint32_t length;
};

static struct Entry table[ENTRIES] __attribute__((aligned(sizeof(struct Entry) * ENTRIES)));
static uint32_t lines[ENTRIES];
volatile unsigned misses;

static _Noreturn void fail(uint32_t status) {
    for (;;) EXIT = status;
}

// A jump in a line is relative to the send, and links to the instruction after it.
static uint32_t instruction(const struct Method *method, uint32_t pc) {
    if (method->kind == FIELD) return (uint32_t)(method->offset - 1) << 20 | A0 << 15 | 2 << 12 | A0 << 7 | 0x03;  // lw
    if (method->kind == CONSTANT) return (uint32_t)method->constant << 20 | A0 << 7 | 0x13;                        // li
    uint32_t by = (uint32_t)method->function - pc;
    return (by & 0x100000) << 11 | (by & 0x7fe) << 20 | (by & 0x800) << 9 | (by & 0xff000) | RA << 7 | 0x6f;       // jal
}

// Adding a line needs no fence: the core never remembers that a pair was absent.
__attribute__((interrupt("machine"))) static void on_trap(void) {
    if (READ_CSR("mcause") != PIC_MISS) fail(OTHER_TRAP);
    uint32_t pc = READ_CSR("mepc"), type = READ_CSR("mtval");
    const struct Method *method = lookup(type, ((const uint32_t *)pc)[1] >> 20);
    if (!method) fail(NOT_UNDERSTOOD);
    misses++;

    uint32_t hash = (pc >> 2) ^ (type << 3) ^ (type >> 5);
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        uint32_t index = (hash + probe) % ENTRIES;
        if (table[index].key == 0) {
            lines[index] = instruction(method, pc);
            table[index] = (struct Entry){pc | 1, type, &lines[index], 1};
            return;
        }
    }
    fail(TABLE_FULL);
}

void start_dispatch(void) {
    WRITE_CSR("mtvec", on_trap);
    WRITE_CSR(MPICTABLE, table);
    WRITE_CSR(MPICMASK, ENTRIES - 1);
}
