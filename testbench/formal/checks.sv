// The instructions of Xcheck pass and fail as docs/isa.md says, for all operands. order.sv has `sendi`.

wire [31:0] mold = core.csrs.limits_old, mstack = core.csrs.limits_stack;

function automatic logic is_taken(logic [31:0] word, rs1, rs2);
    return (word[14] ? signed'(rs1) < signed'(rs2) : rs1 == rs2) != word[12];
endfunction
function automatic logic [31:0] branch_offset(logic [31:0] word);
    return 32'(signed'({word[31], word[7], word[30:25], word[11:9], 2'b0}));
endfunction

// For `index`, `swb`, `enter` and `leave`: the address of the access, the result, and a failure that needs no load.
function automatic logic [31:0] accessed(logic [31:0] word, rs1);
    if (is_swb(word)) return rs1 + 32'(signed'({word[31:25], word[11:7]}));
    return is_index(word) ? rs1 + 32'(word[30:25]) : is_enter(word) ? rs1 - 4 : rs1 + 32'({word[30:25], 2'b0});
endfunction
function automatic logic [31:0] stepped(logic [31:0] word, rs1, rs2);
    logic [31:0] frame = 32'({word[30:25], 2'b0}) + 4;
    return is_index(word) ? rs1 + {rs2[30:0], 1'b0} : is_enter(word) ? rs1 - frame : rs1 + frame;
endfunction
function automatic logic is_refused(logic [31:0] word, rs1, rs2);
    return is_swb(word) && rs2[0] && rs2 < mold && rs1 >= mold || is_enter(word) && stepped(word, rs1, rs2) < mstack;
endfunction

wire runs = retires && !pic_annulled;
wire branches = runs && is_tagged_branch(rvfi_insn);
wire checked_store = runs && (is_swb(rvfi_insn) || is_enter(rvfi_insn));
wire checked_load = runs && (is_index(rvfi_insn) || is_leave(rvfi_insn));
wire fails = branches && (rvfi_rs1_rdata[0] || rvfi_rs2_rdata[0])
    || runs && is_index(rvfi_insn) && !is_within(rvfi_rs2_rdata, rvfi_mem_rdata)
    || checked_store && is_refused(rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata);

`PROVE(check_sends_exactly_when_it_fails, branches || checked_store || checked_load -> pic_sent == fails)
`PROVE(failed_check_changes_nothing, fails -> pic_type == 0 && rvfi_rd_addr == 0 && rvfi_mem_wmask == 0)
`PROVE(tagged_branch_goes_by_its_operands, branches && !fails -> rvfi_pc_wdata == rvfi_pc_rdata
       + (is_taken(rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata) ? branch_offset(rvfi_insn) : 4))
`PROVE(check_accesses_its_word, checked_load || checked_store && !fails ->
       rvfi_mem_addr == accessed(rvfi_insn, rvfi_rs1_rdata)
       && (checked_load ? rvfi_mem_rmask == 15 : rvfi_mem_wmask == 15 && rvfi_mem_wdata == rvfi_rs2_rdata))
`PROVE(check_writes_its_result, (checked_load || checked_store && !is_swb(rvfi_insn)) && !fails ->
       rvfi_rd_addr == rvfi_insn[11:7]
       && (rvfi_rd_addr != 0 -> rvfi_rd_wdata == stepped(rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata)))
`PROVE(leave_goes_to_its_word, runs && is_leave(rvfi_insn) -> rvfi_pc_wdata[31:2] == rvfi_mem_rdata[31:2])

`COVER(index_is_one_too_high, fails && is_index(rvfi_insn) && rvfi_rs2_rdata == rvfi_mem_rdata + 2)
`COVER(young_pointer_is_refused, fails && is_swb(rvfi_insn))
`COVER(frame_is_left, runs && is_leave(rvfi_insn) && rvfi_rd_addr != 0)
