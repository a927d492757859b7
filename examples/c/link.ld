/* Everything is loaded into RAM, where it runs. 128 KiB is what the smallest built-in configuration has. */
ram_base = DEFINED(ram_base) ? ram_base : 0x80000000;
ram_bytes = 128K;
stack_bytes = 16K;

ENTRY(_start)

PHDRS {
    code PT_LOAD;
    data PT_LOAD;
    tls PT_TLS;
}

SECTIONS {
    . = ram_base;
    .text : { KEEP(*(.text.start)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    .init_array : ALIGN(4) {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
    } :data
    .data : {
        *(.data .data.*)
        __global_pointer$ = . + 0x800;
        *(.sdata .sdata.*)
    }

    /* The one thread uses the image of its thread-local variables, errno among them, in place. */
    .tdata : ALIGN(16) { tls_start = .; *(.tdata .tdata.*) . = ALIGN(16); } :data :tls
    .tbss : ALIGN(16) { bss_start = .; *(.tbss .tbss.*) }
    .bss : {
        . += SIZEOF(.tbss);
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        bss_end = .;
    } :data

    __heap_start = .;
    stack_top = ram_base + ram_bytes;
    __heap_end = stack_top - stack_bytes;
    ASSERT(__heap_start <= __heap_end, "the program leaves no room for its stack")
}
