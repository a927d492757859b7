// Part of each block RAM: the bits that flip in a word that is read while it is written. They are any in the lanes that
// are written, as they may be in an FPGA.
wire [$bits(word) - 1:0] flipped;
`ifdef LEMMAS
wire [$bits(word) - 1:0] undefined;
wire [3:0] written_lanes = 4'(write_lanes);
for (genvar b = 0; b < $bits(word); b++) begin : bits
    assign flipped[b] = undefined[b] && written_lanes[b * $bits(write_lanes) / $bits(word)];
end
`else
assign flipped = 0;
`endif
