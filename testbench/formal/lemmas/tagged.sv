// A tagged instruction waits for its search only if it has failed.

`PROVE(held_tagged_has_failed, working && is_tagged(held_word) ->
       !succeeds(held_word, core.accessed_outcome_rs1,
                 core.accessed_outcome_control_reads_rs2 ? core.accessed_outcome_rs2 : 0)
       && core.accessed_outcome_control_reads_rs2 == held_word[14] && !core.accessed_outcome_control_load
       && core.accessed_value == 0)
