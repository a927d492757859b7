// Wherever the core keeps the watched word under a valid tag, it is right. The cache has two lines of four words.

`define WAY core.fetch.icache.array.ways_0

// Each byte is stored with a ninth bit.
wire [35:0] stored = `WAY.words.words[watched[4:2]];
wire [31:0] tag = `WAY.tags.words[watched[4]], cached = {stored[34:27], stored[25:18], stored[16:9], stored[7:0]};

`PROVE(sweep_clears_the_tag, swept(watched[4]) -> !tag[0])
`PROVE(fence_has_cleared_the_tag, `TASK(Finish) && is_fence_i(held_word) -> !tag[0])
`PROVE(cache_holds_the_word, fenced && !after_reset && tag[0] && tag[31:5] == watched[31:5] -> cached == in_memory)
`PROVE(fetch_holds_the_word, fenced && flowing && fetch_pc == watched && core.fetch.icache.hit ->
       core.fetch.icache.word == in_memory)
`PROVE(decode_holds_the_word, fenced && valid[3] && !slots[3] && !core.fetch.out_missed && `DECODE(pc) == watched ->
       `DECODE(word) == in_memory)
`PROVE(commit_holds_the_word, fenced && working && !held_in_line && held_pc == watched -> held_word == in_memory)

// A refill has written the words before the one that it waits for or has just got.
wire [31:0] arriving = core.bus.answer_valid ? core.bus.answer_address : wb_adr;
`PROVE(refill_reads, `TASK(Refilling) && !core.fetch.icache.waiting -> bus_busy && !(wb_cyc && wb_we))
`PROVE(refill_has_written_the_word,
       fenced && `TASK(Refilling) && bus_busy && arriving[31:4] == watched[31:4] && arriving[3:2] > watched[3:2] ->
       cached == in_memory)
`PROVE(refill_has_a_way, `TASK(Refilling) -> core.fetch.icache.victim == 0)
