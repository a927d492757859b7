// The oldest instruction in the core is the one that is due.

wire [4:0] next_slot = core.commit.next_slot_slot;

wire [31:0] resumed = restarting ? core.sequencer.next_fetch_pc & ~3 : fetch_pc;
wire resumes_line = restarting ? core.sequencer.into_line : streaming;
wire [32:0] oldest = holds || valid[0] ? {slots[0], held_pc}
    : valid[1] ? {slots[1], core.execute.out_outcome_step_pc}
    : valid[2] ? {slots[2], core.decode.out_step_pc}
    : valid[3] ? {slots[3], `DECODE(pc)}
    : {resumes_line, !resumes_line ? resumed : restarting ? held_pc : `DECODE(pc)};

`PROVE(oldest_is_due, holds || !active -> oldest == {due_in_line, due_pc})
`PROVE(annulment_follows_a_skip, core.execute.annul && valid[1:0] == 0 -> after_skip)
`PROVE(halted_pc_is_due, for_host || after_reset -> (core.sequencer.next_fetch_pc & ~3) == due_pc && !due_in_line)
`PROVE(commit_counts_slots, due_in_line -> next_slot == due_slot && core.csrs.mpicsend_ty == due_type)
`PROVE(line_ends_past_its_send, due_in_line -> due_end[1:0] == 0 && due_end - due_pc - 4 < 128)
`PROVE(held_slot_knows_the_end, working && held_in_line -> `HELD(next_pc) == due_end)
`PROVE(fetch_waits_at_the_end,
       !active && due_in_line && (resumes_line || valid[3]) && (valid & ~slots) == 0 -> resumed == due_end)
wire [31:0] line_end = pic_sent ? after_lines(held_word, held_pc) : due_end;
wire line_is_next = valid[0] && !slots[0] ? pic_sent : due_in_line;
`PROVE(fetch_waits_behind_the_send,
       pic_sent && (streaming || valid[3]) && (valid & ~slots) == 1 -> fetch_pc == line_end)
`PROVE(slot_in_execute_knows_the_end,
       line_is_next && valid[2] && slots[2] && (slots[1] || !valid[1]) -> core.decode.out_following == line_end)
`PROVE(slot_in_memory_knows_the_end, line_is_next && valid[1] && slots[1] && !core.execute.out_outcome_taken ->
       core.execute.out_outcome_next_pc == line_end)
`PROVE(held_type_is_the_receivers, working && `HELD(control_send) -> (`TASK(Accessing)
       ? !held_word[12] && `HELD(rs1[0]) : core.accessed_value == supplied(held_word, `HELD(rs1), core.accessed_value)))
`PROVE(held_is_no_skip, working -> !is_skip(held_word))

wire single_write = wb_cyc && wb_we && wb_cti == 0 && !posted;
`PROVE(bus_write_is_for_the_held_store,
       single_write -> `PORT(OnBus) && !core.bus.answer_valid && wb_adr[31:2] == core.accessed_outcome_address[31:2])
`PROVE(held_store_went_to_the_bus, bus_written || single_write ->
       (`TASK(Accessing) || `TASK(Finish) || `TASK(Trap)) && core.accessed_outcome_control_store
       && core.accessed_outcome_lanes != 0
       && (bus_written -> bus_address == (core.accessed_outcome_address & ~3)))
`PROVE(held_access_has_lanes, `TASK(Accessing) -> core.accessed_outcome_lanes != 0)
`PROVE(held_type_is_a_whole_word, working && `HELD(control_send) && !held_word[12] && `HELD(rs1[0]) ->
       `HELD(address[1:0]) == 0)
