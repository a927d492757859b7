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

// What fetch has noted of the word in decode. A slot's notes lie in the PIC cache, and lack the last three.
`define PREDECODE(name, word, kind) picmode_fetch_predecode name \
    (word, kind[8], kind[7], kind[6], kind[5], kind[4], kind[3], kind[2], kind[1], kind[0], );
wire [8:0] kind;
`PREDECODE(again, `DECODE(word), kind)
`define KIND(field) core.fetch.out_kind_``field
`PROVE(kind_fits_the_word, valid[3] -> (kind & (slots[3] ? 9'h1f8 : 9'h1ff)) == {`KIND(jal), `KIND(returns),
       `KIND(reads_rs1), `KIND(reads_rs2), `KIND(needs_rs1), `KIND(needs_rs2), `KIND(float), `KIND(float_store),
       `KIND(has_halves)})
`ifndef PIC
`define SHOWN(field) core.fetch.line_word_``field
wire [8:0] shown_kind;
`PREDECODE(of_slot, `SHOWN(word), shown_kind)
// The proof of the PIC cache shows this.
`ASSUME(slot_has_its_notes, !after_reset -> shown_kind[8:3] == {`SHOWN(kind_jal), `SHOWN(kind_returns),
        `SHOWN(kind_reads_rs1), `SHOWN(kind_reads_rs2), `SHOWN(kind_needs_rs1), `SHOWN(kind_needs_rs2)})
`endif

`PROVE(sequencer_works_alone, !flowing -> valid == 0 && !core.execute.annul)
`PROVE(task_can_be_asked_for, core.accessed_has_task -> core.accessed_task inside {[1:core.sequencer.Task_Return]})
`PROVE(pcs_are_aligned,
       (flowing -> fetch_pc[1:0] == 0) && (valid[3] -> `DECODE(pc[1:0]) == 0) && (holds || valid[0] ->
       held_pc[1:0] == 0))
`PROVE(fetch_follows_its_guess, valid[3] -> (slots[3] || `DECODE(guess_branch_taken) || fetch_pc == `DECODE(pc) + 4)
       && !(`DECODE(guess_branch_taken) && `DECODE(guess_line_valid))
       && streaming == (slots[3] ? !`DECODE(last) : `DECODE(guess_line_valid) && !`DECODE(guess_line_empty)))
wire skips_words;
picmode_fetch_predecode of_send (.word(`DECODE(word)), .skips(skips_words), .kind_jal(), .kind_returns(), .kind_reads_rs1(),
    .kind_reads_rs2(), .kind_needs_rs1(), .kind_needs_rs2(), .kind_float(), .kind_float_store(), .kind_has_halves());
`PROVE(fetch_skips_during_the_first_slot, flowing -> core.fetch.skips == (valid[3] && !slots[3] && streaming && skips_words)
       && core.fetch.stride == (core.fetch.skips ? `DECODE(word[11:7]) : 1))
`PROVE(row_is_a_sends_or_a_branchs, flowing -> !(core.fetch.branches_0.leans && core.fetch.branches_0.enters))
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
