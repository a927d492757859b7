/* The image is in main RAM, and the stack in SRAM. */
INCLUDE generated/regions.ld
ENTRY(_start)

PHDRS {
    code PT_LOAD;
    data PT_LOAD;
}

SECTIONS {
    .text : { KEEP(crt0.o(.text)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } >main_ram :code
    .data : ALIGN(4) { _fdata = .; *(.data .data.* .sdata .sdata.*) . = ALIGN(4); _edata = .; } >main_ram :data
    .bss : { _fbss = .; *(.sbss .sbss.* .bss .bss.* COMMON) . = ALIGN(4); _ebss = .; } >main_ram
}

_fdata_rom = _fdata;
_fstack = ORIGIN(sram) + LENGTH(sram);
