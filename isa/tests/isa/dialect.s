# Each form that both our assembler and GNU as take.
    .globl _start
    .equ SMALL, 12
    .set LARGE, SMALL << 20 | 0x800
    OTHER = LARGE - 1
_start:
    nop; mv a0, a1; not a0, a1; neg a0, a1
    seqz a0, a1; snez a0, a1; sltz a0, a1; sgtz a0, a1
    sgt a0, a1, a2; sgtu a0, a1, a2; zext.b a0, fp
1:  beqz a0, 1b; bnez a0, 1f; blez a0, 1b; bgez a0, 1f; bltz a0, 1b; bgtz a0, 1f
    bgt a0, a1, 1b; ble a0, a1, 1f; bgtu a0, a1, 1b; bleu a0, a1, 1f
1:  j 1b; jal far; jr a0; jalr a0; jalr a0, a1; jalr a0, a1, -4; jr 8(a0); ret
    fence; fence r, ow; fence.tso; unimp
    csrr a0, mepc; csrw mepc, a0; csrs mie, a0; csrc mie, a0; csrr a0, 0x7c0
    csrwi mepc, 4; csrsi mstatus, 8; csrci mstatus, 8; csrw mscratch, 31; csrrs a0, mie, SMALL
    rdcycle a0; rdcycleh a0; rdinstret a0; rdinstreth a0
    add a0, a1, -1; and a0, a1, SMALL; sltu a0, a1, 3; sra a0, a1, 31
    li a0, OTHER; li a0, 'a'; li a0, '\n'; li a0, 0b101; li a0, 017
    la a0, far; lla a0, _start; call far; tail _start
    lw a0, far; lbu a0, far + 1; sw a0, far, t0
    lw a0, (a1); sh a0, SMALL + 2(a1); lw a0, (SMALL)(a1)
    lui a0, %hi(LARGE); addi a0, a0, %lo(LARGE); lui a0, %hi(far); lw a0, %lo(far)(a0)
    ADD a0, a1, a2  /* a comment
                       of two lines */
    .rept 3
    .rept 2
2:  j 2b
    .endr
    addi a0, a0, 1
    .endr
    .align 6
    .word 1, -1, far, far - _start, .
    .long 2; .4byte 3; .half 0xffff, -2; .short 4; .2byte 5; .byte 255, -128, 7, 8
    .ascii "a#b;c", "\t\"\\\101\x7f\0"; .asciz "é"; .string "end", ""
    .zero 3; .space 2, 0xaa; .skip 0x803
    .p2align 4
far:
    .balign 64
