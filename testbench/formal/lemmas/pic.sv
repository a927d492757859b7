// An entry of the PIC cache that is tagged with the watched pair holds its line. The cache has two sets of two ways.

`define CACHE core.lines.cache_0

wire [3:0] is_valid, has_pair, is_empty, has_line, has_part;
for (genvar e = 0; e < 4; e++) begin : entries
    wire [31:0] pc = e % 2 ? `CACHE.ways_1.pcs.words[e / 2] : `CACHE.ways_0.pcs.words[e / 2];
    wire [31:0] ty = e % 2 ? `CACHE.ways_1.types.words[e / 2] : `CACHE.ways_0.types.words[e / 2];
    wire [15:0] right, in_line, in_part;
    for (genvar s = 0; s < 16; s++) begin : slots
        wire [32:0] slot = `CACHE.slots.words[16 * e + s];
        assign right[s] = slot[32] == (line_length[3:0] == 4'(s + 1)) && (watched_slot == s -> slot[31:0] == slot_word);
        assign in_line[s] = s < line_length[3:0];
        assign in_part[s] = s < filled;
    end
    assign is_valid[e] = pc[0];
    assign has_pair[e] = pc[0] && pc[31:2] == site && ty == site_type;
    assign is_empty[e] = pc[1];
    assign has_line[e] = line_length <= LINE_SLOTS && pc[1] == (line_length == 0) && &(right | ~in_line);
    assign has_part[e] = &(right | ~in_part);
end

wire [3:0] cleared = {{2{swept(1)}}, {2{swept(0)}}};
`PROVE(sweep_clears_the_tags, (is_valid & cleared) == 0)
`PROVE(fence_has_cleared_the_tags, `TASK(Finish) && is_fence_i(held_word) -> is_valid == 0)
`PROVE(cache_holds_the_line, fenced && !after_reset -> (has_pair & ~has_line) == 0)

// Commit and fetch.
wire [1:0] next_entry = core.commit.next_slot_entry[1:0];
wire due_in_watched_line = fenced && due_in_line && due_pc == {site, 2'b0} && due_type == site_type;
`PROVE(commit_is_in_the_pairs_entry, due_in_watched_line -> has_pair[next_entry] && due_slot < line_length)
`PROVE(commit_holds_the_slot, due_in_watched_line && (holds || core.accessed_valid) ->
       core.accessed_outcome_step_last == (due_slot + 1 == line_length) && (due_slot == watched_slot ->
       held_word == slot_word))

wire [1:0] fetch_entry = core.fetch.position_entry[1:0];
wire [4:0] fetch_slot = core.fetch.position_slot;
wire [3:0] decode_slot = 4'(fetch_slot - 1);

`PROVE(fetch_shows_its_slot,
       flowing && streaming -> `CACHE.slots.word == `CACHE.slots.words[{fetch_entry, fetch_slot[3:0]}])
`PROVE(decode_holds_its_slot,
       valid[3] && slots[3] -> {`DECODE(last), `DECODE(word)} == `CACHE.slots.words[{fetch_entry, decode_slot}])
`PROVE(fetch_starts_the_guessed_line,
       valid[3] && !slots[3] && streaming -> fetch_entry == `DECODE(guess_line_entry[1:0]) && fetch_slot == 0)
`PROVE(fetch_is_ahead_by_the_slots_in_flight, flowing && (streaming || valid[3]) && (valid & ~slots) == 0 ->
       fetch_entry == next_entry && fetch_slot == 5'(next_slot + $countones(valid)))
`PROVE(fetch_is_in_the_line_guessed_for_commit, (streaming || valid[3]) && (valid & ~slots) == 1 ->
       fetch_entry == core.accessed_outcome_step_guess_line_entry[1:0] && fetch_slot == $countones(valid[3:1]))

// The search.
wire seeks_pair = fenced && held_pc == {site, 2'b0} && core.accessed_value == site_type;
wire copies = `SEARCH(Body) && !`FINDER.empty && !`FINDER.too_long;

`PROVE(copy_stays_in_its_entry, copies -> core.data.remaining != 0 && filled + core.data.remaining <= LINE_SLOTS)
`PROVE(key_has_matched, seeks_pair && `SEARCH(Type) && `FINDER.same_pair -> after_key && key_entry == reading[31:4])
`PROVE(pair_has_matched,
       seeks_pair && (`SEARCH(Line) || `SEARCH(Length)) && `FINDER.same_pair -> reading[31:4] == entry)
`PROVE(line_is_known, seeks_pair && `SEARCH(Length) && `FINDER.same_pair -> `FINDER.line == line_address)
`PROVE(copy_is_right_so_far, seeks_pair && copies ->
       line_length <= LINE_SLOTS && filled < line_length && core.data.remaining == line_length - filled
       && reading == line_address + 4 * filled && has_part[`CACHE.chosen[1:0]])
