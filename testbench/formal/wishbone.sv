// The master obeys Wishbone B4 and docs/ports.md, whatever the slave answers and whenever reset comes.
// quick.sv includes this file too, so it keeps to the SystemVerilog that Yosys 0.23 reads.

localparam [2:0] CLASSIC = 0, INCREMENTING = 2, END_OF_BURST = 7;

wire [71:0] request = {wb_we, wb_sel, wb_cti, wb_adr, wb_we ? wb_dat_w : 32'b0};
logic [71:0] last_request;
logic [31:0] last_address;
logic [4:0] last_kind;
logic was_reset, was_idle, waited, advanced, ended;
always_ff @(posedge clock) begin
    last_request <= request;
    last_address <= wb_adr;
    last_kind <= {wb_we, wb_sel};
    was_reset <= reset;
    was_idle <= !wb_cyc;
    waited <= !reset && wb_cyc && !wb_ack && !wb_err;
    advanced <= !reset && wb_cyc && wb_ack && !wb_err && wb_cti == INCREMENTING;
    ended <= wb_cyc && (wb_err || wb_ack && wb_cti != INCREMENTING);
end
wire bursting = wb_cyc && wb_cti != CLASSIC;

`PROVE_WHEN(reset_frees_the_bus, was_reset, !wb_cyc)
`PROVE(strobe_follows_cycle, wb_stb == wb_cyc)
`PROVE_WHEN(request_is_well_formed, wb_cyc, wb_adr[1:0] == 0 && wb_bte == 0)
`PROVE_WHEN(request_holds_until_answered, waited, wb_cyc && request == last_request)
`PROVE_WHEN(burst_starts_its_line, bursting && was_idle, (wb_adr & LAST_WORD) == 0)
`PROVE_WHEN(burst_goes_on, advanced, bursting && wb_adr == last_address + 4 && {wb_we, wb_sel} == last_kind)
`PROVE_WHEN(burst_ends_its_line, bursting,
       wb_cti == ((wb_adr & LAST_WORD) == LAST_WORD ? END_OF_BURST : INCREMENTING))
`PROVE_WHEN(transfers_are_apart, ended, !wb_cyc)

`COVER(write_burst_ends_after_a_wait, waited && wb_we && wb_cti == END_OF_BURST && wb_ack)
`COVER(error_cuts_a_burst_short, advanced && wb_err)
`COVER(single_read_ends, wb_cyc && !wb_we && wb_cti == CLASSIC && wb_ack)
