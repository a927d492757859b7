/* One block from the start of RAM, which is where both picmode and QEMU's virt board begin. */
SECTIONS {
    . = 0x80000000;
    .text : { *(.text.init) *(.text .text.*) }
    .data : ALIGN(64) { *(.data .data.* .rodata .rodata.* .bss .bss.*) }
}
