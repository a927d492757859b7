// An instruction in normal mode is the word that memory holds at its PC, unless that has changed since the last
// `fence.i`. The solver chooses the address to watch, so this holds for all of them.

logic [31:2] watched_word;
logic [31:0] in_memory;
always_ff @(posedge clock) begin
    if (age == 0) watched_word <= any_address;
    if (edit) in_memory <= new_word;
end
wire [31:0] watched = {watched_word, 2'b0};

`ASSUME(memory_answers_with_its_word, wb_cyc && !wb_we && wb_ack && wb_adr == watched -> wb_dat_r == in_memory)

wire fetched = rvfi_valid && !pic_in_line && rvfi_pc_rdata == watched && !(rvfi_trap && trap_cause == 1);

`PROVE(instruction_is_the_word_in_memory, fetched && fenced -> rvfi_insn == in_memory)

logic seen;
logic [31:0] last_seen;
always_ff @(posedge clock) begin
    seen <= !reset && (seen || fetched && fenced);
    if (fetched && fenced) last_seen <= rvfi_insn;
end
`COVER(changed_word_runs_after_a_fence, seen && fetched && fenced && retires && rvfi_insn != last_seen)
