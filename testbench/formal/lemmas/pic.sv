// An entry of the PIC cache that is tagged with the watched pair starts its line. The cache has 16 sets of two ways, and
// an entry's number is its set and then its way.

`define CACHE core.lines.cache_0
`define ENTRY(ram, e) ((e) % 2 ? `CACHE.ways_1.ram.words[(e) / 2] : `CACHE.ways_0.ram.words[(e) / 2])

// A tag holds only those bits of a PC that differ within RAM, and nothing else can be fetched.
localparam logic [27:0] PC_BITS = 28'(RAM_BYTES / 4 - 1);

// A slot is written in the cycle after it has come.
wire [4:0] written = filled - `CACHE.write_writes;

wire [31:0] is_valid, has_pair, has_line, has_part, has_notes, cleared;
wire [33:0] tags[32];
wire [35:0] words[32], sites[32];
for (genvar e = 0; e < 32; e++) begin : entries
    assign {tags[e], words[e], sites[e]} = {`ENTRY(tags, e), `ENTRY(words, e), `ENTRY(sites, e)};
    wire [11:0] right, in_line, in_part;
    for (genvar s = 0; s < 12; s++) begin : slots
        wire [35:0] about = sites[(e + 2 * s) % 32];
        assign right[s] = about[35] == (line_length[3:0] == 4'(s + 1)) && about[32:28] == s
            && (watched_slot == s -> words[(e + 2 * s) % 32][31:0] == slot_word);
        assign in_line[s] = s < line_length[3:0];
        assign in_part[s] = s < written;
    end
    wire [8:0] notes;
    `PREDECODE(again, words[e][31:0], notes)
    assign has_notes[e] = notes[8:3] == {sites[e][34:33], words[e][35:32]};
    assign is_valid[e] = tags[e][32];
    assign has_pair[e] = is_valid[e] && in_ram({site, 2'b0}) && ((sites[e][27:0] ^ site[29:2]) & PC_BITS) == 0
        && tags[e][31:0] == site_type;
    assign has_line[e] = line_length <= LINE_SLOTS && tags[e][33] == (line_length == 0) && &(right | ~in_line);
    assign has_part[e] = &(right | ~in_part);
    assign cleared[e] = swept(e / 2);
end

`PROVE(sweep_clears_the_tags, (is_valid & cleared) == 0)
`PROVE(fence_has_cleared_the_tags, `TASK(Finish) && is_fence_i(held_word) -> is_valid == 0)
// A sweep cuts the lines that wrap round, before it reaches their tags.
`PROVE(cache_holds_the_line, fenced && !(sweeps && !for_host) -> (has_pair & ~has_line) == 0)
`PROVE(slots_have_their_notes, &(has_notes | (after_reset ? ~cleared : 0)))

// Only RAM is fetched from.
for (genvar row = 0; row < 2; row++) begin : instruction_tags
    wire [31:0] tag = core.fetch.icache.array.ways_0.tags.words[row];
    `PROVE(cached_line_is_in_ram, tag[0] && !(after_reset && !swept(row)) -> in_ram(tag))
end
`PROVE(refill_is_in_ram, `TASK(Refilling) -> in_ram(held_pc) && (wb_cyc && !posted -> in_ram(wb_adr))
       && (core.bus.answer_valid -> in_ram(core.bus.answer_address)))
`PROVE(fetch_hits_in_ram, flowing && core.fetch.icache.hit -> in_ram(fetch_pc))
`PROVE(decode_is_in_ram, valid[3] && !slots[3] && !core.fetch.out_missed -> in_ram(`DECODE(pc)))
`PROVE(held_is_in_ram, holds && !`TASK(Trap) && !held_in_line -> in_ram(held_pc))
`PROVE(line_is_in_ram, due_in_line -> in_ram(due_pc))

// Commit and fetch.
wire [4:0] next_entry = core.commit.next_slot_entry[4:0];
wire due_in_watched_line = fenced && due_in_line && due_pc == {site, 2'b0} && due_type == site_type;
`PROVE(commit_is_in_the_pairs_line, due_in_watched_line ->
       (has_pair[5'(next_entry - 2 * due_slot)] || `CACHE.write_seals) && due_slot < line_length)
`PROVE(commit_holds_the_slot, due_in_watched_line && (holds || core.accessed_valid) ->
       `HELD(step_last) == (due_slot + 1 == line_length) && (due_slot == watched_slot -> held_word == slot_word))

wire [4:0] shown = {`CACHE.shown_set[3:0], `CACHE.shown_way[0]}, in_decode = shown - 2;
`define READ(ram) (shown[0] ? `CACHE.ways_1.ram.word : `CACHE.ways_0.ram.word)
wire guesses_line = valid[3] && !slots[3] && `DECODE(guess_line_valid);

`PROVE(way_is_one_of_two, flowing -> !`CACHE.shown_way[1])
`PROVE(fetch_shows_its_entry,
       flowing && (streaming || guesses_line) -> {`READ(words), `READ(sites)} == {words[shown], sites[shown]})
// A new line gets its tag as fetch restarts in it, and only a guess needs that.
`PROVE(guess_shows_its_tag, flowing && guesses_line -> `READ(tags) == tags[shown])
`PROVE(decode_holds_its_slot,
       valid[3] && slots[3] -> {`DECODE(last), `DECODE(word)} == {sites[in_decode][35], words[in_decode][31:0]})
`PROVE(fetch_starts_the_guessed_line, guesses_line -> shown == `DECODE(guess_line_entry[4:0]))
`PROVE(fetch_is_ahead_by_the_slots_in_flight, flowing && (streaming || valid[3]) && (valid & ~slots) == 0 ->
       shown == 5'(next_entry + 2 * $countones(valid)))
`PROVE(fetch_is_in_the_line_guessed_for_commit, (streaming || valid[3]) && (valid & ~slots) == 1 ->
       shown == 5'(`HELD(step_guess_line_entry[4:0]) + 2 * $countones(valid[3:1])))

// The search.
wire seeks_pair = fenced && held_pc == {site, 2'b0} && core.commit.retiring_ty == site_type;
wire copies = `SEARCH(Body) && !`FINDER.empty && !`FINDER.too_long;
wire refills = held_sends && !`SEARCH(Decide) && !`FINDER.evicts && !`CACHE.write_evicts;
wire [4:0] home = {`CACHE.home[3:0], `CACHE.chosen[0]}, cursor = {`CACHE.cursor[3:0], `CACHE.chosen[0]};

wire [31:0] is_cut;
for (genvar e = 0; e < 32; e++) begin : cuts
    wire [4:0] offset = cursor - 5'(e);
    assign is_cut[e] = !offset[0] && offset != 0 && 32'(offset[4:1]) < line_length;
end
`PROVE(tag_comes_after_the_search, `CACHE.write_seals -> `SEARCH(Idle))
`PROVE(refill_follows_its_slots, refills -> !`CACHE.chosen[1] && cursor == 5'(home + 2 * written))
`PROVE(refill_cuts_no_valid_line, fenced && refills -> (has_pair & is_cut) == 0)
`PROVE(first_slot_has_the_site,
       copies && written != 0 -> !is_valid[home] && sites[home][27:0] == (held_pc[29:2] & PC_BITS))
`PROVE(copy_stays_in_a_line, copies -> core.data.remaining != 0 && filled + core.data.remaining <= LINE_SLOTS)
`PROVE(key_has_matched, seeks_pair && `SEARCH(Type) && `FINDER.same_pair -> after_key && key_entry == reading[31:4])
`PROVE(pair_has_matched,
       seeks_pair && (`SEARCH(Line) || `SEARCH(Length)) && `FINDER.same_pair -> reading[31:4] == entry)
`PROVE(line_is_known, seeks_pair && `SEARCH(Length) && `FINDER.same_pair -> `FINDER.line == line_address)
`PROVE(copy_is_right_so_far, seeks_pair && copies ->
       line_length <= LINE_SLOTS && filled < line_length && core.data.remaining == line_length - filled
       && reading == line_address + 4 * filled && has_part[home])
