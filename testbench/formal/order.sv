// Nothing that was only guessed commits. Each step is the one that the steps before it call for: a slot follows only
// its send or the slot before, under the type that the send really supplied. Only such a step writes anything.

// What the next step must be.
logic [31:0] due_pc, due_type, due_end;
logic [4:0] due_slot;
logic due_in_line, after_skip;

wire steps = rvfi_valid || interrupt_taken;
wire executes = retires && !pic_annulled;
wire jumps = executes && is_jump(rvfi_insn);
wire line_goes_on = retires && (pic_sent || pic_in_line && !jumps) && rvfi_pc_wdata == rvfi_pc_rdata;
always_ff @(posedge clock) begin
    if (steps) begin
        due_pc <= rvfi_pc_wdata & ~3;
        due_in_line <= line_goes_on;
        due_slot <= pic_sent ? 0 : due_slot + 1;
        after_skip <= line_goes_on && executes && is_skip(rvfi_insn);
    end
    if (pic_sent) {due_type, due_end} <= {pic_type, after_lines(rvfi_insn, rvfi_pc_rdata)};
    if (debug_ready && debug_jump) due_pc <= debug_address & ~3;
    if (reset) {due_pc, due_in_line, after_skip} <= {RAM_BASE, 2'b0};
end

`PROVE(step_is_at_the_due_pc, steps -> rvfi_pc_rdata == due_pc)
`PROVE(slot_comes_exactly_when_due, rvfi_valid -> pic_in_line == due_in_line)
`PROVE(slot_has_the_due_number_and_type, rvfi_valid && pic_in_line -> pic_slot == due_slot && pic_type == due_type)
`PROVE(line_is_not_interrupted, interrupt_taken || halted -> !due_in_line)
`PROVE(only_sends_send,
       pic_sent -> executes && !pic_in_line && (is_send(rvfi_insn) || is_sendi(rvfi_insn) || is_check(rvfi_insn)))
`PROVE(every_send_sends, executes && is_send(rvfi_insn) -> pic_sent)
`PROVE(sendi_sends_all_but_its_type, executes && is_sendi(rvfi_insn) ->
       pic_sent == (supplied(rvfi_insn, rvfi_rs1_rdata, rvfi_mem_rdata) != 32'(rvfi_insn[31:20]))
       && (pic_sent || rvfi_pc_wdata == rvfi_pc_rdata + 4))
`PROVE(type_is_the_receivers, pic_sent -> pic_type == supplied(rvfi_insn, rvfi_rs1_rdata, rvfi_mem_rdata))
`PROVE(line_ends_after_its_send, retires && (pic_sent || pic_in_line) && !jumps && !line_goes_on ->
       rvfi_pc_wdata == (pic_sent ? after_lines(rvfi_insn, rvfi_pc_rdata) : due_end))
`PROVE(only_a_skip_annuls, retires && pic_annulled -> after_skip && rvfi_rd_addr == 0 && rvfi_mem_wmask == 0)

// Writes, at the ports of the register file's two copies, of the data cache and of the bus.
`define WRITES_ONLY_WHAT_RETIRES(file) (file.write_enable -> \
    retires && rvfi_rd_addr == file.write_address && rvfi_rd_wdata == file.write_data)
`PROVE(first_registers_change_by_retiring, `WRITES_ONLY_WHAT_RETIRES(core.decode.ports_0.file))
`PROVE(second_registers_change_by_retiring, `WRITES_ONLY_WHAT_RETIRES(core.decode.ports_1.file))
`PROVE(data_cache_changes_by_retiring, core.data.cache_0.write -> retires && rvfi_mem_wmask != 0)

// A single write on the bus must be the next step's store. Bursts and posted writes are the data cache's write-backs.
logic bus_written;
logic [31:0] bus_address;
always_ff @(posedge clock) begin
    if (reset || steps) bus_written <= 0;
    if (!reset && wb_cyc && wb_we && wb_cti == 0 && !core.bus.current_posted) {bus_written, bus_address} <= {1'b1, wb_adr};
end
`PROVE(bus_write_is_the_next_store, steps && bus_written ->
       (retires ? rvfi_mem_wmask != 0 && rvfi_mem_addr == bus_address : trap_cause == 7
       && trap_value[31:2] == bus_address[31:2]))

// A store in a guessed line has come as far as the memory stage when its send turns out to need another line.
logic store_dropped;
always_ff @(posedge clock) begin
    if (core.accessed_line_unconfirmed) begin
        store_dropped <= core.execute.out_valid && core.execute.out_outcome_step_in_line
            && core.execute.out_outcome_control_store && is_send(core.accessed_outcome_step_word);
    end
    if (reset || steps && !pic_sent) store_dropped <= 0;
end
`COVER(right_line_runs_after_a_wrong_store, store_dropped && executes && pic_in_line)
`COVER(store_goes_to_the_bus, retires && bus_written)
