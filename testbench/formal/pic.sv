// The slots that run for a pair are exactly the table's line for that pair, unless it has changed since the last
// `fence.i`. The solver chooses the pair and the slot to watch, so this holds for all of them. It needs order.sv.

logic [31:2] site;
logic [31:0] site_type;
logic [3:0] watched_slot;
// The pair's entry in the table, and the watched word of its line.
logic [31:4] entry;
logic [31:0] line_word, line_length, slot_word;
always_ff @(posedge clock) begin
    if (age == 0) {site, site_type, watched_slot} <= {any_site, any_type, any_slot};
    if (edit) {entry, line_word, line_length, slot_word} <= {new_entry, new_line, new_length, new_slot_word};
end
wire [31:0] line_address = line_word & ~3;

// What the search reads. data.sv proves, for any word, that this is what was stored there.
wire delivers = `SEARCH_GETS(core.data.delivery_address);
wire [31:0] address = core.data.delivery_address, word = core.data.delivery_word;
`ASSUME(entry_holds_the_line, `SEARCH_GETS({entry, 4'd8}) -> word == line_word)
`ASSUME(entry_holds_the_length, `SEARCH_GETS({entry, 4'd12}) -> word == line_length)
`ASSUME(line_holds_the_word, `SEARCH_GETS(line_address + 4 * watched_slot) -> word == slot_word)

logic after_key;
logic [31:4] key_entry;
always_ff @(posedge clock) if (delivers) {after_key, key_entry} <= {address[3:0] == 0
       && word == {site, 2'b01}, address[31:4]};
`ASSUME(pair_has_no_other_entry,
       delivers && after_key && address == {key_entry, 4'd4} && word == site_type -> key_entry == entry)

wire at_site = fenced && rvfi_valid && rvfi_pc_rdata == {site, 2'b0} && pic_type == site_type;
wire in_watched_line = at_site && pic_in_line;

`PROVE(send_enters_a_line_that_fits,
       at_site && pic_sent -> line_length <= LINE_SLOTS && line_goes_on == (line_length != 0))
`PROVE(slot_is_the_tables_word, in_watched_line && pic_slot == watched_slot -> rvfi_insn == slot_word)
`PROVE(slot_lies_in_the_line, in_watched_line -> pic_slot < line_length)
`PROVE(line_runs_to_its_end, in_watched_line && retires && !jumps -> line_goes_on == (pic_slot + 1 < line_length))

logic predicted;
always_ff @(posedge clock) if (pic_sent) predicted <= !events[7] && is_send(rvfi_insn);
`COVER(predicted_line_reaches_its_second_slot,
       in_watched_line && predicted && executes && pic_slot == 1 && watched_slot == 1)
