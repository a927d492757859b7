// What a program of one file needs around its `main`. Include it after dispatch.h.

static void print_number(unsigned number) {
    if (number >= 10) print_number(number / 10);
    CONSOLE = '0' + number % 10;
}

static void print(unsigned number, const char *text) {
    print_number(number);
    while (*text) CONSOLE = *text++;
}

// The core starts at the first word of RAM, with any values in its registers.
__asm__(".pushsection .text.start, \"ax\"\n"
        ".globl start\n"
        "start: la sp, stack_top\n"
        "       call main\n"
        "1:     sw a0, -2044(zero)\n"  // EXIT
        "       j 1b\n"
        ".popsection");
