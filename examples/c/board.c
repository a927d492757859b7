// What picolibc needs from a picmode machine: somewhere to print, and a way to end.

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define EXIT (*(volatile uint32_t *)0xfffff804)
#define CONSOLE (*(volatile uint32_t *)0xfffff808)

static int put(char byte, FILE *file) {
    (void)file;
    CONSOLE = (uint8_t)byte;
    return (uint8_t)byte;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;
FILE *const stderr = &console;

void _exit(int status) {
    for (;;) EXIT = status;
}
