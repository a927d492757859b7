// Apart from write-backs, which get no answer, the bus is busy only for the one unit that waits for it.

`define DATA_CACHE(name) (core.data.cache_0.state == core.data.cache_0.State_``name)
`define JOB(name) (core.data.cache_0.doing == core.data.cache_0.Job_``name)

wire posted = core.bus.current_posted;
wire bus_busy = wb_cyc && !posted || core.bus.answer_valid;
wire cache_on_bus = `DATA_CACHE(Working) && !`JOB(Claim) && !`JOB(Evict);
// A claim's store retires before its last words have moved.
wire claim_ends = `DATA_CACHE(Working) && `JOB(Claim) && core.data.cache_0.left < core.data.cache_0.LEFT_WHEN_CLAIMED;

`PROVE(data_cache_is_for_a_task, !`DATA_CACHE(Idle) && !claim_ends ->
       (`JOB(Evict) ? `TASK(Sweeping) && !after_reset : `PORT(Filling) && !`DATA_CACHE(Waiting)))
`PROVE(port_waits_for_its_job, `PORT(Filling) -> !`DATA_CACHE(Idle) && !`JOB(Evict)
       && (`JOB(Claim) -> `DATA_CACHE(Working) && core.data.for_commit && !core.data.completes && !claim_ends))
`PROVE(bus_has_one_owner, bus_busy -> `TASK(Refilling) && !core.fetch.icache.waiting || `PORT(OnBus) || cache_on_bus)
`PROVE(only_a_refill_waits, core.fetch.icache.waiting -> `TASK(Refilling))
`PROVE(only_caches_burst, wb_cyc && !posted -> (wb_cti == 0) == `PORT(OnBus))
`PROVE(burst_knows_its_end,
       wb_cyc -> wb_adr[1:0] == 0 && (wb_cti == 0 || wb_cti == ((wb_adr & LAST_WORD) == LAST_WORD ? 7 : 2)))
`PROVE(instruction_cache_fills_in_a_refill,
       !(after_reset && !swept(0)) -> core.fetch.icache.filling == `TASK(Refilling))
