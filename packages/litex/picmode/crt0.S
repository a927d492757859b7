# From reset to main, and from an interrupt to LiteX's isr. The BIOS and programs both start here.

    .macro  each_saved op
    .set    offset, 0
    .irp    register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    \op     \register, offset(sp)
    .set    offset, offset + 4
    .endr
    .endm

    .text
    .globl  _start
_start:
    la      sp, _fstack
    la      t0, on_trap
    csrw    mtvec, t0
    li      t0, 0x800               # the external interrupt, which irq_setie then allows
    csrw    mie, t0
    li      t0, 0x2000              # the FPU, if there is one
    csrs    mstatus, t0

    la      a0, _fdata
    la      a1, _fdata_rom
    la      a2, _edata
1:  bgeu    a0, a2, 2f
    lw      t0, (a1)
    sw      t0, (a0)
    addi    a0, a0, 4
    addi    a1, a1, 4
    j       1b

2:  la      a0, _fbss
    la      a2, _ebss
3:  bgeu    a0, a2, 4f
    sw      zero, (a0)
    addi    a0, a0, 4
    j       3b

4:  call    main
5:  j       5b

# Handlers are compiled without F and D, so those registers need no saving.
on_trap:
    addi    sp, sp, -64
    each_saved sw
    call    isr
    each_saved lw
    addi    sp, sp, 64
    mret
