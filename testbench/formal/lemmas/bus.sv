// The bus is busy only for the one unit that waits for it.

`define DATA_CACHE(name) (core.data.cache_0.state == core.data.cache_0.State_``name)

wire bus_busy = wb_cyc || core.bus.answer_valid;
wire cache_on_bus = `DATA_CACHE(Writing) || `DATA_CACHE(Reading);

`PROVE(data_cache_is_for_a_task, !`DATA_CACHE(Idle) -> core.data.cache_0.state <= core.data.cache_0.State_Reading
       && (`PORT(Filling) || `TASK(Sweeping) && !after_reset))
`PROVE(bus_has_one_owner, bus_busy -> `TASK(Refilling) || `PORT(OnBus) || cache_on_bus)
`PROVE(only_caches_burst, wb_cyc -> (wb_cti == 0) == `PORT(OnBus))
`PROVE(burst_knows_its_end,
       wb_cyc -> wb_adr[1:0] == 0 && (wb_cti == 0 || wb_cti == ((wb_adr & LAST_WORD) == LAST_WORD ? 7 : 2)))
