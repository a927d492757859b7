// What LiteX's software asks of a CPU.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// fence.i writes the data cache back, and empties it, the instruction cache and the PIC cache.
static inline void flush_cpu_icache(void) { __asm__ volatile("fence.i" : : : "memory"); }
static inline void flush_cpu_dcache(void) { flush_cpu_icache(); }

void flush_l2_cache(void);
void busy_wait(unsigned int ms);
void busy_wait_us(unsigned int us);

#ifdef __cplusplus
}
#endif

#define csrr(name) ({ unsigned long value_; __asm__ volatile("csrr %0, " #name : "=r"(value_)); value_; })
#define CSR_CHANGE(op, name, value) __asm__ volatile(op " " #name ", %0" : : "rK"(value) : "memory")
#define csrw(name, value) CSR_CHANGE("csrw", name, value)
#define csrs(name, bits) CSR_CHANGE("csrs", name, bits)
#define csrc(name, bits) CSR_CHANGE("csrc", name, bits)
