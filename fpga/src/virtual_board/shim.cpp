// The C interface of a Verilated system. verilated.rs defines the lists INPUTS and OUTPUTS in front of this.

#include <cstdint>

#include "Vtop.h"
#include "verilated.h"

#define FIELD(pin) uint32_t pin;
struct Pins {
    INPUTS(FIELD) OUTPUTS(FIELD)
};

struct System {
    struct Context : VerilatedContext {
        Context() { threads(1); }
    } context;
    Vtop top{&context};
};

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT System* picmode_power_up() { return new System; }

// The falling edge in the middle of a cycle, with these inputs, and then the rising edge that ends it.
EXPORT void picmode_cycle(System* system, Pins* pins) {
#define DRIVE(pin) system->top.pin = pins->pin;
#define SAMPLE(pin) pins->pin = system->top.pin;
    INPUTS(DRIVE)
    for (int level = 0; level < 2; level++) {
        system->top.clock = level;
        system->top.eval();
    }
    OUTPUTS(SAMPLE)
}

EXPORT void picmode_power_down(System* system) {
    Verilated::threadContextp(&system->context);
    delete system;
}
