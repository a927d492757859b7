# One send site, three kinds of receiver, and a line for each. It prints "cow dog 7".
#
#     picmode run --trace /dev/stderr examples/sends.s

    .equ EXIT, -2044
    .equ CONSOLE, -2040
    .equ INTEGER, 0
    .equ COW, 1
    .equ DOG, 2

    la      t0, table
    csrw    mpictable, t0
    li      t0, 15
    csrw    mpicmask, t0

    la      a0, cow + 1             # a pointer has bit 0 set
    call    show
    la      a0, dog + 1
    call    show
    li      a0, 3 << 1              # an integer has it clear
    taddi   a0, a0, 4 << 1
    call    show
    sw      zero, EXIT(zero)

show:
name:
    send    -1(a0)                  # leaves up to four characters in a1
1:  sb      a1, CONSOLE(zero)
    srli    a1, a1, 8
    bnez    a1, 1b
    ret

    .line   name, COW               # a getter
    lw      a1, 3(a0)
    .endline

    .line   name, DOG               # a constant
    li      a1, 0x20676f64
    .endline

    .line   name, INTEGER           # a digit and a newline, guarded
    skltiu  a0, 10 << 1
    j       too_large
    srli    a1, a0, 1
    addi    a1, a1, 0x530
    addi    a1, a1, 0x500
    .endline

too_large:
    li      t0, 1
    sw      t0, EXIT(zero)

    .data
cow:
    .word   COW
    .ascii  "cow "
dog:
    .word   DOG
table:
    .pictable 16
