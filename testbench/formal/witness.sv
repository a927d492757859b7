// Drives every input of `proof`, so that one simulation is a trace that the proofs allow.

module witness (input clock);
    // RAM_BASE; and of witness.s, its WORDS as PROGRAM, and its symbols in capitals.
    `include "settings.svh"
    `include "program.svh"

    function automatic logic [31:0] at(logic [31:0] address);
        return PROGRAM[(address - RAM_BASE) / 4];
    endfunction

    function automatic logic [31:0] watched_entry();
        for (logic [31:0] entry = TABLE; entry < TABLE + 128; entry += 16) begin
            if (at(entry) == (WATCHED_SITE | 1) && at(entry + 4) == WATCHED_TYPE) return entry;
        end
        return 0;
    endfunction
    localparam logic [31:0] ENTRY = watched_entry(), LINE = at(ENTRY + 8), LENGTH = at(ENTRY + 12), SLOT = at(LINE + 4);

    // RAM answers a read at once, and a write in its second cycle. Only the two watched words can change.
    logic waited = 0;
    logic [31:0] word = at(WATCHED_WORD), datum = at(WATCHED_DATUM);
    wire error = proof.wb_cyc && proof.wb_adr == BROKEN_WORD;
    wire ack = proof.wb_cyc && !error && (!proof.wb_we || waited);
    wire edit = ack && proof.wb_we && proof.wb_adr == WATCHED_WORD;
    wire [31:0] stored = proof.wb_adr - RAM_BASE < 4 * WORDS ? at(proof.wb_adr) : 0;
    always_ff @(posedge clock) begin
        waited <= proof.wb_cyc && !ack;
        if (edit) word <= proof.wb_dat_w;
        for (int lane = 0; lane < 4; lane++) begin
            if (ack && proof.wb_we && proof.wb_adr == WATCHED_DATUM && proof.wb_sel[lane]) begin
                datum[8 * lane +: 8] <= proof.wb_dat_w[8 * lane +: 8];
            end
        end
    end

    proof proof (
        .clock, .late_reset(0), .timer_interrupt(0), .external_interrupt(0),
        .halt(0), .debug_evict(0), .debug_jump(0), .debug_address(0),
        .wb_ack(ack), .wb_err(error),
        .wb_dat_r(proof.wb_adr == WATCHED_WORD ? word : proof.wb_adr == WATCHED_DATUM ? datum : stored),
        .any_datum(WATCHED_DATUM[31:2]), .other_master_writes(proof.age == 0), .new_datum(datum),
        .any_address(WATCHED_WORD[31:2]), .any_site(WATCHED_SITE[31:2]), .any_type(WATCHED_TYPE), .any_slot(1),
        .edit(edit || proof.age == 0), .new_word(edit ? proof.wb_dat_w : word),
        .new_entry(ENTRY[31:4]), .new_line(LINE), .new_length(LENGTH), .new_slot_word(SLOT)
    );
endmodule
