/* One image at the start of RAM, which a new machine has cleared. The command line gives ram_base and ram_bytes. */
ENTRY(start)

SECTIONS {
    . = ram_base;
    .text : { KEEP(*(.text.start)) *(.text .text.* .rodata .rodata.*) }
    .data : { *(.data .data.*) __global_pointer$ = . + 0x800; *(.srodata .srodata.* .sdata .sdata.*) }
    .bss : { *(.sbss .sbss.* .bss .bss.*) }
    stack_top = ram_base + ram_bytes;
    ASSERT(. + 16K <= stack_top, "the program does not fit this configuration's RAM")
}
