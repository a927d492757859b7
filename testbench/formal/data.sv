// Loads, and the search of the table, get what was stored last; and after `fence.i` or the host's eviction, memory has
// it. The solver chooses the word to watch, so this holds for all of them.

logic [31:2] datum_word;
always_ff @(posedge clock) if (age == 0) datum_word <= any_datum;
wire [31:0] datum = {datum_word, 2'b0};

function automatic logic is_datum(logic [31:0] address);
    return address[31:2] == datum_word;
endfunction
function automatic logic shares_line(logic [31:0] address);
    return ((address ^ datum) & -LINE_BYTES) == 0;
endfunction
// `upper` in the bytes of `lanes`, and `lower` in the others.
function automatic logic [31:0] overlay(logic [31:0] lower, logic [3:0] lanes, logic [31:0] upper);
    logic [31:0] mask = {{8{lanes[3]}}, {8{lanes[2]}}, {8{lanes[1]}}, {8{lanes[0]}}};
    return upper & mask | lower & ~mask;
endfunction

// The word in memory, and what the stores that have retired make it.
logic [31:0] in_slave, as_stored;
wire bus_stores = wb_cyc && wb_we && wb_ack && is_datum(wb_adr);
wire [31:0] next_in_slave = other_master_writes ? new_datum : overlay(in_slave, bus_stores ? wb_sel : 0, wb_dat_w);
`ASSUME(slave_answers_with_the_datum, wb_cyc && !wb_we && wb_ack && is_datum(wb_adr) -> wb_dat_r == in_slave)

// Once another master has written the word, or a write in its line has failed, it is in doubt until it is evicted.
logic is_known, host_evicts;
wire is_spoilt = other_master_writes || wb_cyc && wb_we && wb_err && shares_line(wb_adr);
wire is_released = fence_i || host_evicts && debug_ready;
wire touches_datum = retires && is_datum(rvfi_mem_addr);
always_ff @(posedge clock) begin
    in_slave <= next_in_slave;
    as_stored <= reset || is_released ? next_in_slave
        : overlay(as_stored, touches_datum ? rvfi_mem_wmask : 0, rvfi_mem_wdata);
    is_known <= reset || is_released || is_known && !is_spoilt;
    host_evicts <= !reset && halted && (host_evicts || debug_ready && debug_evict && shares_line(debug_address));
end

`PROVE(load_gets_what_was_stored,
       is_known && touches_datum -> overlay(as_stored, rvfi_mem_rmask, rvfi_mem_rdata) == as_stored)
`PROVE(search_gets_what_was_stored, is_known && `SEARCH_GETS(datum) -> core.data.delivery_word == as_stored)
`PROVE(memory_gets_what_was_stored, is_known && is_released -> in_slave == as_stored)

// A store has changed the word; and since then, the cache has written that back.
logic was_changed, was_written_back;
always_ff @(posedge clock) begin
    was_changed <= !reset && (was_changed || is_known && as_stored != in_slave);
    was_written_back <= !reset && (was_written_back || was_changed && bus_stores);
end
`COVER(word_comes_back_from_memory, is_known && was_written_back && touches_datum && rvfi_mem_rmask == 15)
`COVER(part_of_a_claimed_word_is_written_back, is_known && bus_stores && wb_sel != 15)
