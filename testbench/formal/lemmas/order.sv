// The oldest instruction in the core is the one that is due.

wire [4:0] next_slot = core.commit.next_slot_slot;

wire [31:0] resumed = restarting ? core.sequencer.next_fetch_pc & ~3 : fetch_pc;
wire resumes_line = restarting ? core.sequencer.into_line : streaming;
wire [32:0] oldest = holds || valid[0] ? {slots[0], held_pc}
    : valid[1] ? {slots[1], core.execute.out_outcome_step_pc}
    : valid[2] ? {slots[2], core.decode.out_step_pc}
    : valid[3] ? {slots[3], `DECODE(pc)}
    : {resumes_line, resumes_line ? resumed - 32'd4 : resumed};

`PROVE(oldest_is_due, holds || !active -> oldest == {due_in_line, due_pc})
`PROVE(annulment_follows_a_skip, core.execute.annul && valid[1:0] == 0 -> after_skip)
`PROVE(halted_pc_is_due, for_host || after_reset -> (core.sequencer.next_fetch_pc & ~3) == due_pc && !due_in_line)
`PROVE(commit_counts_slots, due_in_line -> next_slot == due_slot && core.csrs.mpicsend_ty == due_type)
`PROVE(held_type_is_the_receivers, working && held_sends -> (`TASK(Accessing)
       ? !held_word[12] && core.accessed_outcome_rs1[0]
       : core.accessed_value == supplied(held_word, core.accessed_outcome_rs1, core.accessed_value)))
`PROVE(held_is_no_skip, working -> !(held_word[6:0] inside {7'h2b, 7'h5b}))

wire single_write = wb_cyc && wb_we && wb_cti == 0 && !posted;
`PROVE(bus_write_is_for_the_held_store,
       single_write -> `PORT(OnBus) && !core.bus.answer_valid && wb_adr[31:2] == core.accessed_outcome_result[31:2])
`PROVE(held_store_went_to_the_bus, bus_written || single_write ->
       (`TASK(Accessing) || `TASK(Finish) || `TASK(Trap)) && core.accessed_outcome_control_store
       && core.accessed_outcome_lanes != 0
       && (bus_written -> bus_address == (core.accessed_outcome_result & ~3)))
`PROVE(held_access_has_lanes, `TASK(Accessing) -> core.accessed_outcome_lanes != 0)
`PROVE(held_type_is_a_whole_word, working && held_sends
       && is_send(held_word) && !held_word[12] && core.accessed_outcome_rs1[0] -> core.accessed_outcome_result[1:0] == 0)
