// `tadd`, `tsub`, `taddi` and `tsubi` succeed and fail as docs/isa.md says, for all operands.

// The exact result, in 33 bits.
function automatic logic [32:0] exact(logic [31:0] word, rs1, rs2);
    logic [32:0] a = 33'(signed'(rs1));
    logic [32:0] b = word[14] ? 33'(signed'(rs2)) : 33'(signed'(word[31:20]));
    return word[12] ? a - b : a + b;
endfunction

function automatic logic succeeds(logic [31:0] word, rs1, rs2);
    logic [32:0] result = exact(word, rs1, rs2);
    return !rs1[0] && !(word[14] ? rs2[0] : word[20]) && result[32] == result[31];
endfunction

wire checks_tags = rvfi_valid && !pic_in_line && is_tagged(rvfi_insn);
wire done = checks_tags && !rvfi_trap;
wire success = succeeds(rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata);
wire [32:0] result = exact(rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata);

`PROVE(reads_its_operands,
       done -> rvfi_rs1_addr == rvfi_insn[19:15] && rvfi_rs2_addr == (rvfi_insn[14] ? rvfi_insn[24:20] : 0))
`PROVE(touches_no_memory, done -> rvfi_mem_rmask == 0 && rvfi_mem_wmask == 0)
`PROVE(success_is_no_send, done && success -> !pic_sent && rvfi_pc_wdata == rvfi_pc_rdata + 4)
`PROVE(success_writes_the_result,
       done && success -> rvfi_rd_addr == rvfi_insn[11:7] && (rvfi_rd_addr != 0 -> rvfi_rd_wdata == result[31:0]))
`PROVE(failure_sends_type_0_and_writes_nothing, done && !success -> pic_sent && pic_type == 0 && rvfi_rd_addr == 0)
`PROVE(only_its_search_traps,
       checks_tags && rvfi_trap -> trap_cause == 5 || trap_cause inside {24, 25} && trap_value == 0)

`COVER(subtraction_gives_the_least_integer, done && success && rvfi_insn[12] && rvfi_rd_wdata == 32'h8000_0000)
`COVER(sum_of_two_integers_overflows, done && !success && !result[0] && !rvfi_rs1_rdata[0] && !rvfi_insn[12])
