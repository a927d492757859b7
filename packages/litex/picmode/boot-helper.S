# boot_helper(a, b, c, address): enters a program with three arguments.

    .text
    .globl  boot_helper
boot_helper:
    fence.i
    jr      a3
