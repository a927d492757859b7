// The Wishbone property alone, for the system's Yosys and its own SAT solver. It needs no YoWASP, so CI can afford it.

module quick (
    input clock, late_reset, timer_interrupt, external_interrupt, wb_ack, wb_err, halt, debug_evict, debug_jump,
    input [31:0] wb_dat_r, debug_address
);
    reg started = 0;
    always @(posedge clock) started <= 1;
    wire reset = !started || late_reset;

    wire wb_cyc, wb_stb, wb_we;
    wire [1:0] wb_bte;
    wire [2:0] wb_cti;
    wire [3:0] wb_sel;
    wire [31:0] wb_adr, wb_dat_w;
    picmode_core core (
        .clock, .reset, .timer_interrupt, .external_interrupt, .halt, .debug_evict, .debug_jump, .debug_address,
        .wb_cyc, .wb_stb, .wb_we, .wb_adr, .wb_sel, .wb_dat_w, .wb_cti, .wb_bte, .wb_ack, .wb_err, .wb_dat_r
    );

    `define PROVE(name, claim) always @* if (started) name: assert (claim);
    `define PROVE_WHEN(name, condition, claim) `PROVE(name, !(condition) || (claim))
    `define COVER(name, case_)
    `include "settings.svh"
    localparam [31:0] LAST_WORD = LINE_BYTES - 4;
    `include "wishbone.sv"
endmodule
