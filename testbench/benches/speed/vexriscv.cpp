// VexRiscv with RAM at address 0 and picmode's EXIT and CONSOLE devices, and nothing else that could slow it.
//
// usage: vexriscv IMAGE LATENCY. It prints the program's output, and then a line of its cycles and CPU seconds.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "VVexRiscv.h"

constexpr uint32_t RAM_WORDS = 32 << 10, EXIT = 0xfffff804 / 4, CONSOLE = 0xfffff808 / 4, IN_BURST = 2;
constexpr uint64_t MOST_CYCLES = 1'000'000'000;
static uint32_t ram[RAM_WORDS];

// As picmode's memory, without its row misses: the first word after `latency` cycles, and then one each cycle.
struct Slave {
    int latency, waited = 0;
    bool answers(bool request, int kind) {
        if (!request || waited++ < latency) return false;
        if (kind != IN_BURST) waited = 0;
        return true;
    }
};

int main(int count, char** arguments) {
    FILE* image = count == 3 ? fopen(arguments[1], "rb") : nullptr;
    if (!image || !fread(ram, 1, sizeof ram, image)) return 2;
    Slave code{atoi(arguments[2])}, data = code;
    VerilatedContext context;
    context.threads(1);
    VVexRiscv core{&context};
    core.externalResetVector = core.externalInterruptArray = core.timerInterrupt = core.softwareInterrupt = 0;
    core.iBusWishbone_ERR = core.dBusWishbone_ERR = core.iBusWishbone_ACK = core.dBusWishbone_ACK = 0;

    clock_t start = clock();
    for (uint64_t cycle = 0; cycle < MOST_CYCLES; cycle++) {
        core.reset = cycle < 4;
        core.clk = 0;
        core.eval();
        core.clk = 1;
        core.eval();

        core.iBusWishbone_ACK = code.answers(core.iBusWishbone_CYC & core.iBusWishbone_STB, core.iBusWishbone_CTI);
        if (core.iBusWishbone_ACK) core.iBusWishbone_DAT_MISO = ram[core.iBusWishbone_ADR % RAM_WORDS];
        core.dBusWishbone_ACK = data.answers(core.dBusWishbone_CYC & core.dBusWishbone_STB, core.dBusWishbone_CTI);
        if (!core.dBusWishbone_ACK) continue;
        uint32_t address = core.dBusWishbone_ADR, stored = core.dBusWishbone_DAT_MOSI, &word = ram[address % RAM_WORDS];
        if (!core.dBusWishbone_WE) {
            core.dBusWishbone_DAT_MISO = word;
        } else if (address == CONSOLE) {
            putchar(stored);
        } else if (address == EXIT) {
            printf("%llu %f\n", (unsigned long long)cycle, double(clock() - start) / CLOCKS_PER_SEC);
            return stored != 0;
        } else {
            word ^= (word ^ stored) & (core.dBusWishbone_SEL * 0x204081 & 0x1010101) * 0xffu;
        }
    }
    return 1;
}
