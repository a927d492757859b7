// The miss handler: it writes a line, and lets the send try again. A site's first line goes into the site itself, behind
// a `sendi` that names its type. The others go into the PIC table.

#include "dispatch.h"

#define READ_CSR(name) ({ uint32_t value; __asm__ volatile("csrr %0, " name : "=r"(value)); value; })
#define WRITE_CSR(name, value) __asm__ volatile("csrw " name ", %0" : : "r"(value))
#define MPICTABLE "0x7c0"
#define MPICMASK "0x7c1"
#define MOLD "0x7c8"

enum { NAMED_TYPES = 4096, NAMED_SITES = 64 };
enum { ENTRIES = 64, PROBES = 16, PIC_MISS = 24, LONGEST_LINE = 3, JAL_REACH = 1 << 20 };
enum { ZERO = 0, RA = 1, T1 = 6, A0 = 10 };
enum { LW = 0x2003, ADDI = 0x13, ADD = 0x33, LUI = 0x37, JALR = 0x67, JAL = 0x6f, SENDI = 0x600b };
enum { OTHER_TRAP = 1, NOT_UNDERSTOOD, TABLE_FULL };

struct Entry {
    uint32_t key, type;
    const uint32_t *line;
    uint32_t length;
};

static struct Entry table[ENTRIES] __attribute__((aligned(sizeof(struct Entry) * ENTRIES)));
static uint32_t lines[ENTRIES][LONGEST_LINE];
// The sites whose line has taken the place of their selector.
static struct {
    uint32_t pc, selector;
} named[NAMED_SITES];
static int named_count, has_sendi;
volatile unsigned misses;

__attribute__((weak)) void dispatch_failed(uint32_t reason) {
    for (;;) EXIT = reason;
}

__attribute__((weak)) void on_interrupt(void) { dispatch_failed(OTHER_TRAP); }

// A number is the sum of its upper 20 bits, which `lui` loads, and its lower 12, which the core takes as signed.
static uint32_t upper(uint32_t number) { return (number + 0x800) & 0xfffff000; }
static uint32_t lui(uint32_t rd, uint32_t number) { return upper(number) | rd << 7 | LUI; }
static uint32_t with_lower(uint32_t op, uint32_t rd, uint32_t rs1, uint32_t number) {
    return number << 20 | rs1 << 15 | rd << 7 | op;
}

static uint32_t jal(uint32_t rd, uint32_t by) {
    return (by & 0x100000) << 11 | (by & 0x7fe) << 20 | (by & 0x800) << 9 | (by & 0xff000) | rd << 7 | JAL;
}

// Gives the line's length, which is 1 if the method's number fits an instruction. SEND lets a line change t1.
static uint32_t write_line(uint32_t *line, const struct Method *method, uint32_t pc) {
    uint32_t length = 0;
    if (method->kind == FIELD) {
        uint32_t offset = (uint32_t)method->offset - 1;
        if (upper(offset)) {
            line[length++] = lui(T1, offset);
            line[length++] = T1 << 20 | A0 << 15 | A0 << 7 | ADD;
        }
        line[length++] = with_lower(LW, A0, A0, offset);
    } else if (method->kind == CONSTANT) {
        uint32_t constant = method->constant;
        if (upper(constant)) line[length++] = lui(A0, constant);
        line[length++] = with_lower(ADDI, A0, upper(constant) ? A0 : ZERO, constant);
    } else {
        // A jump in a line is relative to the send, and links to the instruction after the site.
        uint32_t target = (uint32_t)method->function;
        if (target - pc + JAL_REACH < 2 * JAL_REACH) {
            line[length++] = jal(RA, target - pc);
        } else {
            line[length++] = lui(T1, target);
            line[length++] = with_lower(JALR, RA, T1, target);
        }
    }
    return length;
}

// Makes the site at `pc` a `sendi` for `type`, if that can name it and the line is one word. Changed code needs a fence.
static int name_type(uint32_t pc, uint32_t type, uint32_t selector, const struct Method *method) {
    uint32_t *site = (uint32_t *)pc, line[LONGEST_LINE];
    if (!has_sendi || named_count == NAMED_SITES || type >= NAMED_TYPES) return 0;
    if (write_line(line, method, pc + 4) != 1) return 0;
    named[named_count].pc = pc;
    named[named_count++].selector = selector;
    site[0] = with_lower(SENDI, 1, A0, type);  // The lines of other types skip 1 word.
    site[1] = line[0];
    __asm__ volatile(".insn i MISC_MEM, 1, zero, zero, 0  # fence.i" : : : "memory");
    return 1;
}

// Adding a line needs no fence: the core never remembers that a pair was absent.
__attribute__((interrupt("machine"))) static void on_trap(void) {
    if ((int32_t)READ_CSR("mcause") < 0) return on_interrupt();
    if (READ_CSR("mcause") != PIC_MISS) dispatch_failed(OTHER_TRAP);
    uint32_t pc = READ_CSR("mepc"), type = READ_CSR("mtval");
    int site = 0;
    while (site < named_count && named[site].pc != pc) site++;
    uint32_t selector = site < named_count ? named[site].selector : (uint32_t)(((const int32_t *)pc)[1] >> 20);
    const struct Method *method = lookup(type, selector);
    if (!method) dispatch_failed(NOT_UNDERSTOOD);
    misses++;
    if (site == named_count && name_type(pc, type, selector, method)) return;

    uint32_t hash = (pc >> 2) ^ (type << 3) ^ (type >> 5);
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        uint32_t index = (hash + probe) % ENTRIES;
        if (table[index].key == 0) {
            table[index] = (struct Entry){pc | 1, type, lines[index], write_line(lines[index], method, pc)};
            return;
        }
    }
    dispatch_failed(TABLE_FULL);
}

void start_dispatch(void) {
    // On a core without Xcheck, reading `mold` traps past the instruction that says yes.
    uint32_t status = READ_CSR("mstatus");
    __asm__ volatile("la %0, 1f; csrw mtvec, %0; li %0, 0; csrr zero, " MOLD "; li %0, 1; 1:" : "=&r"(has_sendi));
    WRITE_CSR("mstatus", status);
    WRITE_CSR("mtvec", on_trap);
    WRITE_CSR(MPICTABLE, table);
    WRITE_CSR(MPICMASK, ENTRIES - 1);
}
