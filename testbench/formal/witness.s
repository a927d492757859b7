# One run that reaches every cover statement, and meets every planted fault. witness.sv is the machine around it.

    .equ OTHER, 1
    .equ WATCHED_TYPE, 2
    .equ DEVICE, 0

    la      t0, table
    csrw    mpictable, t0
    csrwi   mpicmask, 7
    la      t0, end
    csrw    mtvec, t0
    la      s0, scratch

    # Tagged instructions at both ends of the range.
    li      a0, 0x80000002
    tsubi   a1, a0, 2
    li      a0, 0x7ffffffe
overflow:
    taddi   a1, a0, 2

    # Four sends of the other type, whose line starts with a store, and four of the watched one. The first of those is
    # guessed wrongly, and the last rightly. The send and the branch have different rows of the predictor.
    li      t3, 8
    .balign 16
1:  slti    a0, t3, 5
    addi    a0, a0, OTHER
watched_site:
    sendr   a0
    addi    t3, t3, -1
    nop
    bnez    t3, 1b

    # An index one past a length of 1, a young pointer into an old object, and a frame.
    la      a1, one
    li      a0, 4
beyond:
    index   a1, a1, a0, 0
    csrw    mold, s0
    li      a0, 1
young:
    swb     a0, 0(s0)
    csrw    mstack, zero
    addi    sp, s0, 4
    la      ra, 1f
    enter   sp, sp, ra, 0
    leave   sp, sp, 0

1:  sw      a0, DEVICE(zero)
    lw      a0, DEVICE(zero)

    # A loop that fits the instruction cache, and changes its own first instruction.
    la      t0, watched_word
    lw      t1, replacement
    li      t2, 2
    .balign 16
watched_word:
    addi    t2, t2, -1
    sw      t1, 0(t0)
    fence.i
    bgtz    t2, watched_word

    # A byte claims its line, leaves the cache for the line that shares its set, and comes back with its neighbours.
    csrwi   mcache, 1
    la      t0, watched_datum
    sb      t0, 1(t0)
    lw      a0, 32(t0)
    lw      a0, 0(t0)

    lw      a0, broken_word
end:
    j       end

    .line   overflow, 0
    .endline

    .line   beyond, 0
    .endline

    .line   young, 0
    .endline

    .line   watched_site, OTHER
    sw      a0, 0(s0)
    addi    a1, a1, 1
    .endline

    .line   watched_site, WATCHED_TYPE
    addi    a1, a1, 2
    addi    a1, a1, 3
    .endline

    .data
replacement:
    addi    t2, t2, -2
one:
    .word   2
scratch:
    .word   0
    .balign 16
    .word   0
broken_word:                        # answers with an error, in the middle of its cache line
    .word   0
    .balign 16
watched_datum:
    .word   0x11223344
    .balign 16
table:
    .pictable 8
