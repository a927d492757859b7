// The C interface of a Verilated core. verilated.rs defines the lists INPUTS, OUTPUTS and RETIREMENT in front of this.

#include <cerrno>
#include <cstdint>
#include <cstdio>

#include "Vtop.h"
#include "verilated.h"

#define FIELD(port) uint32_t port;
struct Ports {
    INPUTS(FIELD) OUTPUTS(FIELD) RETIREMENT(FIELD)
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
    uint64_t time = 0;
#endif

    void edge(bool level) {
        top.clock = level;
        top.eval();
#if VM_TRACE
        if (vcd.isOpen()) vcd.dump(time++);
#endif
    }
};

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Core* picmode_new([[maybe_unused]] const char* vcd) {
    Core* core = new Core;
#if VM_TRACE
    core->context.traceEverOn(true);
    core->top.trace(&core->vcd, 99);
    core->vcd.open(vcd);
#endif
    return core;
}

// Ends a cycle with these inputs, and gives the outputs of the next.
EXPORT void picmode_tick(Core* core, Ports* ports) {
#define DRIVE(port) core->top.port = ports->port;
#define SAMPLE(port) ports->port = core->top.port;
    INPUTS(DRIVE)
    core->edge(false);
    core->edge(true);
    OUTPUTS(SAMPLE)
    if (ports->rvfi_valid | ports->interrupt_taken) { RETIREMENT(SAMPLE) }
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
    delete core;
}
