// A clock, a reset and a terminal for system.v.
module example_bench;
    reg clock = 0;
    always #1 clock = !clock;
    integer cycle = 0;

    wire prints, exits;
    wire [31:0] value;
    example_system system (.clock(clock), .reset(cycle < 2), .prints(prints), .exits(exits), .value(value));

    always @(posedge clock) begin
        cycle <= cycle + 1;
        if (prints) $write("%c", value[7:0]);
        if (exits) $display("exit %0d in cycle %0d", value, cycle);
        if (cycle == 50000) $display("timed out");
        if (exits || cycle == 50000) $finish;
    end
endmodule
