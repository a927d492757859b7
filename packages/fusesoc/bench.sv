// Runs program.hex from 8 KiB of memory around the reset address, and fails unless it exits with 0.
module $PREFIX_bench;
    localparam [31:0] BASE = $BASE, EXIT = 32'hffff_f804, CONSOLE = 32'hffff_f808;

    reg clock = 0, ack = 0;
    always #1 clock = !clock;
    integer cycle = 0, sends = 0;
    reg [31:0] memory [0:2047];
    initial $readmemh("program.hex", memory);

    wire cyc, we, valid, sent;
    wire [31:0] adr, dat_w;
    wire [31:0] offset = adr - BASE;
    $PREFIX_core core (
        .clock(clock), .reset(cycle < 2), .timer_interrupt(1'b0), .external_interrupt(1'b0),
        .wb_cyc(cyc), .wb_we(we), .wb_adr(adr), .wb_dat_w(dat_w),
        .wb_ack(ack), .wb_err(1'b0), .wb_dat_r(memory[offset[12:2]]),
        .halt(1'b0), .debug_evict(1'b0), .debug_jump(1'b0), .debug_address(32'd0),
        .rvfi_valid(valid), .pic_sent(sent)
    );

    always @(posedge clock) begin
        cycle <= cycle + 1;
        ack <= cycle >= 2 && cyc && !ack;
        if (valid && sent) sends <= sends + 1;
        if (ack && we && adr == CONSOLE) $write("%c", dat_w[7:0]);
        if (ack && we && adr == EXIT) begin
            if (dat_w !== 0) $fatal(1, "the program ended with %0d", dat_w);
            $display("passed in %0d cycles, with %0d sends", cycle, sends);
            $finish;
        end
        if (cycle == 100000) $fatal(1, "the program did not end");
    end
endmodule
