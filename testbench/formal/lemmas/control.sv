// Which units can be at work together, and what the sequencer knows of the instruction that it holds.

`define TASK(name) (core.sequencer.state == core.sequencer.Task_``name)
`define SEARCH(name) (core.lines.search_0.state == core.lines.search_0.State_``name)
`define HELD(field) core.accessed_outcome_``field
`define PORT(name) (core.data.state == core.data.State_``name)

wire active = core.sequencer.active, for_host = core.sequencer.for_host, after_reset = core.sequencer.after_reset;
wire sweeps = `TASK(Sweep) || `TASK(Sweeping);
wire restarting = core.sequencer.next_fetch_valid;
// The sweep has cleared this row of the caches.
function automatic logic swept(logic [13:0] row);
    return sweeps && !for_host && (row < core.sequencer.row || row == core.sequencer.row && `TASK(Sweeping));
endfunction

// The sequencer holds the instruction in commit; and that instruction was fetched, and may yet retire.
wire holds = active && !for_host && !after_reset;
wire working = holds && !`TASK(Refilling) && !`TASK(Trap);
wire [31:0] held_pc = core.accessed_outcome_step_pc, held_word = core.accessed_outcome_step_word;
wire held_in_line = core.accessed_outcome_step_in_line;
wire held_half = core.accessed_outcome_control_first_half;
wire held_may_send = `HELD(control_may_send);
// It is known to be a send.
wire held_sends = !`SEARCH(Idle) && !`SEARCH(Compare);

`PROVE(task_is_known,
       `TASK(None) || core.sequencer.state inside {[core.sequencer.Task_Halted:core.sequencer.Task_Finish]})
`PROVE(search_is_for_a_send, !`SEARCH(Idle) == (`TASK(Dispatching) && !core.sequencer.has_type))
`PROVE(port_is_for_a_task,
       !`PORT(Idle) -> (core.data.for_commit ? `TASK(Accessing) : !`SEARCH(Idle))
       && core.data.state <= core.data.State_OnBus)
`PROVE(access_is_one_word, `TASK(Accessing) && !core.data.failed ->
       core.data.for_commit && core.data.remaining == 1 && core.data.next_word == `HELD(address))

`PROVE(cause_fits_the_task,
       (`TASK(Refilling) -> core.sequencer.cause == 1 && !held_in_line)
       && (`TASK(Dispatching) -> core.sequencer.cause == 5)
       && (`TASK(Accessing) -> core.sequencer.cause == (core.accessed_outcome_control_store ? 7 : 5)))
`PROVE(held_goes_straight_on, working -> !is_jump(held_word) && !`HELD(control_jump) && !`HELD(annulled)
       && (!held_in_line && (!`HELD(control_branch) || held_sends) -> `HELD(next_pc) == held_pc + (held_half ? 0 : 4))
       && (held_half -> !held_in_line && !held_may_send && !is_leave(held_word) && (`TASK(Accessing) || `TASK(Finish))))
`PROVE(held_control_fits_the_word, working ->
       `HELD(control_send) == (is_send(held_word) || is_sendi(held_word))
       && held_may_send == (`HELD(control_send) || is_check(held_word))
       && `HELD(control_branch) == is_tagged_branch(held_word)
       && `HELD(control_check_expects) == is_sendi(held_word) && `HELD(control_check_index) == is_index(held_word)
       && `HELD(control_check_leaves) == is_leave(held_word)
       && `HELD(control_check_steps) == (is_index(held_word) || is_enter(held_word) || is_leave(held_word))
       && (`HELD(failed) -> is_check(held_word) && !is_index(held_word))
       && (held_may_send -> `HELD(control_reads_rs1) && !`HELD(control_float_store))
       && (held_in_line -> !is_leave(held_word) && (held_may_send -> is_index(held_word) || is_swb(held_word))))
`PROVE(held_send_has_failed, held_sends -> !held_in_line && !`HELD(control_check_leaves) && (
       `HELD(control_check_expects) ? core.accessed_value != 32'(held_word[31:20])
       : `HELD(control_check_index) ? !is_within(`HELD(rs2), core.accessed_word) : `HELD(control_send) || `HELD(failed)))
`PROVE(held_send_is_dispatched, working && (held_may_send || is_leave(held_word)) -> `TASK(Dispatching)
       || !`HELD(failed) && !is_tagged(held_word) && !is_tagged_branch(held_word)
          && (`TASK(Accessing) || `TASK(Finish) && !`HELD(control_send) && !is_index(held_word)))
`PROVE(held_send_stores_nothing, working && (`HELD(control_send) || is_index(held_word)) -> !`HELD(control_store))
`PROVE(held_is_not_the_fpus, working -> !`HELD(control_float))
`PROVE(held_slot_is_no_system_instruction, `TASK(ReadCsr) || `TASK(WriteCsr) || `TASK(Returning) -> !held_in_line)
`PROVE(held_fence_is_swept, working -> (`TASK(Finish) || sweeps == is_fence_i(held_word)) && !(sweeps && held_in_line))

`define FINDER core.lines.search_0
wire [4:0] filled = `FINDER.slot;
wire [31:0] reading = core.data.next_word;
wire [2:0] words_left = `SEARCH(Type) ? 3 : `SEARCH(Line) ? 2 : `SEARCH(Length) ? 1 : 4;
`PROVE(search_reads_an_entry, !`SEARCH(Idle) && !`SEARCH(Body) && !`SEARCH(Seal) ->
       core.data.remaining == words_left && reading[3:0] == 4'(16 - 4 * words_left) && filled == 0)
