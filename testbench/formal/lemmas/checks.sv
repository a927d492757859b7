// A check that waits for memory or for its search has its address, its result and its verdict.

wire [31:0] held_rs1 = `HELD(rs1), held_rs2 = `HELD(rs2);
wire held_steps = is_index(held_word) || is_enter(held_word) || is_leave(held_word);

`PROVE(held_check_has_its_access, working && (held_steps || is_swb(held_word)) ->
       `HELD(address) == accessed(held_word, held_rs1) && `HELD(address[1:0]) == 0 && `HELD(lanes) == 15
       && !`HELD(control_byte) && !`HELD(control_half) && !`HELD(control_late) && !`HELD(control_float_store)
       && `HELD(control_reads_rs1) && `HELD(control_reads_rs2) != is_leave(held_word)
       && `HELD(control_load) == (is_index(held_word) || is_leave(held_word)) && `HELD(control_store) != `HELD(control_load)
       && `HELD(failed) == is_refused(held_word, held_rs1, held_rs2))
`PROVE(held_check_has_its_result, working && held_steps -> `HELD(control_writes) == (held_word[11:7] != 0)
       && core.accessed_value == stepped(held_word, held_rs1, held_rs2))
`PROVE(held_branch_has_its_verdict, working && is_tagged_branch(held_word) ->
       `HELD(failed) == (held_rs1[0] || held_rs2[0]) && `HELD(control_reads_rs1) && `HELD(control_reads_rs2))
