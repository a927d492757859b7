# What the benches run: the sum of an answer from each of two objects, ten times. It exits with 0 if that is right.
# A core with Xpic gets the answers from lines.

    .equ EXIT, -2044
    .equ CONSOLE, -2040

    csrr    s0, misa
    slli    s0, s0, 8               # bit 23 stands for Xpic
    bgez    s0, 1f
    la      t0, table
    csrw    mpictable, t0
    li      t0, 3
    csrw    mpicmask, t0
1:  la      a0, cow + 1
    li      a2, 0
    li      s1, 20

turn:
    bltz    s0, legs
    lw      a1, 7(a0)
    j       2f
legs:
    send    -1(a0)
2:  add     a2, a2, a1
    lw      a0, 3(a0)
    addi    s1, s1, -1
    bnez    s1, turn

    li      a1, 0x0a6b6f            # "ok"
3:  sb      a1, CONSOLE(zero)
    srli    a1, a1, 8
    bnez    a1, 3b
    addi    a2, a2, -60
4:  sw      a2, EXIT(zero)
    j       4b

    .line   legs, 1
    lw      a1, 7(a0)
    .endline
    .line   legs, 2
    li      a1, 2
    .endline

    .data
cow:
    .word   1, hen + 1, 4           # the type, the next object and the legs
hen:
    .word   2, cow + 1, 2
table:
    .pictable 4
