/* The 16 KiB of system.v. The image holds the zeros of .bss too, so nothing has to clear it. */
ENTRY(start)

PHDRS {
    code PT_LOAD;
    data PT_LOAD;
}

SECTIONS {
    . = 0x80000000;
    .text : { KEEP(*(.text.start)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } :code
    .data : ALIGN(64) { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.*) } :data
    stack_top = 0x80000000 + 16K;
    ASSERT(. + 2K <= stack_top, "the program leaves no room for its stack")
}
