// The two ECP5 cells that Yosys has no model of, in the modes that it uses them in. main.rs groups their pins.

// Port A or B of 1, 2, 4, 9 or 18 bits, or one port of 36 bits that writes through A and reads through B.
module block_ram #(
    parameter WIDTH_A = 18,
    parameter WIDTH_B = 18
) (
    input wire CLKA, CEA, WEA, RSTA, CLKB, CEB, WEB, RSTB,
    input wire [13:0] ADA, ADB,
    input wire [17:0] DIA, DIB,
    output reg [17:0] DOA, DOB
);
    // The core must not depend on what they hold at first.
    reg [8:0] bytes [0:2047];
    integer i;
    initial begin
        for (i = 0; i < 2048; i = i + 1) bytes[i] = $random;
        {DOA, DOB} = 0;
    end

    function [35:0] read(input integer width, input [13:0] at);
        case (width)
            36: read = {bytes[{at[13:5], 2'd3}], bytes[{at[13:5], 2'd2}], bytes[{at[13:5], 2'd1}], bytes[{at[13:5], 2'd0}]};
            18: read = {bytes[{at[13:4], 1'd1}], bytes[{at[13:4], 1'd0}]};
            9: read = bytes[at[13:3]];
            default: read = bytes[at[13:3]] >> (at[2:0] & -width) & (1 << width) - 1;
        endcase
    endfunction

    // At 18 and 36 bits, the low bits of the address enable the bytes.
    task automatic write(input integer width, input [13:0] at, input [35:0] data);
        integer part;
        if (width == 9) begin
            bytes[at[13:3]] <= data[8:0];
        end else if (width > 9) begin
            for (part = 0; part < width / 9; part = part + 1)
                if (at[part]) bytes[(at[13:3] & -(width / 9)) + part] <= data[9 * part +: 9];
        end else begin
            for (part = 0; part < width; part = part + 1) bytes[at[13:3]][(at[2:0] & -width) + part] <= data[part];
        end
    endtask

    always @(posedge CLKA) if (CEA) begin
        if (WEA) write(WIDTH_A, ADA, {DIB, DIA});
        if (WIDTH_A != 36 && WIDTH_B != 36) DOA <= RSTA ? 0 : read(WIDTH_A, ADA);
    end

    always @(posedge CLKB) if (CEB) begin
        if (WEB) write(WIDTH_B, ADB, DIB);
        if (WIDTH_B == 36) {DOB, DOA} <= RSTB ? 0 : read(36, ADB);
        else DOB <= RSTB ? 0 : read(WIDTH_B, ADB);
    end
endmodule

module multiplier (
    input wire SIGNEDA, SIGNEDB,
    input wire [17:0] A, B,
    output wire [35:0] P
);
    assign P = {{18{SIGNEDA && A[17]}}, A} * {{18{SIGNEDB && B[17]}}, B};
endmodule
