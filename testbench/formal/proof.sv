// The core with every input free, and the chosen properties. docs/verification.md says what is claimed and what is assumed.
//
// A property's file states it. Its file in lemmas/ says what holds inside the core meanwhile, which makes it inductive.
// Lemmas are proved together with it, so a wrong or outdated one fails a proof and can never make one pass.

module proof (
    input clock, late_reset, timer_interrupt, external_interrupt, wb_ack, wb_err, halt, debug_evict, debug_jump,
    input [31:0] wb_dat_r, debug_address,
    // What the properties watch: an instruction, a pair and one of its slots, and a word of data. The first cycle chooses.
    input [31:2] any_address, any_site, any_datum,
    input [31:0] any_type,
    input [3:0] any_slot,
    // Software or another master changes them in memory, to these values.
    input edit,
    input [31:4] new_entry,
    input [31:0] new_word, new_line, new_length, new_slot_word,
    input other_master_writes,
    input [31:0] new_datum
);
    wire reset, wb_cyc, wb_stb, wb_we, halted, debug_ready, interrupt_taken;
    wire rvfi_valid, rvfi_trap, rvfi_halt, rvfi_intr, pic_in_line, pic_annulled, pic_sent;
    wire [1:0] wb_bte, rvfi_mode, rvfi_ixl;
    wire [2:0] wb_cti;
    wire [3:0] wb_sel, rvfi_mem_rmask, rvfi_mem_wmask;
    wire [4:0] rvfi_rs1_addr, rvfi_rs2_addr, rvfi_rd_addr, pic_slot;
    wire [7:0] events;
    wire [31:0] wb_adr, wb_dat_w, pic_type, trap_cause, trap_value;
    wire [31:0] rvfi_insn, rvfi_rs1_rdata, rvfi_rs2_rdata, rvfi_rd_wdata, rvfi_pc_rdata, rvfi_pc_wdata;
    wire [31:0] rvfi_mem_addr, rvfi_mem_rdata, rvfi_mem_wdata;
    wire [63:0] rvfi_order;
    picmode_core core (.*);

    // Two cycles of reset. In a proof, these bits are the only state with a first value.
    logic [1:0] age = 0;
    always_ff @(posedge clock) age <= {age[0], 1'b1};
    wire started = age == 3;

    `define PROVE(name, claim) always_comb if (started) name: assert (claim);
    `define PROVE_WHEN(name, condition, claim) `PROVE(name, (condition) -> (claim))
    `define ASSUME(name, claim) always_comb name: assume (claim);
`ifdef WITNESS
    // Yosys 0.23's simulator reports a cover whenever it is false, so there a cover is a claim that must fail.
    `define COVER(name, case_) `PROVE(cover_``name, !(case_))
`else
    `define COVER(name, case_) always_comb if (started) name: cover (case_);
`endif

    // RAM_BASE, RAM_BYTES, DATA_BYTES, DATA_WAYS, LINE_BYTES and LINE_SLOTS, from the core's configuration.
    `include "settings.svh"
    localparam logic [31:0] LAST_WORD = LINE_BYTES - 4;

    wire retires = rvfi_valid && !rvfi_trap;
    wire fence_i = retires && !pic_annulled && is_fence_i(rvfi_insn);

    // Memory has not changed since reset or the last `fence.i`.
    logic fenced;
    always_ff @(posedge clock) fenced <= !edit && (fenced || fence_i || reset);

    // The data side delivers the word at `at` to the search of the table.
    `define SEARCH_GETS(at) (core.data.delivery_valid && !core.data.for_commit && core.data.delivery_address == (at))

    function automatic logic in_ram(logic [31:0] address);
        return (address & -RAM_BYTES) == RAM_BASE;
    endfunction
    function automatic logic is_jump(logic [31:0] word);
        return word[6:0] inside {7'h63, 7'h67, 7'h6f};
    endfunction
    function automatic logic is_fence_i(logic [31:0] word);
        return (word & 32'h707f) == 32'h100f;
    endfunction
    function automatic logic is_send(logic [31:0] word);
        return (word & 32'h7fff) == 32'h000b || (word & 32'hfff0_7fff) == 32'h100b;
    endfunction
    function automatic logic is_tagged(logic [31:0] word);
        return word[6:0] == 7'h0b && (word[14:13] == 1 || word[14:13] == 2 && word[31:25] == 0);
    endfunction
    function automatic logic is_sendi(logic [31:0] word);
        return (word & 32'h707f) == 32'h600b;
    endfunction
    function automatic logic is_tagged_branch(logic [31:0] word);
        return (word & 32'h217f) == 32'h015b;
    endfunction
    function automatic logic is_index(logic [31:0] word);
        return (word & 32'h8000_707f) == 32'h202b;
    endfunction
    function automatic logic is_swb(logic [31:0] word);
        return (word & 32'h707f) == 32'h700b;
    endfunction
    function automatic logic is_enter(logic [31:0] word);
        return (word & 32'h8000_707f) == 32'h302b;
    endfunction
    function automatic logic is_leave(logic [31:0] word);
        return (word & 32'h81f0_707f) == 32'h8000_302b;
    endfunction
    function automatic logic is_skip(logic [31:0] word);
        return word[11:7] == 0 && (word[6:0] == 7'h5b || word[6:0] == 7'h2b && word[14:13] != 1);
    endfunction
    // It sends type 0 when it fails.
    function automatic logic is_check(logic [31:0] word);
        return is_tagged(word) || is_tagged_branch(word) || is_index(word) || is_swb(word) || is_enter(word);
    endfunction
    function automatic logic [31:0] supplied(logic [31:0] word, rs1, loaded);
        return is_check(word) ? 0 : word[12] ? rs1 : rs1[0] ? loaded : 0;
    endfunction
    // Where the lines of the send at `pc` end.
    function automatic logic [31:0] after_lines(logic [31:0] word, pc);
        return pc + 4 + (is_sendi(word) ? 32'({word[11:7], 2'b0}) : 0);
    endfunction
    function automatic logic is_within(logic [31:0] index, length);
        return !index[0] && index != 0 && index <= length;
    endfunction

`ifdef WISHBONE
    assign reset = !started || late_reset;
    `include "wishbone.sv"
`else
    assign reset = !started;
`endif
`ifdef TAGGED
    `include "tagged.sv"
    `include "checks.sv"
`endif
`ifdef FETCH
    `include "fetch.sv"
`endif
`ifdef ORDER
    `include "order.sv"
`endif
`ifdef DATA
    `include "data.sv"
`endif
`ifdef PIC
    `include "pic.sv"
`endif

`ifdef LEMMAS
    // Reset leaves `mpictable` alone, and its first write clears these bits for good.
    `ASSUME(table_address_has_been_written, core.csrs.mpictable_address[3:0] == 0)

    `include "lemmas/control.sv"
    `include "lemmas/bus.sv"
    `include "lemmas/pipeline.sv"
  `ifdef TAGGED
    `include "lemmas/tagged.sv"
    `include "lemmas/checks.sv"
  `endif
  `ifdef FETCH
    `include "lemmas/fetch.sv"
  `endif
  `ifdef ORDER
    `include "lemmas/order.sv"
  `endif
  `ifdef DATA
    `include "lemmas/data.sv"
  `endif
  `ifdef PIC
    `include "lemmas/pic.sv"
  `endif
`endif
endmodule
