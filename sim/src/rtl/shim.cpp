// The C interface of a Verilated core. verilated.rs defines the lists of ports, such as INPUTS, in front of this.

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>

#include "Vtop.h"
#include "Vtop___024root.h"
#include "verilated.h"

#define FIELD(port) uint32_t port;
struct Ports {
    INPUTS(FIELD) OUTPUTS(FIELD) RETIREMENT(FIELD) HIGH_HALVES(FIELD)
};

#if VM_TRACE
#include "verilated_vcd_c.h"

// Verilator's own file aborts the process when a write fails. This one keeps the error for the caller.
struct Waves final : VerilatedVcdFile {
    FILE* file = nullptr;
    int error = 0;
    bool open(const std::string& name) override {
        if (!(file = fopen(name.c_str(), "wb"))) error = errno;
        return file;
    }
    void close() override { fclose(file); }
    ssize_t write(const char* bytes, ssize_t length) override {
        if (fwrite(bytes, 1, length, file) != size_t(length) || fflush(file)) error = errno;
        return length;
    }
};
#endif

#if VM_COVERAGE
#include "verilated_cov.h"
#endif

// Each core has its own context, so that cores can run on several threads.
struct Context : VerilatedContext {
    Context() { threads(1); }
};

struct Core {
    Context context;
    Vtop top{&context};
#if VM_TRACE
    Waves waves;
    VerilatedVcdC vcd{&waves};
#endif
    // Where the waves or the counts go.
    std::string file;
    bool recording = false;
    uint64_t time = 0;

    void edge(bool level) {
        top.clock = level;
        top.eval();
#if VM_TRACE
        if (recording && vcd.isOpen()) vcd.dump(time++);
#endif
    }
};

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Core* picmode_new(const char* file) {
    Core* core = new Core;
    core->file = file;
#if VM_TRACE
    core->context.traceEverOn(true);
    core->top.trace(&core->vcd, 99);
    core->vcd.open(file);
#endif
    return core;
}

// Ends a cycle with these inputs, and gives the outputs of the next. An assertion that fails throws its name, which
// is then the result.
EXPORT const char* picmode_tick(Core* core, Ports* ports) try {
#define DRIVE(port) core->top.port = ports->port;
#define SAMPLE(port) ports->port = core->top.port;
    INPUTS(DRIVE)
    core->edge(false);
    core->edge(true);
    OUTPUTS(SAMPLE)
    if (ports->rvfi_valid | ports->interrupt_taken | ports->halted) {
        RETIREMENT(SAMPLE)
        ports->rvfi_order_high = core->top.rvfi_order >> 32;
    }
    return nullptr;
} catch (const char* assertion) {
    return assertion;
}

// Gives the wires that INSIDE lists, which only some builds keep.
EXPORT void picmode_look([[maybe_unused]] Core* core, [[maybe_unused]] uint32_t* wires) {
#ifdef INSIDE
#define LOOK(wire) *wires++ = core->top.rootp->picmode_core__DOT__##wire;
    INSIDE(LOOK)
#endif
}

// Starts or stops the waves. They have two units of time to a cycle.
EXPORT void picmode_record(Core* core, bool recording, uint64_t cycle) {
    core->recording = recording;
    core->time = std::max(core->time, 2 * cycle);
}

// Writes out the waves, and gives the errno of any failure so far.
EXPORT int picmode_flush([[maybe_unused]] Core* core) {
#if VM_TRACE
    if (core->vcd.isOpen()) core->vcd.flush();
    return core->waves.error;
#else
    return 0;
#endif
}

EXPORT void picmode_delete(Core* core) {
    Verilated::threadContextp(&core->context);
    core->top.final();
#if VM_COVERAGE
    core->context.coveragep()->write(core->file.c_str());
#endif
    delete core;
}
