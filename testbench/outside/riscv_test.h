// The environment of riscv-tests on picmode: machine mode, and a verdict through `tohost`.
// A test with an `mtvec_handler` gets every trap. In any other, a trap fails the current case.
#pragma once

#include "encoding.h"

#define TESTNUM gp

#define RVTEST_RV32U
#define RVTEST_RV64U
#define RVTEST_RV32UF
#define RVTEST_RV64UF
#define RVTEST_RV32M
#define RVTEST_RV64M

#define RVTEST_CODE_BEGIN        \
    .section .text.init;         \
    .weak mtvec_handler;         \
    .globl _start;               \
_start:                          \
    li TESTNUM, 0;               \
    lui t0, %hi(mtvec_handler);  \
    addi t0, t0, %lo(mtvec_handler); \
    bnez t0, picmode_begin;      \
    la t0, picmode_fail;         \
    j picmode_begin;             \
picmode_fail:                    \
    /* Status 0 is a pass, so a failure before the first case reports 1. */ \
    seqz t0, TESTNUM;            \
    or t0, t0, TESTNUM;          \
    slli t0, t0, 1;              \
    ori t0, t0, 1;               \
    j picmode_report;            \
picmode_pass:                    \
    li t0, 1;                    \
picmode_report:                  \
    sw t0, tohost, t1;           \
    j .;                         \
picmode_begin:                   \
    PICMODE_ENABLE_FPU;          \
    csrw mtvec, t0;

#ifdef __riscv_flen
#define PICMODE_ENABLE_FPU li t1, MSTATUS_FS; csrs mstatus, t1
#else
#define PICMODE_ENABLE_FPU
#endif

#define RVTEST_CODE_END j picmode_fail
#define RVTEST_PASS j picmode_pass
#define RVTEST_FAIL j picmode_fail

#define RVTEST_DATA_BEGIN .balign 4; .globl tohost; tohost: .word 0; .balign 16;
#define RVTEST_DATA_END
