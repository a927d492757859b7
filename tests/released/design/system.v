// A core in a design of one's own: 16 KiB of RAM from program.hex, two output registers, and no host.
module example_system (
    input wire clock,
    input wire reset,
    // Each pulses for one cycle, with the stored word in `value`.
    output reg prints = 0,
    output reg exits = 0,
    output reg [31:0] value = 0
);
    wire cyc, we;
    wire [3:0] sel;
    wire [31:0] adr, dat_w;
    reg [31:0] dat_r = 0;
    reg ack = 0, err = 0;

    picmode_core core (
        .clock(clock), .reset(reset), .timer_interrupt(1'b0), .external_interrupt(1'b0),
        .wb_cyc(cyc), .wb_we(we), .wb_adr(adr), .wb_sel(sel), .wb_dat_w(dat_w),
        .wb_ack(ack), .wb_err(err), .wb_dat_r(dat_r),
        .halt(1'b0), .debug_evict(1'b0), .debug_jump(1'b0), .debug_address(32'd0)
    );

    reg [31:0] ram [0:4095];
    initial $readmemh("program.hex", ram);

    // It ignores wb_cti, so every word of a burst takes two cycles.
    wire asked = cyc && !ack && !err && !reset;
    wire to_ram = adr[31:14] == 18'h20000, to_exit = adr == 32'hffff_f804, to_console = adr == 32'hffff_f808;

    integer lane;
    always @(posedge clock) begin
        ack <= asked && (to_ram || to_exit || to_console);
        err <= asked && !(to_ram || to_exit || to_console);
        dat_r <= ram[adr[13:2]];
        for (lane = 0; lane < 4; lane = lane + 1)
            if (asked && we && to_ram && sel[lane]) ram[adr[13:2]][8 * lane +: 8] <= dat_w[8 * lane +: 8];
        prints <= asked && we && to_console;
        exits <= asked && we && to_exit;
        value <= dat_w;
    end
endmodule
