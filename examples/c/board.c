// What picolibc needs from a picmode machine: its arguments, a console, and a way to end.

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define HOST (*(volatile uint32_t *)0xfffff800)
#define EXIT (*(volatile uint32_t *)0xfffff804)
#define CONSOLE (*(volatile uint32_t *)0xfffff808)

static int put(char byte, FILE *file) {
    (void)file;
    CONSOLE = (uint8_t)byte;
    return (uint8_t)byte;
}

// The host finds these two by their names. The first word of each tells it how many bytes follow.
struct {
    uint32_t room, argc;
    char *argv[255];  // and then the strings
} picmode_arguments = {.room = 1024};

volatile struct {
    uint32_t room, length;
    uint8_t bytes[252];
} picmode_input = {.room = 256};

static int get(FILE *file) {
    static uint32_t next;
    (void)file;
    if (next == picmode_input.length) {
        next = picmode_input.length = 0;
        HOST = (uintptr_t)&picmode_input;
        if (picmode_input.length == 0) return _FDEV_EOF;
    }
    return picmode_input.bytes[next++];
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console;
FILE *const stdout = &console;
FILE *const stderr = &console;

void _exit(int status) {
    for (;;) EXIT = status;
}
