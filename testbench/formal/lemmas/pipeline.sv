// Only decode can hold an instruction for long, so only its state needs lemmas. Induction over a few cycles derives
// what holds in execute and memory from it.

`define DECODE(field) core.fetch.out_step_``field

// Bit 0 is commit, and bit 3 is decode.
wire [3:0] valid = {core.fetch.out_valid, core.decode.out_valid, core.execute.out_valid, core.accessed_valid};
wire [3:0] slots =
    {`DECODE(in_line), core.decode.out_step_in_line, core.execute.out_outcome_step_in_line, held_in_line};
wire flowing = !active && !restarting;
wire streaming = core.fetch.in_line;
wire [31:0] fetch_pc = core.fetch.pc;

// What fetch has noted of the word in decode.
wire [8:0] kind;
picmode_fetch_predecode again (`DECODE(word), `DECODE(in_line), kind[8], kind[7], kind[6], kind[5], kind[4], kind[3],
                               kind[2], kind[1], kind[0]);
`define KIND(field) core.fetch.out_kind_``field
`PROVE(kind_fits_the_word, valid[3] -> kind == {`KIND(jal), `KIND(returns), `KIND(reads_rs1), `KIND(reads_rs2),
       `KIND(needs_rs1), `KIND(needs_rs2), `KIND(float), `KIND(float_store), `KIND(has_halves)})

`PROVE(sequencer_works_alone, !flowing -> valid == 0 && !core.execute.annul)
`PROVE(flags_are_commits,
       core.accessed_has_task || core.accessed_data_missed || core.accessed_line_unconfirmed -> valid[0])
`PROVE(task_can_be_asked_for, core.accessed_has_task -> core.accessed_task inside {[1:core.sequencer.Task_Return]})
`PROVE(pcs_are_aligned,
       (flowing -> fetch_pc[1:0] == 0) && (valid[3] -> `DECODE(pc[1:0]) == 0) && (holds || valid[0] ->
       held_pc[1:0] == 0))
`PROVE(fetch_follows_its_guess, valid[3] -> (`DECODE(guess_branch_taken) || fetch_pc == `DECODE(pc) + 4)
       && streaming == (slots[3] ? !`DECODE(last) : `DECODE(guess_line_valid) && !`DECODE(guess_line_empty)))
`PROVE(slot_is_fetched_plainly,
       valid[3] && slots[3] -> !`DECODE(guess_branch_taken) && !`DECODE(guess_line_valid) && !core.fetch.out_missed)
`PROVE(annulment_awaits_a_slot,
       core.execute.annul && !core.discard && !(valid[1] && core.execute.out_task != core.sequencer.Task_None) ->
       (valid[2] ? slots[2] : valid[3] ? slots[3] : streaming))
`PROVE(decode_expects_annulment,
       (valid[2] ? core.decode.out_control_skip && !core.decode.out_step_last : core.execute.annul) ->
       core.decode.guarded)
`PROVE(slot_asks_for_little, core.accessed_has_task && held_in_line ->
       core.accessed_task == core.sequencer.Task_Raise || core.accessed_task == core.sequencer.Task_Calculate)
`PROVE(only_a_slot_is_annulled, valid[0] && core.accessed_outcome_annulled -> held_in_line)
`PROVE(fence_retires_after_its_sweep, fence_i -> `TASK(Finish))
