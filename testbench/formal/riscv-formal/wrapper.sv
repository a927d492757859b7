// The core as riscv-formal wants it: every bus answer and both interrupts are free.

module rvfi_wrapper (input clock, reset, `RVFI_OUTPUTS);
    (* keep *) `rvformal_rand_reg ready, timer_interrupt, external_interrupt;
    (* keep *) `rvformal_rand_reg [31:0] wb_dat_r;
    wire wb_cyc, pic_in_line;
    wire [31:0] word;

    // A slot keeps its send's PC, so it is no RV32IM instruction. Its registers and its PC are still checked.
    assign rvfi_insn = pic_in_line ? 0 : word;

    // The core needs two cycles of reset. As constants, they let the solver skip the clearing of the caches.
    reg [1:0] age = 0;
    reg has_waited = 0;
    always @(posedge clock) {age, has_waited} <= {age[0], 1'b1, wb_cyc && !ready};
`ifdef PICMODE_FAIR
    // A word waits for at most one cycle. None is a send or a check, whose search of the table outlasts the bound.
    always @* assume ((ready || !has_waited) && wb_dat_r[6:0] != 7'h0b && wb_dat_r[6:0] != 7'h2b && wb_dat_r[6:0] != 7'h5b);
`endif

    picmode_core core (
        .clock, .reset(!age[1]), .timer_interrupt, .external_interrupt,
        .wb_cyc, .wb_ack(wb_cyc && ready), .wb_err(1'b0), .wb_dat_r,
        .halt(1'b0), .debug_evict(1'b0), .debug_jump(1'b0), .debug_address(32'd0), .pic_in_line,
        .rvfi_valid, .rvfi_order, .rvfi_insn(word), .rvfi_trap, .rvfi_halt, .rvfi_intr, .rvfi_mode, .rvfi_ixl,
        .rvfi_rs1_addr, .rvfi_rs2_addr, .rvfi_rs1_rdata, .rvfi_rs2_rdata, .rvfi_rd_addr, .rvfi_rd_wdata,
        .rvfi_pc_rdata, .rvfi_pc_wdata, .rvfi_mem_addr, .rvfi_mem_rmask, .rvfi_mem_wmask, .rvfi_mem_rdata, .rvfi_mem_wdata
    );
endmodule
