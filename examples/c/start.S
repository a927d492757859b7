# From reset to main. Reset leaves the registers and RAM as they were.

    .section .text.start, "ax"
    .globl _start
_start:
    .option push
    .option norelax
    la      gp, __global_pointer$
    .option pop
    la      sp, stack_top
    la      tp, tls_start

#ifdef __riscv_flen
    li      t0, 0x2000
    csrs    mstatus, t0         # turns the FPU on
#endif

    la      a0, bss_start
    li      a1, 0
    la      a2, bss_end
    sub     a2, a2, a0
    call    memset
    call    __libc_init_array

    lw      a0, picmode_arguments + 4
    la      a1, picmode_arguments + 8
    call    main
    tail    exit
