// A tagged instruction that the sequencer holds has its verdict.

`PROVE(held_tagged_has_its_verdict, working && is_tagged(held_word) ->
       `HELD(failed) != succeeds(held_word, `HELD(rs1), `HELD(control_reads_rs2) ? `HELD(rs2) : 0)
       && `HELD(control_reads_rs2) == held_word[14] && !`HELD(control_load) && !`HELD(control_store))
