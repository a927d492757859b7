# The end of a program that runs, byte for byte the same, on picmode and on QEMU.
#
# picmode stops at the store to `tohost`, and its signature is read from RAM. To QEMU that is an ordinary store, so it
# goes on, writes the signature to a file through semihosting, and exits.

    .equ SYS_OPEN, 1
    .equ SYS_WRITE, 5
    .equ SYS_EXIT, 0x18
    .equ WRITE_BINARY, 5
    .equ APPLICATION_EXIT, 0x20026

    .globl tohost
    .balign 4
finish:
    li      t0, 1
    sw      t0, tohost, t1
    # picmode runs on for a few cycles after that store, and must not reach the calls.
    li      t0, 100
1:  addi    t0, t0, -1
    bnez    t0, 1b

    li      a0, SYS_OPEN
    la      a1, open_request
    jal     semihost
    la      a1, write_request
    sw      a0, 0(a1)
    la      t0, begin_signature
    la      t1, end_signature
    sub     t1, t1, t0
    sw      t0, 4(a1)
    sw      t1, 8(a1)
    li      a0, SYS_WRITE
    jal     semihost
    li      a0, SYS_EXIT
    li      a1, APPLICATION_EXIT

    .balign 16
semihost:
    slli    zero, zero, 0x1f
    ebreak
    srai    zero, zero, 7
    ret

tohost:         .word 0
open_request:   .word file_name, WRITE_BINARY, 9
write_request:  .word 0, 0, 0
file_name:      .asciz "signature"
    .balign 4
