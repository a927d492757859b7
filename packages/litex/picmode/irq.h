// LiteX's interrupt functions. core.py has the two registers.
#pragma once

#include <generated/csr.h>
#include <generated/soc.h>
#include <system.h>

#define MSTATUS_MIE 8

static inline unsigned int irq_getie(void) { return (csrr(mstatus) & MSTATUS_MIE) != 0; }

static inline void irq_setie(unsigned int on) {
    if (on) csrs(mstatus, MSTATUS_MIE);
    else csrc(mstatus, MSTATUS_MIE);
}

static inline unsigned int irq_getmask(void) { return cpu_irq_mask_read(); }
static inline void irq_setmask(unsigned int mask) { cpu_irq_mask_write(mask); }
static inline unsigned int irq_pending(void) { return cpu_irq_pending_read(); }
