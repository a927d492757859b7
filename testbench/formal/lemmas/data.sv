// Each byte of the watched word is in one place: a way of the data cache, else the write buffer, else the bus, else
// memory. These lemmas suit any size of cache and of line, and look only at the watched word's set.

`define CACHE_OF_DATA core.data.cache_0
`define BUFFER core.data.cache_0.buffer
localparam int LINE_WORDS = LINE_BYTES / 4, INDEX_BITS = $clog2(LINE_WORDS);
localparam int WAY_BITS = $clog2(DATA_BYTES / DATA_WAYS), SET_BITS = WAY_BITS - INDEX_BITS - 2;
typedef logic [INDEX_BITS - 1:0] index_t;

function automatic index_t index_of(logic [31:0] address);
    return address[2 +: INDEX_BITS];
endfunction
function automatic logic shares_set(logic [31:0] address);
    return address[INDEX_BITS + 2 +: SET_BITS] == datum[INDEX_BITS + 2 +: SET_BITS];
endfunction
wire [SET_BITS - 1:0] datum_set = datum[INDEX_BITS + 2 +: SET_BITS];
wire index_t datum_index = index_of(datum);

// The set.
wire [DATA_WAYS - 1:0][31:0] set_tags;
wire [DATA_WAYS - 1:0][35:0] set_words;
`define READ_WAY(n) if (n < DATA_WAYS) begin \
    assign set_tags[n] = `CACHE_OF_DATA.array.ways_``n.tags.words[datum_set]; \
    assign set_words[n] = `CACHE_OF_DATA.array.ways_``n.words.words[datum[WAY_BITS - 1:2]]; \
end
`READ_WAY(0) `READ_WAY(1) `READ_WAY(2) `READ_WAY(3)
wire [3:0] set_dirt = `CACHE_OF_DATA.dirty.words[datum_set];

function automatic logic [3:0] ways_with(logic [31:0] address, logic valid);
    logic [3:0] ways = 0;
    for (int n = 0; n < DATA_WAYS; n++) ways[n] = set_tags[n][0] == valid && (set_tags[n] ^ address) >> WAY_BITS == 0;
    return ways;
endfunction
// A way's word, and the bytes of it that are present.
function automatic logic [35:0] content(logic [3:0] ways);
    logic [35:0] it = 0;
    for (int n = 0; n < DATA_WAYS; n++) if (ways[n]) it = set_words[n];
    return {it[34:27], it[25:18], it[16:9], it[7:0], it[35], it[26], it[17], it[8]};
endfunction
wire [3:0] tagged_ways = ways_with(datum, 1);

// The job.
wire [31:0] job_line = `CACHE_OF_DATA.line, old_line = `CACHE_OF_DATA.victim_line;
wire [3:0] job_way = 1 << `CACHE_OF_DATA.victim, words_to_move = `CACHE_OF_DATA.left;
wire moving = `CACHE_OF_DATA.moving, first_move = `CACHE_OF_DATA.first, old_is_dirty = `CACHE_OF_DATA.victim_dirty;
wire index_t moved_index = `CACHE_OF_DATA.index[INDEX_BITS - 1:0];
wire is_fill = !`JOB(Claim) && !`JOB(Complete) && !`JOB(Evict);
wire in_set = !`DATA_CACHE(Idle) && shares_set(job_line), under_way = `DATA_CACHE(Working) && !first_move;
wire brings_datum = `DATA_CACHE(Working) && !`JOB(Evict) && shares_line(job_line);

wire [LINE_WORDS - 1:0] unmoved;
for (genvar i = 0; i < LINE_WORDS; i++) begin : line_words
    assign unmoved[i] = moving && 4'(index_t'(i - moved_index)) <= words_to_move;
end
wire [31:0] next_arrival = core.bus.answer_valid ? core.bus.answer_address : wb_adr;
wire has_arrived = cache_on_bus && brings_datum && index_of(next_arrival) > datum_index;

// Where the word is. The tag of a line that is being replaced counts for nothing.
wire [3:0] holders = tagged_ways & ~(in_set && under_way && (is_fill || `JOB(Evict)) ? job_way : 0);
wire is_old = !first_move && old_is_dirty && shares_line(old_line);
wire leaves = is_old && moving;
wire is_outbound = is_old && (`BUFFER.waiting != 0 || wb_cyc && posted);
wire is_gone = tagged_ways == 0 && !leaves && !is_outbound;
wire is_unwritten = brings_datum && `JOB(Claim) && unmoved[datum_index];
wire [35:0] in_cache = leaves && unmoved[datum_index] ? content(job_way) : is_unwritten ? 0 : content(holders);

wire [31:0] buffered = `BUFFER.data.words[datum_index];
wire [3:0] buffered_lanes = `BUFFER.lanes.words[datum_index];
wire is_on_bus = wb_cyc && posted && shares_line(wb_adr)
    && (is_datum(wb_adr) || wb_cti != 0 && index_of(wb_adr) < datum_index);
wire [31:0] after_bus = overlay(in_slave, is_on_bus ? wb_sel : 0, is_datum(wb_adr) ? wb_dat_w : buffered);
wire [31:0] below_cache = overlay(after_bus, is_old && `BUFFER.waiting[4'(datum_index)] ? buffered_lanes : 0, buffered);

// A store that claims its line, or lies outside RAM, takes effect before it retires.
wire held_stores = core.commit.store_lanes != 0;
wire is_early = `TASK(Finish) ? core.data.refilled && (core.data.uncached || claim_ends) : `TASK(Accessing)
    && (under_way && `JOB(Claim) || `PORT(OnBus) && core.bus.answer_valid || `PORT(Stream) && core.data.answered);
wire [31:0] as_due =
    overlay(as_stored, is_early && is_datum(`HELD(address)) ? core.commit.store_lanes : 0, core.commit.store_data);

wire is_set_up = !after_reset || swept(14'(datum_set));
`PROVE(datum_is_in_its_place,
       is_known -> (after_reset ? below_cache : overlay(below_cache, in_cache[3:0], in_cache[35:4])) == as_due)
`PROVE(clean_line_is_whole_and_in_memory, !after_reset && (holders & ~set_dirt) != 0 ->
       in_cache[3:0] == 15 && (is_known -> below_cache == as_due))
`PROVE(line_has_one_place, is_set_up -> $onehot0(tagged_ways) && (holders != 0 -> !leaves && !is_outbound))
`PROVE(dirty_line_is_valid, is_set_up -> (ways_with(datum, 0) & set_dirt) == 0)
`PROVE(only_ram_is_cached, is_set_up && !in_ram(datum) -> is_gone)

// Jobs.
`PROVE(job_is_well_formed, !`DATA_CACHE(Idle) -> job_line % LINE_BYTES == 0 && `CACHE_OF_DATA.victim < DATA_WAYS
       && (`DATA_CACHE(Waiting) -> `JOB(Evict)) && (`DATA_CACHE(Flushing) -> !`JOB(Claim)))
`PROVE(job_is_the_ports, `PORT(Filling) -> job_line == (reading & -LINE_BYTES) && in_ram(reading) && !core.data.uncached
       && `JOB(Complete) == core.data.completes && (`JOB(Claim) -> held_stores))
`PROVE(move_begins_with_the_job, first_move == (moving && words_to_move == LINE_WORDS - 1)
       && (first_move -> `DATA_CACHE(Working)))
`PROVE(move_goes_round_the_line, moving -> words_to_move < LINE_WORDS && `CACHE_OF_DATA.index < LINE_WORDS
       && (!claim_ends -> index_t'(moved_index + words_to_move + 1) == (`JOB(Claim) ? index_of(reading) : 0)))
`PROVE(old_line_is_the_jobs, moving && !first_move ->
       old_line % LINE_BYTES == 0 && shares_set(old_line) == in_set && (`JOB(Complete) -> !old_is_dirty))
`PROVE(new_line_is_new, brings_datum && !`JOB(Complete) ->
       !is_old && tagged_ways == (`JOB(Claim) && !first_move ? job_way : 0))
`PROVE(claim_has_its_way, in_set && under_way && `JOB(Claim) -> (ways_with(job_line, 1) & set_dirt & job_way) != 0)
wire [3:0] since_claimed = `CACHE_OF_DATA.LEFT_WHEN_CLAIMED - words_to_move;
`PROVE(claim_ends_before_the_next_lookup, claim_ends -> (since_claimed == 1 ? `TASK(Finish) && core.data.refilled
       : !active && valid[2:0] == 0 && restarting == (since_claimed == 2) && (valid[3] -> since_claimed == 4)))
`PROVE(completion_has_its_way, in_set && `JOB(Complete) -> (ways_with(job_line, 1) & job_way) != 0)
`PROVE(failed_fill_has_no_line, in_set && `DATA_CACHE(Flushing) && is_fill -> (tagged_ways & job_way) == 0)
`PROVE(fetch_of_a_line_reads_it, cache_on_bus -> bus_busy && (next_arrival & -LINE_BYTES) == job_line
       && (wb_cyc -> !wb_we) && (moving -> index_of(next_arrival) + core.bus.answer_valid <= 5'(moved_index)))
`PROVE(completion_writes_nothing_back, cache_on_bus && `JOB(Complete) -> `BUFFER.waiting == 0 && !`BUFFER.holes)
`PROVE(completion_knows_the_holes, brings_datum && `JOB(Complete) && !unmoved[datum_index] && !has_arrived ->
       buffered_lanes == in_cache[3:0])
wire [35:0] in_job_way = content(job_way);
`PROVE(fill_has_brought_the_word, has_arrived && is_fill -> in_job_way[3:0] == 15 && (is_known ->
       in_job_way[35:4] == as_stored
       && (core.data.for_commit && is_datum(reading) -> core.data.answer_word == as_stored)))

// The write buffer.
wire [15:0] waiting = `BUFFER.waiting;
`PROVE(buffer_has_moved_words, waiting >> LINE_WORDS == 0 && (waiting & 16'(unmoved)) == 0
       && (waiting != 0 -> old_is_dirty && !first_move && old_line % LINE_BYTES == 0))
`PROVE(buffer_knows_its_holes, waiting[4'(datum_index)] && !`BUFFER.holes -> buffered_lanes == 15)
`PROVE(burst_has_the_buffer, `BUFFER.bursting -> waiting == 0 && !moving && (wb_cyc -> posted && wb_cti != 0))
`PROVE(write_back_is_the_old_lines, wb_cyc && posted ->
       !first_move && old_is_dirty && (wb_adr & -LINE_BYTES) == old_line
       && (wb_cti != 0 -> `BUFFER.bursting && wb_sel == 15 && index_t'(`BUFFER.cursor - 1) == index_of(wb_adr)))

// Sweeps.
wire [13:0] sweep_row = core.sequencer.row;
wire sweeps_set = `TASK(Sweeping) && core.sequencer.evicts && sweep_row[SET_BITS - 1:0] == datum_set;
`PROVE(reset_leaves_nothing_to_write, after_reset -> waiting == 0 && !wb_cyc && (is_set_up -> tagged_ways == 0))
`PROVE(eviction_is_the_sweeps, !`DATA_CACHE(Idle) && `JOB(Evict) -> core.sequencer.evicts && in_set == sweeps_set)
`PROVE(eviction_takes_the_ways_in_turn,
       in_set && `JOB(Evict) -> (tagged_ways & (`DATA_CACHE(Flushing) ? 15 : job_way - 1)) == 0)
`PROVE(fence_has_evicted_the_line,
       sweeps && !for_host && sweep_row > 14'(datum_set) || `TASK(Finish) && is_fence_i(held_word) -> is_gone)
`PROVE(host_has_evicted_the_line,
       host_evicts && for_host -> is_gone || sweeps && sweep_row[SET_BITS - 1:0] == datum_set)

// The port, and the instruction that the sequencer holds.
wire looking = core.data.looking, answered = core.data.answered;
wire [3:0] answered_way = 1 << core.data.refilled_way;
`PROVE(lookups_run_ahead, `PORT(Stream) && (looking || !answered) ->
       core.data.next_lookup == reading + 4 * (2'(looking) + 2'(answered))
       && (looking -> `CACHE_OF_DATA.looked_up == core.data.next_lookup - 4))
`PROVE(miss_knows_the_set, `PORT(Miss) && shares_set(reading) ->
       (core.data.completes ? (ways_with(reading, 1) & answered_way) != 0 : !shares_line(reading) || tagged_ways == 0))
`PROVE(bus_is_for_what_ram_lacks, `PORT(OnBus) -> !in_ram(reading) && core.data.uncached && bus_busy
       && next_arrival[31:2] == reading[31:2] && (wb_cyc -> !core.bus.answer_valid
       && wb_we == (core.data.for_commit && held_stores) && (wb_we -> wb_dat_w == core.commit.store_data)
       && wb_sel == (core.data.for_commit ? `HELD(lanes) : 15)))
`PROVE(held_store_has_missed, `TASK(Accessing) && held_stores ->
       !core.data.completes && (`PORT(Stream) -> answered && !looking && core.data.uncached))

wire [1:0] held_offset = `HELD(address[1:0]);
wire [31:0] held_load = `HELD(control_check_steps) ? core.accessed_word : core.accessed_value << {held_offset, 3'b0};
`PROVE(held_access_is_well_formed, working && (`HELD(control_load) || `HELD(control_store)) ->
       (`TASK(Accessing) || `TASK(Dispatching) || `TASK(Finish)) && !(`HELD(control_load) && `HELD(control_store))
       && `HELD(lanes) != 0 && (`HELD(lanes) == 4'(1 << held_offset)
       || {`HELD(lanes), held_offset} inside {{4'd15, 2'd0}, {4'd3, 2'd0}, {4'd12, 2'd2}}))
`PROVE(held_store_needs_no_search, held_sends -> !held_stores)
`PROVE(held_load_has_its_word,
       is_known && working && !`TASK(Accessing) && `HELD(control_load) && is_datum(`HELD(address)) ->
       overlay(as_stored, `HELD(lanes), held_load) == as_stored)
