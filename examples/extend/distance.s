# Checks `hdist` in normal mode, behind a load, and in a line. The exit status is 0, or the number of the failed check.

    .equ EXIT, -2044

    la      t0, table
    csrw    mpictable, t0
    csrwi   mpicmask, 1

    li      s0, 1
    li      a0, 0b1100
    li      a1, 0b1010
    hdist   a2, a0, a1
    li      t0, 2
    bne     a2, t0, end

    li      s0, 2
    lw      a0, ones
    hdist   a2, a0, zero
    hdist   a2, a2, a0              # 32 has one bit set, so it differs from all ones in 31
    li      t0, 31
    bne     a2, t0, end

    li      s0, 3
site:
    sendr   zero
    li      t0, 30
    bne     a2, t0, end

    li      s0, 0
end:
    sw      s0, EXIT(zero)

    .line   site, 0
    hdist   a2, a0, a1
    .endline

    .data
ones:
    .word   -1
table:
    .pictable 2
