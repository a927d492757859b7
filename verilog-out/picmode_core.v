// The picmode core, written by `picmode verilog`. Edit hdl/, not this file.
// docs/ports.md describes the ports of the top module, picmode_core.
//
// Configuration:
//   version = 2
//   clock_mhz = 70
//   ram_base = 2147483648
//   ram_bytes = 33554432
//   cache_line_bytes = 32
//   icache_bytes = 16384
//   icache_ways = 1
//   dcache_bytes = 16384
//   dcache_ways = 1
//   pic_entries = 1024
//   pic_ways = 2
//   pic_line_slots = 16
//   checks = true
//   type_predictor_entries = 1024
//   branch_predictor_entries = 1024
//   history_entries = 8192
//   return_stack_entries = 16
//   second_alu = true
//   serial_arithmetic = false
//   fpu = true
//   counters = true
//   memory_latency = 5
//   memory_row_miss = 3

// The core has no delays. It sets no timescale, which would reach the files after it, and suits any.
// verilator lint_save
// verilator lint_off TIMESCALEMOD
`default_nettype none

module picmode_core (
    input wire clock,
    input wire reset,
    input wire timer_interrupt,
    input wire external_interrupt,
    output wire wb_cyc,
    output wire wb_stb,
    output wire wb_we,
    output wire [31:0] wb_adr,
    output wire [3:0] wb_sel,
    output wire [31:0] wb_dat_w,
    output wire [2:0] wb_cti,
    output wire [1:0] wb_bte,
    input wire wb_ack,
    input wire wb_err,
    input wire [31:0] wb_dat_r,
    input wire halt,
    output wire halted,
    input wire debug_evict,
    input wire debug_jump,
    input wire [31:0] debug_address,
    output wire debug_ready,
    output wire [7:0] events,
    output wire rvfi_valid,
    output wire [63:0] rvfi_order,
    output wire [31:0] rvfi_insn,
    output wire rvfi_trap,
    output wire rvfi_halt,
    output wire rvfi_intr,
    output wire [1:0] rvfi_mode,
    output wire [1:0] rvfi_ixl,
    output wire [4:0] rvfi_rs1_addr,
    output wire [4:0] rvfi_rs2_addr,
    output wire [31:0] rvfi_rs1_rdata,
    output wire [31:0] rvfi_rs2_rdata,
    output wire [4:0] rvfi_rd_addr,
    output wire [31:0] rvfi_rd_wdata,
    output wire [31:0] rvfi_pc_rdata,
    output wire [31:0] rvfi_pc_wdata,
    output wire [31:0] rvfi_mem_addr,
    output wire [3:0] rvfi_mem_rmask,
    output wire [3:0] rvfi_mem_wmask,
    output wire [31:0] rvfi_mem_rdata,
    output wire [31:0] rvfi_mem_wdata,
    output wire pic_in_line,
    output wire [4:0] pic_slot,
    output wire pic_annulled,
    output wire pic_sent,
    output wire [31:0] pic_type,
    output wire interrupt_taken,
    output wire [31:0] trap_cause,
    output wire [31:0] trap_value
);
    wire accessed_valid;
    wire accessed_has_task;
    wire accessed_data_missed;
    wire accessed_line_unconfirmed;
    wire [4:0] accessed_task;
    wire [4:0] accessed_cause;
    wire [31:0] accessed_outcome_step_pc;
    wire [31:0] accessed_outcome_step_word;
    wire accessed_outcome_step_in_line;
    wire accessed_outcome_step_last;
    wire accessed_outcome_step_guess_branch_taken;
    wire accessed_outcome_step_guess_branch_known;
    wire accessed_outcome_step_guess_branch_conditional;
    wire accessed_outcome_step_guess_branch_sends;
    wire accessed_outcome_step_guess_branch_varies;
    wire [1:0] accessed_outcome_step_guess_branch_strength;
    wire [1:0] accessed_outcome_step_guess_branch_trust;
    wire [1:0] accessed_outcome_step_guess_branch_pattern;
    wire [3:0] accessed_outcome_step_guess_branch_rival;
    wire [12:0] accessed_outcome_step_guess_branch_row;
    wire [13:0] accessed_outcome_step_guess_branch_pattern_row;
    wire [12:0] accessed_outcome_step_guess_branch_target_row;
    wire accessed_outcome_step_guess_line_valid;
    wire accessed_outcome_step_guess_line_empty;
    wire [12:0] accessed_outcome_step_guess_line_entry;
    wire accessed_outcome_control_reads_rs1;
    wire accessed_outcome_control_reads_rs2;
    wire accessed_outcome_control_writes;
    wire accessed_outcome_control_late;
    wire accessed_outcome_control_deferred;
    wire accessed_outcome_control_alu_subtract;
    wire accessed_outcome_control_alu_bitwise;
    wire accessed_outcome_control_alu_shift;
    wire accessed_outcome_control_alu_set_if_less;
    wire accessed_outcome_control_alu_compares_unsigned;
    wire accessed_outcome_control_load;
    wire accessed_outcome_control_store;
    wire accessed_outcome_control_byte;
    wire accessed_outcome_control_half;
    wire accessed_outcome_control_multiply;
    wire accessed_outcome_control_branch;
    wire accessed_outcome_control_jump;
    wire accessed_outcome_control_indirect;
    wire accessed_outcome_control_call;
    wire accessed_outcome_control_returns;
    wire accessed_outcome_control_skip;
    wire accessed_outcome_control_may_send;
    wire accessed_outcome_control_send;
    wire accessed_outcome_control_tagged;
    wire accessed_outcome_control_check_expects;
    wire accessed_outcome_control_check_index;
    wire accessed_outcome_control_check_barrier;
    wire accessed_outcome_control_check_enters;
    wire accessed_outcome_control_check_leaves;
    wire accessed_outcome_control_check_steps;
    wire accessed_outcome_control_float;
    wire accessed_outcome_control_writes_float;
    wire accessed_outcome_control_float_store;
    wire accessed_outcome_control_first_half;
    wire accessed_outcome_control_second_half;
    wire accessed_outcome_annulled;
    wire [31:0] accessed_outcome_result;
    wire [31:0] accessed_outcome_address;
    wire [3:0] accessed_outcome_lanes;
    wire [31:0] accessed_outcome_rs1;
    wire [31:0] accessed_outcome_rs2;
    wire [31:0] accessed_outcome_next_pc;
    wire accessed_outcome_taken;
    wire accessed_outcome_mispredicted;
    wire accessed_outcome_failed;
    wire [31:0] accessed_outcome_expected;
    wire [31:0] accessed_value;
    wire [31:0] accessed_word;
    wire accessed_has_line;
    wire [1:0] accessed_way;
    wire busy;
    wire discard;
    wire [31:0] factors_word;
    wire [31:0] factors_a;
    wire [31:0] factors_b;
    wire [63:0] computed_value;
    wire [4:0] computed_flags;
    wire fetch_fetched_valid;
    wire [31:0] fetch_fetched_step_pc;
    wire [31:0] fetch_fetched_step_word;
    wire fetch_fetched_step_in_line;
    wire fetch_fetched_step_last;
    wire fetch_fetched_step_guess_branch_taken;
    wire fetch_fetched_step_guess_branch_known;
    wire fetch_fetched_step_guess_branch_conditional;
    wire fetch_fetched_step_guess_branch_sends;
    wire fetch_fetched_step_guess_branch_varies;
    wire [1:0] fetch_fetched_step_guess_branch_strength;
    wire [1:0] fetch_fetched_step_guess_branch_trust;
    wire [1:0] fetch_fetched_step_guess_branch_pattern;
    wire [3:0] fetch_fetched_step_guess_branch_rival;
    wire [12:0] fetch_fetched_step_guess_branch_row;
    wire [13:0] fetch_fetched_step_guess_branch_pattern_row;
    wire [12:0] fetch_fetched_step_guess_branch_target_row;
    wire fetch_fetched_step_guess_line_valid;
    wire fetch_fetched_step_guess_line_empty;
    wire [12:0] fetch_fetched_step_guess_line_entry;
    wire fetch_fetched_missed;
    wire fetch_fetched_kind_jal;
    wire fetch_fetched_kind_returns;
    wire fetch_fetched_kind_reads_rs1;
    wire fetch_fetched_kind_reads_rs2;
    wire fetch_fetched_kind_needs_rs1;
    wire fetch_fetched_kind_needs_rs2;
    wire fetch_fetched_kind_float;
    wire fetch_fetched_kind_float_store;
    wire fetch_fetched_kind_has_halves;
    wire [31:0] fetch_guessed_pc;
    wire fetch_read_line;
    wire [12:0] fetch_line_position;
    wire fetch_bus_request_start;
    wire fetch_bus_request_write;
    wire fetch_bus_request_posted;
    wire fetch_bus_request_burst;
    wire [31:0] fetch_bus_request_address;
    wire [3:0] fetch_bus_request_lanes;
    wire [31:0] fetch_bus_request_data;
    wire decode_decoded_valid;
    wire [31:0] decode_decoded_step_pc;
    wire [31:0] decode_decoded_step_word;
    wire decode_decoded_step_in_line;
    wire decode_decoded_step_last;
    wire decode_decoded_step_guess_branch_taken;
    wire decode_decoded_step_guess_branch_known;
    wire decode_decoded_step_guess_branch_conditional;
    wire decode_decoded_step_guess_branch_sends;
    wire decode_decoded_step_guess_branch_varies;
    wire [1:0] decode_decoded_step_guess_branch_strength;
    wire [1:0] decode_decoded_step_guess_branch_trust;
    wire [1:0] decode_decoded_step_guess_branch_pattern;
    wire [3:0] decode_decoded_step_guess_branch_rival;
    wire [12:0] decode_decoded_step_guess_branch_row;
    wire [13:0] decode_decoded_step_guess_branch_pattern_row;
    wire [12:0] decode_decoded_step_guess_branch_target_row;
    wire decode_decoded_step_guess_line_valid;
    wire decode_decoded_step_guess_line_empty;
    wire [12:0] decode_decoded_step_guess_line_entry;
    wire decode_decoded_control_reads_rs1;
    wire decode_decoded_control_reads_rs2;
    wire decode_decoded_control_writes;
    wire decode_decoded_control_late;
    wire decode_decoded_control_deferred;
    wire decode_decoded_control_alu_subtract;
    wire decode_decoded_control_alu_bitwise;
    wire decode_decoded_control_alu_shift;
    wire decode_decoded_control_alu_set_if_less;
    wire decode_decoded_control_alu_compares_unsigned;
    wire decode_decoded_control_load;
    wire decode_decoded_control_store;
    wire decode_decoded_control_byte;
    wire decode_decoded_control_half;
    wire decode_decoded_control_multiply;
    wire decode_decoded_control_branch;
    wire decode_decoded_control_jump;
    wire decode_decoded_control_indirect;
    wire decode_decoded_control_call;
    wire decode_decoded_control_returns;
    wire decode_decoded_control_skip;
    wire decode_decoded_control_may_send;
    wire decode_decoded_control_send;
    wire decode_decoded_control_tagged;
    wire decode_decoded_control_check_expects;
    wire decode_decoded_control_check_index;
    wire decode_decoded_control_check_barrier;
    wire decode_decoded_control_check_enters;
    wire decode_decoded_control_check_leaves;
    wire decode_decoded_control_check_steps;
    wire decode_decoded_control_float;
    wire decode_decoded_control_writes_float;
    wire decode_decoded_control_float_store;
    wire decode_decoded_control_first_half;
    wire decode_decoded_control_second_half;
    wire [4:0] decode_decoded_task;
    wire [4:0] decode_decoded_cause;
    wire [31:0] decode_decoded_a;
    wire [31:0] decode_decoded_b;
    wire [31:0] decode_decoded_rs2;
    wire decode_decoded_pending;
    wire decode_decoded_awaits_a;
    wire decode_decoded_awaits_rs2;
    wire [31:0] decode_decoded_following;
    wire [31:0] decode_decoded_target;
    wire [31:0] decode_decoded_guessed_pc;
    wire decode_stall;
    wire decode_detour_jumps;
    wire decode_detour_returns;
    wire [31:0] decode_detour_target;
    wire [31:0] decode_return_address;
    wire decode_float_request_valid;
    wire [31:0] decode_float_request_word;
    wire [2:0] decode_float_request_rounding;
    wire execute_executed_valid;
    wire [31:0] execute_executed_outcome_step_pc;
    wire [31:0] execute_executed_outcome_step_word;
    wire execute_executed_outcome_step_in_line;
    wire execute_executed_outcome_step_last;
    wire execute_executed_outcome_step_guess_branch_taken;
    wire execute_executed_outcome_step_guess_branch_known;
    wire execute_executed_outcome_step_guess_branch_conditional;
    wire execute_executed_outcome_step_guess_branch_sends;
    wire execute_executed_outcome_step_guess_branch_varies;
    wire [1:0] execute_executed_outcome_step_guess_branch_strength;
    wire [1:0] execute_executed_outcome_step_guess_branch_trust;
    wire [1:0] execute_executed_outcome_step_guess_branch_pattern;
    wire [3:0] execute_executed_outcome_step_guess_branch_rival;
    wire [12:0] execute_executed_outcome_step_guess_branch_row;
    wire [13:0] execute_executed_outcome_step_guess_branch_pattern_row;
    wire [12:0] execute_executed_outcome_step_guess_branch_target_row;
    wire execute_executed_outcome_step_guess_line_valid;
    wire execute_executed_outcome_step_guess_line_empty;
    wire [12:0] execute_executed_outcome_step_guess_line_entry;
    wire execute_executed_outcome_control_reads_rs1;
    wire execute_executed_outcome_control_reads_rs2;
    wire execute_executed_outcome_control_writes;
    wire execute_executed_outcome_control_late;
    wire execute_executed_outcome_control_deferred;
    wire execute_executed_outcome_control_alu_subtract;
    wire execute_executed_outcome_control_alu_bitwise;
    wire execute_executed_outcome_control_alu_shift;
    wire execute_executed_outcome_control_alu_set_if_less;
    wire execute_executed_outcome_control_alu_compares_unsigned;
    wire execute_executed_outcome_control_load;
    wire execute_executed_outcome_control_store;
    wire execute_executed_outcome_control_byte;
    wire execute_executed_outcome_control_half;
    wire execute_executed_outcome_control_multiply;
    wire execute_executed_outcome_control_branch;
    wire execute_executed_outcome_control_jump;
    wire execute_executed_outcome_control_indirect;
    wire execute_executed_outcome_control_call;
    wire execute_executed_outcome_control_returns;
    wire execute_executed_outcome_control_skip;
    wire execute_executed_outcome_control_may_send;
    wire execute_executed_outcome_control_send;
    wire execute_executed_outcome_control_tagged;
    wire execute_executed_outcome_control_check_expects;
    wire execute_executed_outcome_control_check_index;
    wire execute_executed_outcome_control_check_barrier;
    wire execute_executed_outcome_control_check_enters;
    wire execute_executed_outcome_control_check_leaves;
    wire execute_executed_outcome_control_check_steps;
    wire execute_executed_outcome_control_float;
    wire execute_executed_outcome_control_writes_float;
    wire execute_executed_outcome_control_float_store;
    wire execute_executed_outcome_control_first_half;
    wire execute_executed_outcome_control_second_half;
    wire execute_executed_outcome_annulled;
    wire [31:0] execute_executed_outcome_result;
    wire [31:0] execute_executed_outcome_address;
    wire [3:0] execute_executed_outcome_lanes;
    wire [31:0] execute_executed_outcome_rs1;
    wire [31:0] execute_executed_outcome_rs2;
    wire [31:0] execute_executed_outcome_next_pc;
    wire execute_executed_outcome_taken;
    wire execute_executed_outcome_mispredicted;
    wire execute_executed_outcome_failed;
    wire [31:0] execute_executed_outcome_expected;
    wire [4:0] execute_executed_task;
    wire [4:0] execute_executed_cause;
    wire execute_executed_to_integer;
    wire execute_executed_doubted;
    wire execute_executed_wrong_if_taken;
    wire execute_executed_wrong_unless_taken;
    wire execute_forward_writes;
    wire [4:0] execute_forward_rd;
    wire execute_forward_pending;
    wire [31:0] execute_forward_value;
    wire [31:0] execute_address;
    wire [3:0] execute_lanes;
    wire memory_accessed_valid;
    wire memory_accessed_has_task;
    wire memory_accessed_data_missed;
    wire memory_accessed_line_unconfirmed;
    wire [4:0] memory_accessed_task;
    wire [4:0] memory_accessed_cause;
    wire [31:0] memory_accessed_outcome_step_pc;
    wire [31:0] memory_accessed_outcome_step_word;
    wire memory_accessed_outcome_step_in_line;
    wire memory_accessed_outcome_step_last;
    wire memory_accessed_outcome_step_guess_branch_taken;
    wire memory_accessed_outcome_step_guess_branch_known;
    wire memory_accessed_outcome_step_guess_branch_conditional;
    wire memory_accessed_outcome_step_guess_branch_sends;
    wire memory_accessed_outcome_step_guess_branch_varies;
    wire [1:0] memory_accessed_outcome_step_guess_branch_strength;
    wire [1:0] memory_accessed_outcome_step_guess_branch_trust;
    wire [1:0] memory_accessed_outcome_step_guess_branch_pattern;
    wire [3:0] memory_accessed_outcome_step_guess_branch_rival;
    wire [12:0] memory_accessed_outcome_step_guess_branch_row;
    wire [13:0] memory_accessed_outcome_step_guess_branch_pattern_row;
    wire [12:0] memory_accessed_outcome_step_guess_branch_target_row;
    wire memory_accessed_outcome_step_guess_line_valid;
    wire memory_accessed_outcome_step_guess_line_empty;
    wire [12:0] memory_accessed_outcome_step_guess_line_entry;
    wire memory_accessed_outcome_control_reads_rs1;
    wire memory_accessed_outcome_control_reads_rs2;
    wire memory_accessed_outcome_control_writes;
    wire memory_accessed_outcome_control_late;
    wire memory_accessed_outcome_control_deferred;
    wire memory_accessed_outcome_control_alu_subtract;
    wire memory_accessed_outcome_control_alu_bitwise;
    wire memory_accessed_outcome_control_alu_shift;
    wire memory_accessed_outcome_control_alu_set_if_less;
    wire memory_accessed_outcome_control_alu_compares_unsigned;
    wire memory_accessed_outcome_control_load;
    wire memory_accessed_outcome_control_store;
    wire memory_accessed_outcome_control_byte;
    wire memory_accessed_outcome_control_half;
    wire memory_accessed_outcome_control_multiply;
    wire memory_accessed_outcome_control_branch;
    wire memory_accessed_outcome_control_jump;
    wire memory_accessed_outcome_control_indirect;
    wire memory_accessed_outcome_control_call;
    wire memory_accessed_outcome_control_returns;
    wire memory_accessed_outcome_control_skip;
    wire memory_accessed_outcome_control_may_send;
    wire memory_accessed_outcome_control_send;
    wire memory_accessed_outcome_control_tagged;
    wire memory_accessed_outcome_control_check_expects;
    wire memory_accessed_outcome_control_check_index;
    wire memory_accessed_outcome_control_check_barrier;
    wire memory_accessed_outcome_control_check_enters;
    wire memory_accessed_outcome_control_check_leaves;
    wire memory_accessed_outcome_control_check_steps;
    wire memory_accessed_outcome_control_float;
    wire memory_accessed_outcome_control_writes_float;
    wire memory_accessed_outcome_control_float_store;
    wire memory_accessed_outcome_control_first_half;
    wire memory_accessed_outcome_control_second_half;
    wire memory_accessed_outcome_annulled;
    wire [31:0] memory_accessed_outcome_result;
    wire [31:0] memory_accessed_outcome_address;
    wire [3:0] memory_accessed_outcome_lanes;
    wire [31:0] memory_accessed_outcome_rs1;
    wire [31:0] memory_accessed_outcome_rs2;
    wire [31:0] memory_accessed_outcome_next_pc;
    wire memory_accessed_outcome_taken;
    wire memory_accessed_outcome_mispredicted;
    wire memory_accessed_outcome_failed;
    wire [31:0] memory_accessed_outcome_expected;
    wire [31:0] memory_accessed_value;
    wire [31:0] memory_accessed_word;
    wire memory_accessed_has_line;
    wire [1:0] memory_accessed_way;
    wire memory_correction_valid;
    wire [31:0] memory_correction_pc;
    wire memory_forward_writes;
    wire [4:0] memory_forward_rd;
    wire memory_forward_pending;
    wire [31:0] memory_forward_value;
    wire commit_retiring_valid;
    wire commit_retiring_sent;
    wire commit_retiring_line_follows;
    wire commit_retiring_guessed_line;
    wire [31:0] commit_retiring_ty;
    wire commit_forward_writes;
    wire [4:0] commit_forward_rd;
    wire commit_forward_pending;
    wire [31:0] commit_forward_value;
    wire [31:0] commit_store_address;
    wire [3:0] commit_store_lanes;
    wire [31:0] commit_store_data;
    wire [12:0] commit_position_entry;
    wire [4:0] commit_position_slot;
    wire commit_stack_move_push;
    wire commit_stack_move_pop;
    wire [31:0] commit_stack_move_link;
    wire commit_branch_lesson_valid;
    wire [31:0] commit_branch_lesson_pc;
    wire commit_branch_lesson_guess_taken;
    wire commit_branch_lesson_guess_known;
    wire commit_branch_lesson_guess_conditional;
    wire commit_branch_lesson_guess_sends;
    wire commit_branch_lesson_guess_varies;
    wire [1:0] commit_branch_lesson_guess_strength;
    wire [1:0] commit_branch_lesson_guess_trust;
    wire [1:0] commit_branch_lesson_guess_pattern;
    wire [3:0] commit_branch_lesson_guess_rival;
    wire [12:0] commit_branch_lesson_guess_row;
    wire [13:0] commit_branch_lesson_guess_pattern_row;
    wire [12:0] commit_branch_lesson_guess_target_row;
    wire commit_branch_lesson_transfers;
    wire commit_branch_lesson_conditional;
    wire commit_branch_lesson_indirect;
    wire commit_branch_lesson_returns;
    wire commit_branch_lesson_taken;
    wire [31:0] commit_branch_lesson_target;
    wire commit_branch_lesson_sends;
    wire commit_branch_lesson_is_check;
    wire commit_branch_lesson_line_valid;
    wire commit_branch_lesson_line_empty;
    wire [12:0] commit_branch_lesson_line_entry;
    wire commit_branch_lesson_was_right;
    wire sequencer_busy;
    wire sequencer_holds_fetch;
    wire sequencer_orders_refill;
    wire sequencer_orders_access;
    wire sequencer_orders_search;
    wire sequencer_orders_abandon;
    wire sequencer_orders_calculate;
    wire sequencer_orders_write_csr;
    wire sequencer_orders_mret;
    wire sequencer_orders_finish;
    wire sequencer_may_search;
    wire sequencer_accessing;
    wire sequencer_trap_valid;
    wire sequencer_trap_interrupt;
    wire [4:0] sequencer_trap_cause;
    wire [31:0] sequencer_trap_value;
    wire [13:0] sequencer_clear_row;
    wire sequencer_clear_instructions;
    wire sequencer_clear_guesses;
    wire sequencer_clear_evict_data;
    wire sequencer_clear_drop_data;
    wire [31:0] sequencer_replacement;
    wire sequencer_restart_valid;
    wire [31:0] sequencer_restart_pc;
    wire sequencer_restart_in_line;
    wire [31:0] sequencer_resume;
    wire sequencer_attention;
    wire sequencer_halted;
    wire sequencer_debug_ready;
    wire [31:0] lines_line_word_word;
    wire lines_line_word_last;
    wire lines_line_word_kind_jal;
    wire lines_line_word_kind_returns;
    wire lines_line_word_kind_reads_rs1;
    wire lines_line_word_kind_reads_rs2;
    wire lines_line_word_kind_needs_rs1;
    wire lines_line_word_kind_needs_rs2;
    wire lines_line_word_kind_float;
    wire lines_line_word_kind_float_store;
    wire lines_line_word_kind_has_halves;
    wire [12:0] lines_next_position;
    wire lines_check_same_site;
    wire [31:0] lines_check_ty;
    wire lines_verdict_line_valid;
    wire lines_verdict_line_empty;
    wire [12:0] lines_verdict_line_entry;
    wire lines_verdict_cached;
    wire lines_verdict_absent;
    wire lines_verdict_too_long;
    wire lines_verdict_missed;
    wire lines_read_start;
    wire lines_read_cancel;
    wire [31:0] lines_read_address;
    wire [5:0] lines_read_count;
    wire data_lookup_hit;
    wire [1:0] data_lookup_way;
    wire [31:0] data_lookup_word;
    wire [3:0] data_lookup_present;
    wire data_delivery_valid;
    wire data_delivery_last;
    wire [31:0] data_delivery_word;
    wire data_delivery_error;
    wire [31:0] data_delivery_address;
    wire [31:0] data_loaded;
    wire data_evicted;
    wire data_missed;
    wire data_bus_free;
    wire data_bus_request_start;
    wire data_bus_request_write;
    wire data_bus_request_posted;
    wire data_bus_request_burst;
    wire [31:0] data_bus_request_address;
    wire [3:0] data_bus_request_lanes;
    wire [31:0] data_bus_request_data;
    wire bus_wb_cyc;
    wire bus_wb_stb;
    wire bus_wb_we;
    wire [31:0] bus_wb_adr;
    wire [3:0] bus_wb_sel;
    wire [31:0] bus_wb_dat_w;
    wire [2:0] bus_wb_cti;
    wire [1:0] bus_wb_bte;
    wire bus_reply_valid;
    wire bus_reply_last;
    wire bus_reply_error;
    wire [31:0] bus_reply_address;
    wire [31:0] bus_reply_data;
    wire bus_idle;
    wire bus_advances;
    wire [31:0] multiplier_0_low_word;
    wire [31:0] multiplier_0_high_word;
    wire serial_answer_done;
    wire [31:0] serial_answer_value;
    wire fpu_0_status_done;
    wire fpu_0_status_loading;
    wire [63:0] fpu_0_computed_value;
    wire [4:0] fpu_0_computed_flags;
    wire [63:0] fpu_0_to_store;
    wire fpu_0_halfway;
    wire [31:0] csrs_status_mtvec;
    wire [31:0] csrs_status_mepc;
    wire csrs_status_interrupt;
    wire csrs_status_external;
    wire [31:0] csrs_status_value;
    wire csrs_status_legal;
    wire [31:0] csrs_pic_table_address;
    wire [19:0] csrs_pic_table_mask;
    wire [31:0] csrs_last_send_pc;
    wire [31:0] csrs_last_send_ty;
    wire csrs_claims;
    wire [31:0] csrs_limits_old;
    wire [31:0] csrs_limits_stack;
    wire csrs_float_state_on;
    wire [2:0] csrs_float_state_rounding;
    wire [7:0] monitor_events;
    wire retirement_rvfi_valid;
    wire [63:0] retirement_rvfi_order;
    wire [31:0] retirement_rvfi_insn;
    wire retirement_rvfi_trap;
    wire retirement_rvfi_halt;
    wire retirement_rvfi_intr;
    wire [1:0] retirement_rvfi_mode;
    wire [1:0] retirement_rvfi_ixl;
    wire [4:0] retirement_rvfi_rs1_addr;
    wire [4:0] retirement_rvfi_rs2_addr;
    wire [31:0] retirement_rvfi_rs1_rdata;
    wire [31:0] retirement_rvfi_rs2_rdata;
    wire [4:0] retirement_rvfi_rd_addr;
    wire [31:0] retirement_rvfi_rd_wdata;
    wire [31:0] retirement_rvfi_pc_rdata;
    wire [31:0] retirement_rvfi_pc_wdata;
    wire [31:0] retirement_rvfi_mem_addr;
    wire [3:0] retirement_rvfi_mem_rmask;
    wire [3:0] retirement_rvfi_mem_wmask;
    wire [31:0] retirement_rvfi_mem_rdata;
    wire [31:0] retirement_rvfi_mem_wdata;
    wire retirement_line_in_line;
    wire [4:0] retirement_line_slot;
    wire retirement_line_annulled;
    wire retirement_line_sent;
    wire [31:0] retirement_line_type;
    wire retirement_interrupt_taken;
    wire [31:0] retirement_cause;

    picmode_fetch fetch (
        .clock(clock),
        .fetched_valid(fetch_fetched_valid),
        .fetched_step_pc(fetch_fetched_step_pc),
        .fetched_step_word(fetch_fetched_step_word),
        .fetched_step_in_line(fetch_fetched_step_in_line),
        .fetched_step_last(fetch_fetched_step_last),
        .fetched_step_guess_branch_taken(fetch_fetched_step_guess_branch_taken),
        .fetched_step_guess_branch_known(fetch_fetched_step_guess_branch_known),
        .fetched_step_guess_branch_conditional(fetch_fetched_step_guess_branch_conditional),
        .fetched_step_guess_branch_sends(fetch_fetched_step_guess_branch_sends),
        .fetched_step_guess_branch_varies(fetch_fetched_step_guess_branch_varies),
        .fetched_step_guess_branch_strength(fetch_fetched_step_guess_branch_strength),
        .fetched_step_guess_branch_trust(fetch_fetched_step_guess_branch_trust),
        .fetched_step_guess_branch_pattern(fetch_fetched_step_guess_branch_pattern),
        .fetched_step_guess_branch_rival(fetch_fetched_step_guess_branch_rival),
        .fetched_step_guess_branch_row(fetch_fetched_step_guess_branch_row),
        .fetched_step_guess_branch_pattern_row(fetch_fetched_step_guess_branch_pattern_row),
        .fetched_step_guess_branch_target_row(fetch_fetched_step_guess_branch_target_row),
        .fetched_step_guess_line_valid(fetch_fetched_step_guess_line_valid),
        .fetched_step_guess_line_empty(fetch_fetched_step_guess_line_empty),
        .fetched_step_guess_line_entry(fetch_fetched_step_guess_line_entry),
        .fetched_missed(fetch_fetched_missed),
        .fetched_kind_jal(fetch_fetched_kind_jal),
        .fetched_kind_returns(fetch_fetched_kind_returns),
        .fetched_kind_reads_rs1(fetch_fetched_kind_reads_rs1),
        .fetched_kind_reads_rs2(fetch_fetched_kind_reads_rs2),
        .fetched_kind_needs_rs1(fetch_fetched_kind_needs_rs1),
        .fetched_kind_needs_rs2(fetch_fetched_kind_needs_rs2),
        .fetched_kind_float(fetch_fetched_kind_float),
        .fetched_kind_float_store(fetch_fetched_kind_float_store),
        .fetched_kind_has_halves(fetch_fetched_kind_has_halves),
        .guessed_pc(fetch_guessed_pc),
        .stall(decode_stall),
        .busy(sequencer_holds_fetch),
        .restart_valid(sequencer_restart_valid),
        .restart_pc(sequencer_restart_pc),
        .correction_valid(memory_correction_valid),
        .correction_pc(memory_correction_pc),
        .from_decode_jumps(decode_detour_jumps),
        .from_decode_returns(decode_detour_returns),
        .from_decode_target(decode_detour_target),
        .return_address(decode_return_address),
        .restart_in_line(sequencer_restart_in_line),
        .committed(commit_position_entry),
        .held_pc(accessed_outcome_step_pc),
        .read_line(fetch_read_line),
        .line_position(fetch_line_position),
        .line_word_word(lines_line_word_word),
        .line_word_last(lines_line_word_last),
        .line_word_kind_jal(lines_line_word_kind_jal),
        .line_word_kind_returns(lines_line_word_kind_returns),
        .line_word_kind_reads_rs1(lines_line_word_kind_reads_rs1),
        .line_word_kind_reads_rs2(lines_line_word_kind_reads_rs2),
        .line_word_kind_needs_rs1(lines_line_word_kind_needs_rs1),
        .line_word_kind_needs_rs2(lines_line_word_kind_needs_rs2),
        .line_word_kind_float(lines_line_word_kind_float),
        .line_word_kind_float_store(lines_line_word_kind_float_store),
        .line_word_kind_has_halves(lines_line_word_kind_has_halves),
        .next_position(lines_next_position),
        .branch_lesson_valid(commit_branch_lesson_valid),
        .branch_lesson_pc(commit_branch_lesson_pc),
        .branch_lesson_guess_taken(commit_branch_lesson_guess_taken),
        .branch_lesson_guess_known(commit_branch_lesson_guess_known),
        .branch_lesson_guess_conditional(commit_branch_lesson_guess_conditional),
        .branch_lesson_guess_sends(commit_branch_lesson_guess_sends),
        .branch_lesson_guess_varies(commit_branch_lesson_guess_varies),
        .branch_lesson_guess_strength(commit_branch_lesson_guess_strength),
        .branch_lesson_guess_trust(commit_branch_lesson_guess_trust),
        .branch_lesson_guess_pattern(commit_branch_lesson_guess_pattern),
        .branch_lesson_guess_rival(commit_branch_lesson_guess_rival),
        .branch_lesson_guess_row(commit_branch_lesson_guess_row),
        .branch_lesson_guess_pattern_row(commit_branch_lesson_guess_pattern_row),
        .branch_lesson_guess_target_row(commit_branch_lesson_guess_target_row),
        .branch_lesson_transfers(commit_branch_lesson_transfers),
        .branch_lesson_conditional(commit_branch_lesson_conditional),
        .branch_lesson_indirect(commit_branch_lesson_indirect),
        .branch_lesson_returns(commit_branch_lesson_returns),
        .branch_lesson_taken(commit_branch_lesson_taken),
        .branch_lesson_target(commit_branch_lesson_target),
        .branch_lesson_sends(commit_branch_lesson_sends),
        .branch_lesson_is_check(commit_branch_lesson_is_check),
        .branch_lesson_line_valid(commit_branch_lesson_line_valid),
        .branch_lesson_line_empty(commit_branch_lesson_line_empty),
        .branch_lesson_line_entry(commit_branch_lesson_line_entry),
        .branch_lesson_was_right(commit_branch_lesson_was_right),
        .clear_row(sequencer_clear_row),
        .clear_instructions(sequencer_clear_instructions),
        .clear_guesses(sequencer_clear_guesses),
        .clear_evict_data(sequencer_clear_evict_data),
        .clear_drop_data(sequencer_clear_drop_data),
        .refill(sequencer_orders_refill),
        .bus_request_start(fetch_bus_request_start),
        .bus_request_write(fetch_bus_request_write),
        .bus_request_posted(fetch_bus_request_posted),
        .bus_request_burst(fetch_bus_request_burst),
        .bus_request_address(fetch_bus_request_address),
        .bus_request_lanes(fetch_bus_request_lanes),
        .bus_request_data(fetch_bus_request_data),
        .bus_reply_valid(bus_reply_valid),
        .bus_reply_last(bus_reply_last),
        .bus_reply_error(bus_reply_error),
        .bus_reply_address(bus_reply_address),
        .bus_reply_data(bus_reply_data),
        .bus_free(data_bus_free)
    );

    picmode_decode decode (
        .clock(clock),
        .fetched_valid(fetch_fetched_valid),
        .fetched_step_pc(fetch_fetched_step_pc),
        .fetched_step_word(fetch_fetched_step_word),
        .fetched_step_in_line(fetch_fetched_step_in_line),
        .fetched_step_last(fetch_fetched_step_last),
        .fetched_step_guess_branch_taken(fetch_fetched_step_guess_branch_taken),
        .fetched_step_guess_branch_known(fetch_fetched_step_guess_branch_known),
        .fetched_step_guess_branch_conditional(fetch_fetched_step_guess_branch_conditional),
        .fetched_step_guess_branch_sends(fetch_fetched_step_guess_branch_sends),
        .fetched_step_guess_branch_varies(fetch_fetched_step_guess_branch_varies),
        .fetched_step_guess_branch_strength(fetch_fetched_step_guess_branch_strength),
        .fetched_step_guess_branch_trust(fetch_fetched_step_guess_branch_trust),
        .fetched_step_guess_branch_pattern(fetch_fetched_step_guess_branch_pattern),
        .fetched_step_guess_branch_rival(fetch_fetched_step_guess_branch_rival),
        .fetched_step_guess_branch_row(fetch_fetched_step_guess_branch_row),
        .fetched_step_guess_branch_pattern_row(fetch_fetched_step_guess_branch_pattern_row),
        .fetched_step_guess_branch_target_row(fetch_fetched_step_guess_branch_target_row),
        .fetched_step_guess_line_valid(fetch_fetched_step_guess_line_valid),
        .fetched_step_guess_line_empty(fetch_fetched_step_guess_line_empty),
        .fetched_step_guess_line_entry(fetch_fetched_step_guess_line_entry),
        .fetched_missed(fetch_fetched_missed),
        .fetched_kind_jal(fetch_fetched_kind_jal),
        .fetched_kind_returns(fetch_fetched_kind_returns),
        .fetched_kind_reads_rs1(fetch_fetched_kind_reads_rs1),
        .fetched_kind_reads_rs2(fetch_fetched_kind_reads_rs2),
        .fetched_kind_needs_rs1(fetch_fetched_kind_needs_rs1),
        .fetched_kind_needs_rs2(fetch_fetched_kind_needs_rs2),
        .fetched_kind_float(fetch_fetched_kind_float),
        .fetched_kind_float_store(fetch_fetched_kind_float_store),
        .fetched_kind_has_halves(fetch_fetched_kind_has_halves),
        .guessed_pc(fetch_guessed_pc),
        .decoded_valid(decode_decoded_valid),
        .decoded_step_pc(decode_decoded_step_pc),
        .decoded_step_word(decode_decoded_step_word),
        .decoded_step_in_line(decode_decoded_step_in_line),
        .decoded_step_last(decode_decoded_step_last),
        .decoded_step_guess_branch_taken(decode_decoded_step_guess_branch_taken),
        .decoded_step_guess_branch_known(decode_decoded_step_guess_branch_known),
        .decoded_step_guess_branch_conditional(decode_decoded_step_guess_branch_conditional),
        .decoded_step_guess_branch_sends(decode_decoded_step_guess_branch_sends),
        .decoded_step_guess_branch_varies(decode_decoded_step_guess_branch_varies),
        .decoded_step_guess_branch_strength(decode_decoded_step_guess_branch_strength),
        .decoded_step_guess_branch_trust(decode_decoded_step_guess_branch_trust),
        .decoded_step_guess_branch_pattern(decode_decoded_step_guess_branch_pattern),
        .decoded_step_guess_branch_rival(decode_decoded_step_guess_branch_rival),
        .decoded_step_guess_branch_row(decode_decoded_step_guess_branch_row),
        .decoded_step_guess_branch_pattern_row(decode_decoded_step_guess_branch_pattern_row),
        .decoded_step_guess_branch_target_row(decode_decoded_step_guess_branch_target_row),
        .decoded_step_guess_line_valid(decode_decoded_step_guess_line_valid),
        .decoded_step_guess_line_empty(decode_decoded_step_guess_line_empty),
        .decoded_step_guess_line_entry(decode_decoded_step_guess_line_entry),
        .decoded_control_reads_rs1(decode_decoded_control_reads_rs1),
        .decoded_control_reads_rs2(decode_decoded_control_reads_rs2),
        .decoded_control_writes(decode_decoded_control_writes),
        .decoded_control_late(decode_decoded_control_late),
        .decoded_control_deferred(decode_decoded_control_deferred),
        .decoded_control_alu_subtract(decode_decoded_control_alu_subtract),
        .decoded_control_alu_bitwise(decode_decoded_control_alu_bitwise),
        .decoded_control_alu_shift(decode_decoded_control_alu_shift),
        .decoded_control_alu_set_if_less(decode_decoded_control_alu_set_if_less),
        .decoded_control_alu_compares_unsigned(decode_decoded_control_alu_compares_unsigned),
        .decoded_control_load(decode_decoded_control_load),
        .decoded_control_store(decode_decoded_control_store),
        .decoded_control_byte(decode_decoded_control_byte),
        .decoded_control_half(decode_decoded_control_half),
        .decoded_control_multiply(decode_decoded_control_multiply),
        .decoded_control_branch(decode_decoded_control_branch),
        .decoded_control_jump(decode_decoded_control_jump),
        .decoded_control_indirect(decode_decoded_control_indirect),
        .decoded_control_call(decode_decoded_control_call),
        .decoded_control_returns(decode_decoded_control_returns),
        .decoded_control_skip(decode_decoded_control_skip),
        .decoded_control_may_send(decode_decoded_control_may_send),
        .decoded_control_send(decode_decoded_control_send),
        .decoded_control_tagged(decode_decoded_control_tagged),
        .decoded_control_check_expects(decode_decoded_control_check_expects),
        .decoded_control_check_index(decode_decoded_control_check_index),
        .decoded_control_check_barrier(decode_decoded_control_check_barrier),
        .decoded_control_check_enters(decode_decoded_control_check_enters),
        .decoded_control_check_leaves(decode_decoded_control_check_leaves),
        .decoded_control_check_steps(decode_decoded_control_check_steps),
        .decoded_control_float(decode_decoded_control_float),
        .decoded_control_writes_float(decode_decoded_control_writes_float),
        .decoded_control_float_store(decode_decoded_control_float_store),
        .decoded_control_first_half(decode_decoded_control_first_half),
        .decoded_control_second_half(decode_decoded_control_second_half),
        .decoded_task(decode_decoded_task),
        .decoded_cause(decode_decoded_cause),
        .decoded_a(decode_decoded_a),
        .decoded_b(decode_decoded_b),
        .decoded_rs2(decode_decoded_rs2),
        .decoded_pending(decode_decoded_pending),
        .decoded_awaits_a(decode_decoded_awaits_a),
        .decoded_awaits_rs2(decode_decoded_awaits_rs2),
        .decoded_following(decode_decoded_following),
        .decoded_target(decode_decoded_target),
        .decoded_guessed_pc(decode_decoded_guessed_pc),
        .stall(decode_stall),
        .detour_jumps(decode_detour_jumps),
        .detour_returns(decode_detour_returns),
        .detour_target(decode_detour_target),
        .return_address(decode_return_address),
        .discard(discard),
        .attention(sequencer_attention),
        .from_execute_writes(execute_forward_writes),
        .from_execute_rd(execute_forward_rd),
        .from_execute_pending(execute_forward_pending),
        .from_execute_value(execute_forward_value),
        .from_memory_writes(memory_forward_writes),
        .from_memory_rd(memory_forward_rd),
        .from_memory_pending(memory_forward_pending),
        .from_memory_value(memory_forward_value),
        .from_commit_writes(commit_forward_writes),
        .from_commit_rd(commit_forward_rd),
        .from_commit_pending(commit_forward_pending),
        .from_commit_value(commit_forward_value),
        .committed_move_push(commit_stack_move_push),
        .committed_move_pop(commit_stack_move_pop),
        .committed_move_link(commit_stack_move_link),
        .memory_valid(execute_executed_valid),
        .float_state_on(csrs_float_state_on),
        .float_state_rounding(csrs_float_state_rounding),
        .float_request_valid(decode_float_request_valid),
        .float_request_word(decode_float_request_word),
        .float_request_rounding(decode_float_request_rounding),
        .float_status_done(fpu_0_status_done),
        .float_status_loading(fpu_0_status_loading),
        .restarts(sequencer_restart_valid),
        .halfway(fpu_0_halfway)
    );

    picmode_execute execute (
        .clock(clock),
        .decoded_valid(decode_decoded_valid),
        .decoded_step_pc(decode_decoded_step_pc),
        .decoded_step_word(decode_decoded_step_word),
        .decoded_step_in_line(decode_decoded_step_in_line),
        .decoded_step_last(decode_decoded_step_last),
        .decoded_step_guess_branch_taken(decode_decoded_step_guess_branch_taken),
        .decoded_step_guess_branch_known(decode_decoded_step_guess_branch_known),
        .decoded_step_guess_branch_conditional(decode_decoded_step_guess_branch_conditional),
        .decoded_step_guess_branch_sends(decode_decoded_step_guess_branch_sends),
        .decoded_step_guess_branch_varies(decode_decoded_step_guess_branch_varies),
        .decoded_step_guess_branch_strength(decode_decoded_step_guess_branch_strength),
        .decoded_step_guess_branch_trust(decode_decoded_step_guess_branch_trust),
        .decoded_step_guess_branch_pattern(decode_decoded_step_guess_branch_pattern),
        .decoded_step_guess_branch_rival(decode_decoded_step_guess_branch_rival),
        .decoded_step_guess_branch_row(decode_decoded_step_guess_branch_row),
        .decoded_step_guess_branch_pattern_row(decode_decoded_step_guess_branch_pattern_row),
        .decoded_step_guess_branch_target_row(decode_decoded_step_guess_branch_target_row),
        .decoded_step_guess_line_valid(decode_decoded_step_guess_line_valid),
        .decoded_step_guess_line_empty(decode_decoded_step_guess_line_empty),
        .decoded_step_guess_line_entry(decode_decoded_step_guess_line_entry),
        .decoded_control_reads_rs1(decode_decoded_control_reads_rs1),
        .decoded_control_reads_rs2(decode_decoded_control_reads_rs2),
        .decoded_control_writes(decode_decoded_control_writes),
        .decoded_control_late(decode_decoded_control_late),
        .decoded_control_deferred(decode_decoded_control_deferred),
        .decoded_control_alu_subtract(decode_decoded_control_alu_subtract),
        .decoded_control_alu_bitwise(decode_decoded_control_alu_bitwise),
        .decoded_control_alu_shift(decode_decoded_control_alu_shift),
        .decoded_control_alu_set_if_less(decode_decoded_control_alu_set_if_less),
        .decoded_control_alu_compares_unsigned(decode_decoded_control_alu_compares_unsigned),
        .decoded_control_load(decode_decoded_control_load),
        .decoded_control_store(decode_decoded_control_store),
        .decoded_control_byte(decode_decoded_control_byte),
        .decoded_control_half(decode_decoded_control_half),
        .decoded_control_multiply(decode_decoded_control_multiply),
        .decoded_control_branch(decode_decoded_control_branch),
        .decoded_control_jump(decode_decoded_control_jump),
        .decoded_control_indirect(decode_decoded_control_indirect),
        .decoded_control_call(decode_decoded_control_call),
        .decoded_control_returns(decode_decoded_control_returns),
        .decoded_control_skip(decode_decoded_control_skip),
        .decoded_control_may_send(decode_decoded_control_may_send),
        .decoded_control_send(decode_decoded_control_send),
        .decoded_control_tagged(decode_decoded_control_tagged),
        .decoded_control_check_expects(decode_decoded_control_check_expects),
        .decoded_control_check_index(decode_decoded_control_check_index),
        .decoded_control_check_barrier(decode_decoded_control_check_barrier),
        .decoded_control_check_enters(decode_decoded_control_check_enters),
        .decoded_control_check_leaves(decode_decoded_control_check_leaves),
        .decoded_control_check_steps(decode_decoded_control_check_steps),
        .decoded_control_float(decode_decoded_control_float),
        .decoded_control_writes_float(decode_decoded_control_writes_float),
        .decoded_control_float_store(decode_decoded_control_float_store),
        .decoded_control_first_half(decode_decoded_control_first_half),
        .decoded_control_second_half(decode_decoded_control_second_half),
        .decoded_task(decode_decoded_task),
        .decoded_cause(decode_decoded_cause),
        .decoded_a(decode_decoded_a),
        .decoded_b(decode_decoded_b),
        .decoded_rs2(decode_decoded_rs2),
        .decoded_pending(decode_decoded_pending),
        .decoded_awaits_a(decode_decoded_awaits_a),
        .decoded_awaits_rs2(decode_decoded_awaits_rs2),
        .decoded_following(decode_decoded_following),
        .decoded_target(decode_decoded_target),
        .decoded_guessed_pc(decode_decoded_guessed_pc),
        .executed_valid(execute_executed_valid),
        .executed_outcome_step_pc(execute_executed_outcome_step_pc),
        .executed_outcome_step_word(execute_executed_outcome_step_word),
        .executed_outcome_step_in_line(execute_executed_outcome_step_in_line),
        .executed_outcome_step_last(execute_executed_outcome_step_last),
        .executed_outcome_step_guess_branch_taken(execute_executed_outcome_step_guess_branch_taken),
        .executed_outcome_step_guess_branch_known(execute_executed_outcome_step_guess_branch_known),
        .executed_outcome_step_guess_branch_conditional(execute_executed_outcome_step_guess_branch_conditional),
        .executed_outcome_step_guess_branch_sends(execute_executed_outcome_step_guess_branch_sends),
        .executed_outcome_step_guess_branch_varies(execute_executed_outcome_step_guess_branch_varies),
        .executed_outcome_step_guess_branch_strength(execute_executed_outcome_step_guess_branch_strength),
        .executed_outcome_step_guess_branch_trust(execute_executed_outcome_step_guess_branch_trust),
        .executed_outcome_step_guess_branch_pattern(execute_executed_outcome_step_guess_branch_pattern),
        .executed_outcome_step_guess_branch_rival(execute_executed_outcome_step_guess_branch_rival),
        .executed_outcome_step_guess_branch_row(execute_executed_outcome_step_guess_branch_row),
        .executed_outcome_step_guess_branch_pattern_row(execute_executed_outcome_step_guess_branch_pattern_row),
        .executed_outcome_step_guess_branch_target_row(execute_executed_outcome_step_guess_branch_target_row),
        .executed_outcome_step_guess_line_valid(execute_executed_outcome_step_guess_line_valid),
        .executed_outcome_step_guess_line_empty(execute_executed_outcome_step_guess_line_empty),
        .executed_outcome_step_guess_line_entry(execute_executed_outcome_step_guess_line_entry),
        .executed_outcome_control_reads_rs1(execute_executed_outcome_control_reads_rs1),
        .executed_outcome_control_reads_rs2(execute_executed_outcome_control_reads_rs2),
        .executed_outcome_control_writes(execute_executed_outcome_control_writes),
        .executed_outcome_control_late(execute_executed_outcome_control_late),
        .executed_outcome_control_deferred(execute_executed_outcome_control_deferred),
        .executed_outcome_control_alu_subtract(execute_executed_outcome_control_alu_subtract),
        .executed_outcome_control_alu_bitwise(execute_executed_outcome_control_alu_bitwise),
        .executed_outcome_control_alu_shift(execute_executed_outcome_control_alu_shift),
        .executed_outcome_control_alu_set_if_less(execute_executed_outcome_control_alu_set_if_less),
        .executed_outcome_control_alu_compares_unsigned(execute_executed_outcome_control_alu_compares_unsigned),
        .executed_outcome_control_load(execute_executed_outcome_control_load),
        .executed_outcome_control_store(execute_executed_outcome_control_store),
        .executed_outcome_control_byte(execute_executed_outcome_control_byte),
        .executed_outcome_control_half(execute_executed_outcome_control_half),
        .executed_outcome_control_multiply(execute_executed_outcome_control_multiply),
        .executed_outcome_control_branch(execute_executed_outcome_control_branch),
        .executed_outcome_control_jump(execute_executed_outcome_control_jump),
        .executed_outcome_control_indirect(execute_executed_outcome_control_indirect),
        .executed_outcome_control_call(execute_executed_outcome_control_call),
        .executed_outcome_control_returns(execute_executed_outcome_control_returns),
        .executed_outcome_control_skip(execute_executed_outcome_control_skip),
        .executed_outcome_control_may_send(execute_executed_outcome_control_may_send),
        .executed_outcome_control_send(execute_executed_outcome_control_send),
        .executed_outcome_control_tagged(execute_executed_outcome_control_tagged),
        .executed_outcome_control_check_expects(execute_executed_outcome_control_check_expects),
        .executed_outcome_control_check_index(execute_executed_outcome_control_check_index),
        .executed_outcome_control_check_barrier(execute_executed_outcome_control_check_barrier),
        .executed_outcome_control_check_enters(execute_executed_outcome_control_check_enters),
        .executed_outcome_control_check_leaves(execute_executed_outcome_control_check_leaves),
        .executed_outcome_control_check_steps(execute_executed_outcome_control_check_steps),
        .executed_outcome_control_float(execute_executed_outcome_control_float),
        .executed_outcome_control_writes_float(execute_executed_outcome_control_writes_float),
        .executed_outcome_control_float_store(execute_executed_outcome_control_float_store),
        .executed_outcome_control_first_half(execute_executed_outcome_control_first_half),
        .executed_outcome_control_second_half(execute_executed_outcome_control_second_half),
        .executed_outcome_annulled(execute_executed_outcome_annulled),
        .executed_outcome_result(execute_executed_outcome_result),
        .executed_outcome_address(execute_executed_outcome_address),
        .executed_outcome_lanes(execute_executed_outcome_lanes),
        .executed_outcome_rs1(execute_executed_outcome_rs1),
        .executed_outcome_rs2(execute_executed_outcome_rs2),
        .executed_outcome_next_pc(execute_executed_outcome_next_pc),
        .executed_outcome_taken(execute_executed_outcome_taken),
        .executed_outcome_mispredicted(execute_executed_outcome_mispredicted),
        .executed_outcome_failed(execute_executed_outcome_failed),
        .executed_outcome_expected(execute_executed_outcome_expected),
        .executed_task(execute_executed_task),
        .executed_cause(execute_executed_cause),
        .executed_to_integer(execute_executed_to_integer),
        .executed_doubted(execute_executed_doubted),
        .executed_wrong_if_taken(execute_executed_wrong_if_taken),
        .executed_wrong_unless_taken(execute_executed_wrong_unless_taken),
        .discard(discard),
        .forward_writes(execute_forward_writes),
        .forward_rd(execute_forward_rd),
        .forward_pending(execute_forward_pending),
        .forward_value(execute_forward_value),
        .from_float(computed_value[31:0]),
        .float_to_store(fpu_0_to_store),
        .awaited(memory_forward_value),
        .address(execute_address),
        .lanes(execute_lanes),
        .line_check_same_site(lines_check_same_site),
        .line_check_ty(lines_check_ty)
    );

    picmode_memory memory (
        .clock(clock),
        .executed_valid(execute_executed_valid),
        .executed_outcome_step_pc(execute_executed_outcome_step_pc),
        .executed_outcome_step_word(execute_executed_outcome_step_word),
        .executed_outcome_step_in_line(execute_executed_outcome_step_in_line),
        .executed_outcome_step_last(execute_executed_outcome_step_last),
        .executed_outcome_step_guess_branch_taken(execute_executed_outcome_step_guess_branch_taken),
        .executed_outcome_step_guess_branch_known(execute_executed_outcome_step_guess_branch_known),
        .executed_outcome_step_guess_branch_conditional(execute_executed_outcome_step_guess_branch_conditional),
        .executed_outcome_step_guess_branch_sends(execute_executed_outcome_step_guess_branch_sends),
        .executed_outcome_step_guess_branch_varies(execute_executed_outcome_step_guess_branch_varies),
        .executed_outcome_step_guess_branch_strength(execute_executed_outcome_step_guess_branch_strength),
        .executed_outcome_step_guess_branch_trust(execute_executed_outcome_step_guess_branch_trust),
        .executed_outcome_step_guess_branch_pattern(execute_executed_outcome_step_guess_branch_pattern),
        .executed_outcome_step_guess_branch_rival(execute_executed_outcome_step_guess_branch_rival),
        .executed_outcome_step_guess_branch_row(execute_executed_outcome_step_guess_branch_row),
        .executed_outcome_step_guess_branch_pattern_row(execute_executed_outcome_step_guess_branch_pattern_row),
        .executed_outcome_step_guess_branch_target_row(execute_executed_outcome_step_guess_branch_target_row),
        .executed_outcome_step_guess_line_valid(execute_executed_outcome_step_guess_line_valid),
        .executed_outcome_step_guess_line_empty(execute_executed_outcome_step_guess_line_empty),
        .executed_outcome_step_guess_line_entry(execute_executed_outcome_step_guess_line_entry),
        .executed_outcome_control_reads_rs1(execute_executed_outcome_control_reads_rs1),
        .executed_outcome_control_reads_rs2(execute_executed_outcome_control_reads_rs2),
        .executed_outcome_control_writes(execute_executed_outcome_control_writes),
        .executed_outcome_control_late(execute_executed_outcome_control_late),
        .executed_outcome_control_deferred(execute_executed_outcome_control_deferred),
        .executed_outcome_control_alu_subtract(execute_executed_outcome_control_alu_subtract),
        .executed_outcome_control_alu_bitwise(execute_executed_outcome_control_alu_bitwise),
        .executed_outcome_control_alu_shift(execute_executed_outcome_control_alu_shift),
        .executed_outcome_control_alu_set_if_less(execute_executed_outcome_control_alu_set_if_less),
        .executed_outcome_control_alu_compares_unsigned(execute_executed_outcome_control_alu_compares_unsigned),
        .executed_outcome_control_load(execute_executed_outcome_control_load),
        .executed_outcome_control_store(execute_executed_outcome_control_store),
        .executed_outcome_control_byte(execute_executed_outcome_control_byte),
        .executed_outcome_control_half(execute_executed_outcome_control_half),
        .executed_outcome_control_multiply(execute_executed_outcome_control_multiply),
        .executed_outcome_control_branch(execute_executed_outcome_control_branch),
        .executed_outcome_control_jump(execute_executed_outcome_control_jump),
        .executed_outcome_control_indirect(execute_executed_outcome_control_indirect),
        .executed_outcome_control_call(execute_executed_outcome_control_call),
        .executed_outcome_control_returns(execute_executed_outcome_control_returns),
        .executed_outcome_control_skip(execute_executed_outcome_control_skip),
        .executed_outcome_control_may_send(execute_executed_outcome_control_may_send),
        .executed_outcome_control_send(execute_executed_outcome_control_send),
        .executed_outcome_control_tagged(execute_executed_outcome_control_tagged),
        .executed_outcome_control_check_expects(execute_executed_outcome_control_check_expects),
        .executed_outcome_control_check_index(execute_executed_outcome_control_check_index),
        .executed_outcome_control_check_barrier(execute_executed_outcome_control_check_barrier),
        .executed_outcome_control_check_enters(execute_executed_outcome_control_check_enters),
        .executed_outcome_control_check_leaves(execute_executed_outcome_control_check_leaves),
        .executed_outcome_control_check_steps(execute_executed_outcome_control_check_steps),
        .executed_outcome_control_float(execute_executed_outcome_control_float),
        .executed_outcome_control_writes_float(execute_executed_outcome_control_writes_float),
        .executed_outcome_control_float_store(execute_executed_outcome_control_float_store),
        .executed_outcome_control_first_half(execute_executed_outcome_control_first_half),
        .executed_outcome_control_second_half(execute_executed_outcome_control_second_half),
        .executed_outcome_annulled(execute_executed_outcome_annulled),
        .executed_outcome_result(execute_executed_outcome_result),
        .executed_outcome_address(execute_executed_outcome_address),
        .executed_outcome_lanes(execute_executed_outcome_lanes),
        .executed_outcome_rs1(execute_executed_outcome_rs1),
        .executed_outcome_rs2(execute_executed_outcome_rs2),
        .executed_outcome_next_pc(execute_executed_outcome_next_pc),
        .executed_outcome_taken(execute_executed_outcome_taken),
        .executed_outcome_mispredicted(execute_executed_outcome_mispredicted),
        .executed_outcome_failed(execute_executed_outcome_failed),
        .executed_outcome_expected(execute_executed_outcome_expected),
        .executed_task(execute_executed_task),
        .executed_cause(execute_executed_cause),
        .executed_to_integer(execute_executed_to_integer),
        .executed_doubted(execute_executed_doubted),
        .executed_wrong_if_taken(execute_executed_wrong_if_taken),
        .executed_wrong_unless_taken(execute_executed_wrong_unless_taken),
        .accessed_valid(memory_accessed_valid),
        .accessed_has_task(memory_accessed_has_task),
        .accessed_data_missed(memory_accessed_data_missed),
        .accessed_line_unconfirmed(memory_accessed_line_unconfirmed),
        .accessed_task(memory_accessed_task),
        .accessed_cause(memory_accessed_cause),
        .accessed_outcome_step_pc(memory_accessed_outcome_step_pc),
        .accessed_outcome_step_word(memory_accessed_outcome_step_word),
        .accessed_outcome_step_in_line(memory_accessed_outcome_step_in_line),
        .accessed_outcome_step_last(memory_accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(memory_accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(memory_accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(memory_accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(memory_accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(memory_accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(memory_accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(memory_accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(memory_accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(memory_accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(memory_accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(memory_accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(memory_accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(memory_accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(memory_accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(memory_accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(memory_accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(memory_accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(memory_accessed_outcome_control_writes),
        .accessed_outcome_control_late(memory_accessed_outcome_control_late),
        .accessed_outcome_control_deferred(memory_accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(memory_accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(memory_accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(memory_accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(memory_accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(memory_accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(memory_accessed_outcome_control_load),
        .accessed_outcome_control_store(memory_accessed_outcome_control_store),
        .accessed_outcome_control_byte(memory_accessed_outcome_control_byte),
        .accessed_outcome_control_half(memory_accessed_outcome_control_half),
        .accessed_outcome_control_multiply(memory_accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(memory_accessed_outcome_control_branch),
        .accessed_outcome_control_jump(memory_accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(memory_accessed_outcome_control_indirect),
        .accessed_outcome_control_call(memory_accessed_outcome_control_call),
        .accessed_outcome_control_returns(memory_accessed_outcome_control_returns),
        .accessed_outcome_control_skip(memory_accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(memory_accessed_outcome_control_may_send),
        .accessed_outcome_control_send(memory_accessed_outcome_control_send),
        .accessed_outcome_control_tagged(memory_accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(memory_accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(memory_accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(memory_accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(memory_accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(memory_accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(memory_accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(memory_accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(memory_accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(memory_accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(memory_accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(memory_accessed_outcome_control_second_half),
        .accessed_outcome_annulled(memory_accessed_outcome_annulled),
        .accessed_outcome_result(memory_accessed_outcome_result),
        .accessed_outcome_address(memory_accessed_outcome_address),
        .accessed_outcome_lanes(memory_accessed_outcome_lanes),
        .accessed_outcome_rs1(memory_accessed_outcome_rs1),
        .accessed_outcome_rs2(memory_accessed_outcome_rs2),
        .accessed_outcome_next_pc(memory_accessed_outcome_next_pc),
        .accessed_outcome_taken(memory_accessed_outcome_taken),
        .accessed_outcome_mispredicted(memory_accessed_outcome_mispredicted),
        .accessed_outcome_failed(memory_accessed_outcome_failed),
        .accessed_outcome_expected(memory_accessed_outcome_expected),
        .accessed_value(memory_accessed_value),
        .accessed_word(memory_accessed_word),
        .accessed_has_line(memory_accessed_has_line),
        .accessed_way(memory_accessed_way),
        .correction_valid(memory_correction_valid),
        .correction_pc(memory_correction_pc),
        .forward_writes(memory_forward_writes),
        .forward_rd(memory_forward_rd),
        .forward_pending(memory_forward_pending),
        .forward_value(memory_forward_value),
        .lookup_hit(data_lookup_hit),
        .lookup_way(data_lookup_way),
        .lookup_word(data_lookup_word),
        .lookup_present(data_lookup_present),
        .product(multiplier_0_low_word),
        .next_address(execute_address),
        .next_lanes(execute_lanes),
        .limits_old(csrs_limits_old),
        .limits_stack(csrs_limits_stack),
        .busy(busy),
        .replacement(sequencer_replacement),
        .accessing(sequencer_accessing),
        .arriving(data_loaded)
    );

    picmode_commit commit (
        .clock(clock),
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .product(multiplier_0_high_word),
        .busy(busy),
        .finish(sequencer_orders_finish),
        .found_valid(lines_verdict_line_valid),
        .found_empty(lines_verdict_line_empty),
        .found_entry(lines_verdict_line_entry),
        .cached(lines_verdict_cached),
        .retiring_valid(commit_retiring_valid),
        .retiring_sent(commit_retiring_sent),
        .retiring_line_follows(commit_retiring_line_follows),
        .retiring_guessed_line(commit_retiring_guessed_line),
        .retiring_ty(commit_retiring_ty),
        .forward_writes(commit_forward_writes),
        .forward_rd(commit_forward_rd),
        .forward_pending(commit_forward_pending),
        .forward_value(commit_forward_value),
        .store_address(commit_store_address),
        .store_lanes(commit_store_lanes),
        .store_data(commit_store_data),
        .position_entry(commit_position_entry),
        .position_slot(commit_position_slot),
        .stack_move_push(commit_stack_move_push),
        .stack_move_pop(commit_stack_move_pop),
        .stack_move_link(commit_stack_move_link),
        .branch_lesson_valid(commit_branch_lesson_valid),
        .branch_lesson_pc(commit_branch_lesson_pc),
        .branch_lesson_guess_taken(commit_branch_lesson_guess_taken),
        .branch_lesson_guess_known(commit_branch_lesson_guess_known),
        .branch_lesson_guess_conditional(commit_branch_lesson_guess_conditional),
        .branch_lesson_guess_sends(commit_branch_lesson_guess_sends),
        .branch_lesson_guess_varies(commit_branch_lesson_guess_varies),
        .branch_lesson_guess_strength(commit_branch_lesson_guess_strength),
        .branch_lesson_guess_trust(commit_branch_lesson_guess_trust),
        .branch_lesson_guess_pattern(commit_branch_lesson_guess_pattern),
        .branch_lesson_guess_rival(commit_branch_lesson_guess_rival),
        .branch_lesson_guess_row(commit_branch_lesson_guess_row),
        .branch_lesson_guess_pattern_row(commit_branch_lesson_guess_pattern_row),
        .branch_lesson_guess_target_row(commit_branch_lesson_guess_target_row),
        .branch_lesson_transfers(commit_branch_lesson_transfers),
        .branch_lesson_conditional(commit_branch_lesson_conditional),
        .branch_lesson_indirect(commit_branch_lesson_indirect),
        .branch_lesson_returns(commit_branch_lesson_returns),
        .branch_lesson_taken(commit_branch_lesson_taken),
        .branch_lesson_target(commit_branch_lesson_target),
        .branch_lesson_sends(commit_branch_lesson_sends),
        .branch_lesson_is_check(commit_branch_lesson_is_check),
        .branch_lesson_line_valid(commit_branch_lesson_line_valid),
        .branch_lesson_line_empty(commit_branch_lesson_line_empty),
        .branch_lesson_line_entry(commit_branch_lesson_line_entry),
        .branch_lesson_was_right(commit_branch_lesson_was_right)
    );

    picmode_sequencer sequencer (
        .clock(clock),
        .reset(reset),
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .retiring_valid(commit_retiring_valid),
        .retiring_sent(commit_retiring_sent),
        .retiring_line_follows(commit_retiring_line_follows),
        .retiring_guessed_line(commit_retiring_guessed_line),
        .retiring_ty(commit_retiring_ty),
        .busy(sequencer_busy),
        .holds_fetch(sequencer_holds_fetch),
        .orders_refill(sequencer_orders_refill),
        .orders_access(sequencer_orders_access),
        .orders_search(sequencer_orders_search),
        .orders_abandon(sequencer_orders_abandon),
        .orders_calculate(sequencer_orders_calculate),
        .orders_write_csr(sequencer_orders_write_csr),
        .orders_mret(sequencer_orders_mret),
        .orders_finish(sequencer_orders_finish),
        .may_search(sequencer_may_search),
        .accessing(sequencer_accessing),
        .trap_valid(sequencer_trap_valid),
        .trap_interrupt(sequencer_trap_interrupt),
        .trap_cause(sequencer_trap_cause),
        .trap_value(sequencer_trap_value),
        .clear_row(sequencer_clear_row),
        .clear_instructions(sequencer_clear_instructions),
        .clear_guesses(sequencer_clear_guesses),
        .clear_evict_data(sequencer_clear_evict_data),
        .clear_drop_data(sequencer_clear_drop_data),
        .replacement(sequencer_replacement),
        .restart_valid(sequencer_restart_valid),
        .restart_pc(sequencer_restart_pc),
        .restart_in_line(sequencer_restart_in_line),
        .resume(sequencer_resume),
        .attention(sequencer_attention),
        .status_mtvec(csrs_status_mtvec),
        .status_mepc(csrs_status_mepc),
        .status_interrupt(csrs_status_interrupt),
        .status_external(csrs_status_external),
        .status_value(csrs_status_value),
        .status_legal(csrs_status_legal),
        .bus_reply_valid(bus_reply_valid),
        .bus_reply_last(bus_reply_last),
        .bus_reply_error(bus_reply_error),
        .bus_reply_address(bus_reply_address),
        .bus_reply_data(bus_reply_data),
        .delivery_valid(data_delivery_valid),
        .delivery_last(data_delivery_last),
        .delivery_word(data_delivery_word),
        .delivery_error(data_delivery_error),
        .delivery_address(data_delivery_address),
        .arriving(data_loaded),
        .bus_free(data_bus_free),
        .verdict_line_valid(lines_verdict_line_valid),
        .verdict_line_empty(lines_verdict_line_empty),
        .verdict_line_entry(lines_verdict_line_entry),
        .verdict_cached(lines_verdict_cached),
        .verdict_absent(lines_verdict_absent),
        .verdict_too_long(lines_verdict_too_long),
        .verdict_missed(lines_verdict_missed),
        .answer_done(serial_answer_done),
        .answer_value(serial_answer_value),
        .evicted(data_evicted),
        .halt(halt),
        .debug_evict(debug_evict),
        .debug_jump(debug_jump),
        .debug_address(debug_address),
        .halted(sequencer_halted),
        .debug_ready(sequencer_debug_ready)
    );

    picmode_lines lines (
        .clock(clock),
        .reset(reset),
        .read_line(fetch_read_line),
        .line_position(fetch_line_position),
        .line_word_word(lines_line_word_word),
        .line_word_last(lines_line_word_last),
        .line_word_kind_jal(lines_line_word_kind_jal),
        .line_word_kind_returns(lines_line_word_kind_returns),
        .line_word_kind_reads_rs1(lines_line_word_kind_reads_rs1),
        .line_word_kind_reads_rs2(lines_line_word_kind_reads_rs2),
        .line_word_kind_needs_rs1(lines_line_word_kind_needs_rs1),
        .line_word_kind_needs_rs2(lines_line_word_kind_needs_rs2),
        .line_word_kind_float(lines_line_word_kind_float),
        .line_word_kind_float_store(lines_line_word_kind_float_store),
        .line_word_kind_has_halves(lines_line_word_kind_has_halves),
        .next_position(lines_next_position),
        .guessed_pc(fetch_fetched_step_pc),
        .guessed_empty(fetch_fetched_step_guess_line_empty),
        .check_same_site(lines_check_same_site),
        .check_ty(lines_check_ty),
        .sought_pc(accessed_outcome_step_pc),
        .sought_ty(commit_retiring_ty),
        .clear_row(sequencer_clear_row),
        .clear_instructions(sequencer_clear_instructions),
        .clear_guesses(sequencer_clear_guesses),
        .clear_evict_data(sequencer_clear_evict_data),
        .clear_drop_data(sequencer_clear_drop_data),
        .start(sequencer_orders_search),
        .may_start(sequencer_may_search),
        .abandon(sequencer_orders_abandon),
        .pic_table_address(csrs_pic_table_address),
        .pic_table_mask(csrs_pic_table_mask),
        .verdict_line_valid(lines_verdict_line_valid),
        .verdict_line_empty(lines_verdict_line_empty),
        .verdict_line_entry(lines_verdict_line_entry),
        .verdict_cached(lines_verdict_cached),
        .verdict_absent(lines_verdict_absent),
        .verdict_too_long(lines_verdict_too_long),
        .verdict_missed(lines_verdict_missed),
        .read_start(lines_read_start),
        .read_cancel(lines_read_cancel),
        .read_address(lines_read_address),
        .read_count(lines_read_count),
        .delivery_valid(data_delivery_valid),
        .delivery_last(data_delivery_last),
        .delivery_word(data_delivery_word),
        .delivery_error(data_delivery_error),
        .delivery_address(data_delivery_address)
    );

    picmode_data data (
        .clock(clock),
        .reset(reset),
        .pipeline_address(execute_address),
        .lookup_hit(data_lookup_hit),
        .lookup_way(data_lookup_way),
        .lookup_word(data_lookup_word),
        .lookup_present(data_lookup_present),
        .store_address(commit_store_address),
        .store_lanes(commit_store_lanes),
        .store_data(commit_store_data),
        .retires(commit_retiring_valid),
        .has_line(accessed_has_line),
        .hit_way(accessed_way),
        .lanes(accessed_outcome_lanes),
        .access(sequencer_orders_access),
        .claims(csrs_claims),
        .read_start(lines_read_start),
        .read_cancel(lines_read_cancel),
        .read_address(lines_read_address),
        .read_count(lines_read_count),
        .delivery_valid(data_delivery_valid),
        .delivery_last(data_delivery_last),
        .delivery_word(data_delivery_word),
        .delivery_error(data_delivery_error),
        .delivery_address(data_delivery_address),
        .loaded(data_loaded),
        .clear_row(sequencer_clear_row),
        .clear_instructions(sequencer_clear_instructions),
        .clear_guesses(sequencer_clear_guesses),
        .clear_evict_data(sequencer_clear_evict_data),
        .clear_drop_data(sequencer_clear_drop_data),
        .evicted(data_evicted),
        .missed(data_missed),
        .bus_free(data_bus_free),
        .bus_idle(bus_idle),
        .bus_request_start(data_bus_request_start),
        .bus_request_write(data_bus_request_write),
        .bus_request_posted(data_bus_request_posted),
        .bus_request_burst(data_bus_request_burst),
        .bus_request_address(data_bus_request_address),
        .bus_request_lanes(data_bus_request_lanes),
        .bus_request_data(data_bus_request_data),
        .bus_reply_valid(bus_reply_valid),
        .bus_reply_last(bus_reply_last),
        .bus_reply_error(bus_reply_error),
        .bus_reply_address(bus_reply_address),
        .bus_reply_data(bus_reply_data),
        .bus_advances(bus_advances)
    );

    picmode_bus bus (
        .clock(clock),
        .reset(reset),
        .wb_cyc(bus_wb_cyc),
        .wb_stb(bus_wb_stb),
        .wb_we(bus_wb_we),
        .wb_adr(bus_wb_adr),
        .wb_sel(bus_wb_sel),
        .wb_dat_w(bus_wb_dat_w),
        .wb_cti(bus_wb_cti),
        .wb_bte(bus_wb_bte),
        .wb_ack(wb_ack),
        .wb_err(wb_err),
        .wb_dat_r(wb_dat_r),
        .for_instructions_start(fetch_bus_request_start),
        .for_instructions_write(fetch_bus_request_write),
        .for_instructions_posted(fetch_bus_request_posted),
        .for_instructions_burst(fetch_bus_request_burst),
        .for_instructions_address(fetch_bus_request_address),
        .for_instructions_lanes(fetch_bus_request_lanes),
        .for_instructions_data(fetch_bus_request_data),
        .for_data_start(data_bus_request_start),
        .for_data_write(data_bus_request_write),
        .for_data_posted(data_bus_request_posted),
        .for_data_burst(data_bus_request_burst),
        .for_data_address(data_bus_request_address),
        .for_data_lanes(data_bus_request_lanes),
        .for_data_data(data_bus_request_data),
        .reply_valid(bus_reply_valid),
        .reply_last(bus_reply_last),
        .reply_error(bus_reply_error),
        .reply_address(bus_reply_address),
        .reply_data(bus_reply_data),
        .idle(bus_idle),
        .advances(bus_advances)
    );

    picmode_multiplier multiplier_0 (
        .clock(clock),
        .problem_word(factors_word),
        .problem_a(factors_a),
        .problem_b(factors_b),
        .low_word(multiplier_0_low_word),
        .high_word(multiplier_0_high_word)
    );

    picmode_serial serial (
        .clock(clock),
        .start(sequencer_orders_calculate),
        .problem_word(accessed_outcome_step_word),
        .problem_a(accessed_outcome_result),
        .problem_b(accessed_outcome_rs2),
        .answer_done(serial_answer_done),
        .answer_value(serial_answer_value)
    );

    picmode_fpu fpu_0 (
        .clock(clock),
        .request_valid(decode_float_request_valid),
        .request_word(decode_float_request_word),
        .request_rounding(decode_float_request_rounding),
        .status_done(fpu_0_status_done),
        .status_loading(fpu_0_status_loading),
        .computed_value(fpu_0_computed_value),
        .computed_flags(fpu_0_computed_flags),
        .to_store(fpu_0_to_store),
        .discard(discard),
        .decoded_valid(decode_decoded_valid),
        .decoded_step_pc(decode_decoded_step_pc),
        .decoded_step_word(decode_decoded_step_word),
        .decoded_step_in_line(decode_decoded_step_in_line),
        .decoded_step_last(decode_decoded_step_last),
        .decoded_step_guess_branch_taken(decode_decoded_step_guess_branch_taken),
        .decoded_step_guess_branch_known(decode_decoded_step_guess_branch_known),
        .decoded_step_guess_branch_conditional(decode_decoded_step_guess_branch_conditional),
        .decoded_step_guess_branch_sends(decode_decoded_step_guess_branch_sends),
        .decoded_step_guess_branch_varies(decode_decoded_step_guess_branch_varies),
        .decoded_step_guess_branch_strength(decode_decoded_step_guess_branch_strength),
        .decoded_step_guess_branch_trust(decode_decoded_step_guess_branch_trust),
        .decoded_step_guess_branch_pattern(decode_decoded_step_guess_branch_pattern),
        .decoded_step_guess_branch_rival(decode_decoded_step_guess_branch_rival),
        .decoded_step_guess_branch_row(decode_decoded_step_guess_branch_row),
        .decoded_step_guess_branch_pattern_row(decode_decoded_step_guess_branch_pattern_row),
        .decoded_step_guess_branch_target_row(decode_decoded_step_guess_branch_target_row),
        .decoded_step_guess_line_valid(decode_decoded_step_guess_line_valid),
        .decoded_step_guess_line_empty(decode_decoded_step_guess_line_empty),
        .decoded_step_guess_line_entry(decode_decoded_step_guess_line_entry),
        .decoded_control_reads_rs1(decode_decoded_control_reads_rs1),
        .decoded_control_reads_rs2(decode_decoded_control_reads_rs2),
        .decoded_control_writes(decode_decoded_control_writes),
        .decoded_control_late(decode_decoded_control_late),
        .decoded_control_deferred(decode_decoded_control_deferred),
        .decoded_control_alu_subtract(decode_decoded_control_alu_subtract),
        .decoded_control_alu_bitwise(decode_decoded_control_alu_bitwise),
        .decoded_control_alu_shift(decode_decoded_control_alu_shift),
        .decoded_control_alu_set_if_less(decode_decoded_control_alu_set_if_less),
        .decoded_control_alu_compares_unsigned(decode_decoded_control_alu_compares_unsigned),
        .decoded_control_load(decode_decoded_control_load),
        .decoded_control_store(decode_decoded_control_store),
        .decoded_control_byte(decode_decoded_control_byte),
        .decoded_control_half(decode_decoded_control_half),
        .decoded_control_multiply(decode_decoded_control_multiply),
        .decoded_control_branch(decode_decoded_control_branch),
        .decoded_control_jump(decode_decoded_control_jump),
        .decoded_control_indirect(decode_decoded_control_indirect),
        .decoded_control_call(decode_decoded_control_call),
        .decoded_control_returns(decode_decoded_control_returns),
        .decoded_control_skip(decode_decoded_control_skip),
        .decoded_control_may_send(decode_decoded_control_may_send),
        .decoded_control_send(decode_decoded_control_send),
        .decoded_control_tagged(decode_decoded_control_tagged),
        .decoded_control_check_expects(decode_decoded_control_check_expects),
        .decoded_control_check_index(decode_decoded_control_check_index),
        .decoded_control_check_barrier(decode_decoded_control_check_barrier),
        .decoded_control_check_enters(decode_decoded_control_check_enters),
        .decoded_control_check_leaves(decode_decoded_control_check_leaves),
        .decoded_control_check_steps(decode_decoded_control_check_steps),
        .decoded_control_float(decode_decoded_control_float),
        .decoded_control_writes_float(decode_decoded_control_writes_float),
        .decoded_control_float_store(decode_decoded_control_float_store),
        .decoded_control_first_half(decode_decoded_control_first_half),
        .decoded_control_second_half(decode_decoded_control_second_half),
        .decoded_task(decode_decoded_task),
        .decoded_cause(decode_decoded_cause),
        .decoded_a(decode_decoded_a),
        .decoded_b(decode_decoded_b),
        .decoded_rs2(decode_decoded_rs2),
        .decoded_pending(decode_decoded_pending),
        .decoded_awaits_a(decode_decoded_awaits_a),
        .decoded_awaits_rs2(decode_decoded_awaits_rs2),
        .decoded_following(decode_decoded_following),
        .decoded_target(decode_decoded_target),
        .decoded_guessed_pc(decode_decoded_guessed_pc),
        .executed_valid(execute_executed_valid),
        .executed_outcome_step_pc(execute_executed_outcome_step_pc),
        .executed_outcome_step_word(execute_executed_outcome_step_word),
        .executed_outcome_step_in_line(execute_executed_outcome_step_in_line),
        .executed_outcome_step_last(execute_executed_outcome_step_last),
        .executed_outcome_step_guess_branch_taken(execute_executed_outcome_step_guess_branch_taken),
        .executed_outcome_step_guess_branch_known(execute_executed_outcome_step_guess_branch_known),
        .executed_outcome_step_guess_branch_conditional(execute_executed_outcome_step_guess_branch_conditional),
        .executed_outcome_step_guess_branch_sends(execute_executed_outcome_step_guess_branch_sends),
        .executed_outcome_step_guess_branch_varies(execute_executed_outcome_step_guess_branch_varies),
        .executed_outcome_step_guess_branch_strength(execute_executed_outcome_step_guess_branch_strength),
        .executed_outcome_step_guess_branch_trust(execute_executed_outcome_step_guess_branch_trust),
        .executed_outcome_step_guess_branch_pattern(execute_executed_outcome_step_guess_branch_pattern),
        .executed_outcome_step_guess_branch_rival(execute_executed_outcome_step_guess_branch_rival),
        .executed_outcome_step_guess_branch_row(execute_executed_outcome_step_guess_branch_row),
        .executed_outcome_step_guess_branch_pattern_row(execute_executed_outcome_step_guess_branch_pattern_row),
        .executed_outcome_step_guess_branch_target_row(execute_executed_outcome_step_guess_branch_target_row),
        .executed_outcome_step_guess_line_valid(execute_executed_outcome_step_guess_line_valid),
        .executed_outcome_step_guess_line_empty(execute_executed_outcome_step_guess_line_empty),
        .executed_outcome_step_guess_line_entry(execute_executed_outcome_step_guess_line_entry),
        .executed_outcome_control_reads_rs1(execute_executed_outcome_control_reads_rs1),
        .executed_outcome_control_reads_rs2(execute_executed_outcome_control_reads_rs2),
        .executed_outcome_control_writes(execute_executed_outcome_control_writes),
        .executed_outcome_control_late(execute_executed_outcome_control_late),
        .executed_outcome_control_deferred(execute_executed_outcome_control_deferred),
        .executed_outcome_control_alu_subtract(execute_executed_outcome_control_alu_subtract),
        .executed_outcome_control_alu_bitwise(execute_executed_outcome_control_alu_bitwise),
        .executed_outcome_control_alu_shift(execute_executed_outcome_control_alu_shift),
        .executed_outcome_control_alu_set_if_less(execute_executed_outcome_control_alu_set_if_less),
        .executed_outcome_control_alu_compares_unsigned(execute_executed_outcome_control_alu_compares_unsigned),
        .executed_outcome_control_load(execute_executed_outcome_control_load),
        .executed_outcome_control_store(execute_executed_outcome_control_store),
        .executed_outcome_control_byte(execute_executed_outcome_control_byte),
        .executed_outcome_control_half(execute_executed_outcome_control_half),
        .executed_outcome_control_multiply(execute_executed_outcome_control_multiply),
        .executed_outcome_control_branch(execute_executed_outcome_control_branch),
        .executed_outcome_control_jump(execute_executed_outcome_control_jump),
        .executed_outcome_control_indirect(execute_executed_outcome_control_indirect),
        .executed_outcome_control_call(execute_executed_outcome_control_call),
        .executed_outcome_control_returns(execute_executed_outcome_control_returns),
        .executed_outcome_control_skip(execute_executed_outcome_control_skip),
        .executed_outcome_control_may_send(execute_executed_outcome_control_may_send),
        .executed_outcome_control_send(execute_executed_outcome_control_send),
        .executed_outcome_control_tagged(execute_executed_outcome_control_tagged),
        .executed_outcome_control_check_expects(execute_executed_outcome_control_check_expects),
        .executed_outcome_control_check_index(execute_executed_outcome_control_check_index),
        .executed_outcome_control_check_barrier(execute_executed_outcome_control_check_barrier),
        .executed_outcome_control_check_enters(execute_executed_outcome_control_check_enters),
        .executed_outcome_control_check_leaves(execute_executed_outcome_control_check_leaves),
        .executed_outcome_control_check_steps(execute_executed_outcome_control_check_steps),
        .executed_outcome_control_float(execute_executed_outcome_control_float),
        .executed_outcome_control_writes_float(execute_executed_outcome_control_writes_float),
        .executed_outcome_control_float_store(execute_executed_outcome_control_float_store),
        .executed_outcome_control_first_half(execute_executed_outcome_control_first_half),
        .executed_outcome_control_second_half(execute_executed_outcome_control_second_half),
        .executed_outcome_annulled(execute_executed_outcome_annulled),
        .executed_outcome_result(execute_executed_outcome_result),
        .executed_outcome_address(execute_executed_outcome_address),
        .executed_outcome_lanes(execute_executed_outcome_lanes),
        .executed_outcome_rs1(execute_executed_outcome_rs1),
        .executed_outcome_rs2(execute_executed_outcome_rs2),
        .executed_outcome_next_pc(execute_executed_outcome_next_pc),
        .executed_outcome_taken(execute_executed_outcome_taken),
        .executed_outcome_mispredicted(execute_executed_outcome_mispredicted),
        .executed_outcome_failed(execute_executed_outcome_failed),
        .executed_outcome_expected(execute_executed_outcome_expected),
        .executed_task(execute_executed_task),
        .executed_cause(execute_executed_cause),
        .executed_to_integer(execute_executed_to_integer),
        .executed_doubted(execute_executed_doubted),
        .executed_wrong_if_taken(execute_executed_wrong_if_taken),
        .executed_wrong_unless_taken(execute_executed_wrong_unless_taken),
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .retires(commit_retiring_valid),
        .abandon(reset || sequencer_trap_valid),
        .halfway(fpu_0_halfway)
    );

    picmode_csrs csrs (
        .clock(clock),
        .reset(reset),
        .timer_interrupt(timer_interrupt),
        .external_interrupt(external_interrupt),
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .retiring_valid(commit_retiring_valid),
        .retiring_sent(commit_retiring_sent),
        .retiring_line_follows(commit_retiring_line_follows),
        .retiring_guessed_line(commit_retiring_guessed_line),
        .retiring_ty(commit_retiring_ty),
        .position_entry(commit_position_entry),
        .position_slot(commit_position_slot),
        .write(sequencer_orders_write_csr),
        .mret(sequencer_orders_mret),
        .trap_valid(sequencer_trap_valid),
        .trap_interrupt(sequencer_trap_interrupt),
        .trap_cause(sequencer_trap_cause),
        .trap_value(sequencer_trap_value),
        .running(!halted),
        .events(events),
        .status_mtvec(csrs_status_mtvec),
        .status_mepc(csrs_status_mepc),
        .status_interrupt(csrs_status_interrupt),
        .status_external(csrs_status_external),
        .status_value(csrs_status_value),
        .status_legal(csrs_status_legal),
        .pic_table_address(csrs_pic_table_address),
        .pic_table_mask(csrs_pic_table_mask),
        .last_send_pc(csrs_last_send_pc),
        .last_send_ty(csrs_last_send_ty),
        .claims(csrs_claims),
        .limits_old(csrs_limits_old),
        .limits_stack(csrs_limits_stack),
        .float_state_on(csrs_float_state_on),
        .float_state_rounding(csrs_float_state_rounding),
        .float_flags(computed_flags)
    );

    picmode_monitor monitor (
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .retiring_valid(commit_retiring_valid),
        .retiring_sent(commit_retiring_sent),
        .retiring_line_follows(commit_retiring_line_follows),
        .retiring_guessed_line(commit_retiring_guessed_line),
        .retiring_ty(commit_retiring_ty),
        .verdict_line_valid(lines_verdict_line_valid),
        .verdict_line_empty(lines_verdict_line_empty),
        .verdict_line_entry(lines_verdict_line_entry),
        .verdict_cached(lines_verdict_cached),
        .verdict_absent(lines_verdict_absent),
        .verdict_too_long(lines_verdict_too_long),
        .verdict_missed(lines_verdict_missed),
        .instruction_miss(sequencer_orders_refill),
        .data_miss(data_missed),
        .events(monitor_events)
    );

    picmode_retirement retirement (
        .clock(clock),
        .reset(reset),
        .accessed_valid(accessed_valid),
        .accessed_has_task(accessed_has_task),
        .accessed_data_missed(accessed_data_missed),
        .accessed_line_unconfirmed(accessed_line_unconfirmed),
        .accessed_task(accessed_task),
        .accessed_cause(accessed_cause),
        .accessed_outcome_step_pc(accessed_outcome_step_pc),
        .accessed_outcome_step_word(accessed_outcome_step_word),
        .accessed_outcome_step_in_line(accessed_outcome_step_in_line),
        .accessed_outcome_step_last(accessed_outcome_step_last),
        .accessed_outcome_step_guess_branch_taken(accessed_outcome_step_guess_branch_taken),
        .accessed_outcome_step_guess_branch_known(accessed_outcome_step_guess_branch_known),
        .accessed_outcome_step_guess_branch_conditional(accessed_outcome_step_guess_branch_conditional),
        .accessed_outcome_step_guess_branch_sends(accessed_outcome_step_guess_branch_sends),
        .accessed_outcome_step_guess_branch_varies(accessed_outcome_step_guess_branch_varies),
        .accessed_outcome_step_guess_branch_strength(accessed_outcome_step_guess_branch_strength),
        .accessed_outcome_step_guess_branch_trust(accessed_outcome_step_guess_branch_trust),
        .accessed_outcome_step_guess_branch_pattern(accessed_outcome_step_guess_branch_pattern),
        .accessed_outcome_step_guess_branch_rival(accessed_outcome_step_guess_branch_rival),
        .accessed_outcome_step_guess_branch_row(accessed_outcome_step_guess_branch_row),
        .accessed_outcome_step_guess_branch_pattern_row(accessed_outcome_step_guess_branch_pattern_row),
        .accessed_outcome_step_guess_branch_target_row(accessed_outcome_step_guess_branch_target_row),
        .accessed_outcome_step_guess_line_valid(accessed_outcome_step_guess_line_valid),
        .accessed_outcome_step_guess_line_empty(accessed_outcome_step_guess_line_empty),
        .accessed_outcome_step_guess_line_entry(accessed_outcome_step_guess_line_entry),
        .accessed_outcome_control_reads_rs1(accessed_outcome_control_reads_rs1),
        .accessed_outcome_control_reads_rs2(accessed_outcome_control_reads_rs2),
        .accessed_outcome_control_writes(accessed_outcome_control_writes),
        .accessed_outcome_control_late(accessed_outcome_control_late),
        .accessed_outcome_control_deferred(accessed_outcome_control_deferred),
        .accessed_outcome_control_alu_subtract(accessed_outcome_control_alu_subtract),
        .accessed_outcome_control_alu_bitwise(accessed_outcome_control_alu_bitwise),
        .accessed_outcome_control_alu_shift(accessed_outcome_control_alu_shift),
        .accessed_outcome_control_alu_set_if_less(accessed_outcome_control_alu_set_if_less),
        .accessed_outcome_control_alu_compares_unsigned(accessed_outcome_control_alu_compares_unsigned),
        .accessed_outcome_control_load(accessed_outcome_control_load),
        .accessed_outcome_control_store(accessed_outcome_control_store),
        .accessed_outcome_control_byte(accessed_outcome_control_byte),
        .accessed_outcome_control_half(accessed_outcome_control_half),
        .accessed_outcome_control_multiply(accessed_outcome_control_multiply),
        .accessed_outcome_control_branch(accessed_outcome_control_branch),
        .accessed_outcome_control_jump(accessed_outcome_control_jump),
        .accessed_outcome_control_indirect(accessed_outcome_control_indirect),
        .accessed_outcome_control_call(accessed_outcome_control_call),
        .accessed_outcome_control_returns(accessed_outcome_control_returns),
        .accessed_outcome_control_skip(accessed_outcome_control_skip),
        .accessed_outcome_control_may_send(accessed_outcome_control_may_send),
        .accessed_outcome_control_send(accessed_outcome_control_send),
        .accessed_outcome_control_tagged(accessed_outcome_control_tagged),
        .accessed_outcome_control_check_expects(accessed_outcome_control_check_expects),
        .accessed_outcome_control_check_index(accessed_outcome_control_check_index),
        .accessed_outcome_control_check_barrier(accessed_outcome_control_check_barrier),
        .accessed_outcome_control_check_enters(accessed_outcome_control_check_enters),
        .accessed_outcome_control_check_leaves(accessed_outcome_control_check_leaves),
        .accessed_outcome_control_check_steps(accessed_outcome_control_check_steps),
        .accessed_outcome_control_float(accessed_outcome_control_float),
        .accessed_outcome_control_writes_float(accessed_outcome_control_writes_float),
        .accessed_outcome_control_float_store(accessed_outcome_control_float_store),
        .accessed_outcome_control_first_half(accessed_outcome_control_first_half),
        .accessed_outcome_control_second_half(accessed_outcome_control_second_half),
        .accessed_outcome_annulled(accessed_outcome_annulled),
        .accessed_outcome_result(accessed_outcome_result),
        .accessed_outcome_address(accessed_outcome_address),
        .accessed_outcome_lanes(accessed_outcome_lanes),
        .accessed_outcome_rs1(accessed_outcome_rs1),
        .accessed_outcome_rs2(accessed_outcome_rs2),
        .accessed_outcome_next_pc(accessed_outcome_next_pc),
        .accessed_outcome_taken(accessed_outcome_taken),
        .accessed_outcome_mispredicted(accessed_outcome_mispredicted),
        .accessed_outcome_failed(accessed_outcome_failed),
        .accessed_outcome_expected(accessed_outcome_expected),
        .accessed_value(accessed_value),
        .accessed_word(accessed_word),
        .accessed_has_line(accessed_has_line),
        .accessed_way(accessed_way),
        .retiring_valid(commit_retiring_valid),
        .retiring_sent(commit_retiring_sent),
        .retiring_line_follows(commit_retiring_line_follows),
        .retiring_guessed_line(commit_retiring_guessed_line),
        .retiring_ty(commit_retiring_ty),
        .write_writes(commit_forward_writes),
        .write_rd(commit_forward_rd),
        .write_pending(commit_forward_pending),
        .write_value(commit_forward_value),
        .store_address(commit_store_address),
        .store_lanes(commit_store_lanes),
        .store_data(commit_store_data),
        .position_entry(commit_position_entry),
        .position_slot(commit_position_slot),
        .last_type(csrs_last_send_ty),
        .trap_valid(sequencer_trap_valid),
        .trap_interrupt(sequencer_trap_interrupt),
        .trap_cause(sequencer_trap_cause),
        .trap_value(sequencer_trap_value),
        .restart_pc(sequencer_resume),
        .float_value(computed_value),
        .float_flags(computed_flags),
        .rvfi_valid(retirement_rvfi_valid),
        .rvfi_order(retirement_rvfi_order),
        .rvfi_insn(retirement_rvfi_insn),
        .rvfi_trap(retirement_rvfi_trap),
        .rvfi_halt(retirement_rvfi_halt),
        .rvfi_intr(retirement_rvfi_intr),
        .rvfi_mode(retirement_rvfi_mode),
        .rvfi_ixl(retirement_rvfi_ixl),
        .rvfi_rs1_addr(retirement_rvfi_rs1_addr),
        .rvfi_rs2_addr(retirement_rvfi_rs2_addr),
        .rvfi_rs1_rdata(retirement_rvfi_rs1_rdata),
        .rvfi_rs2_rdata(retirement_rvfi_rs2_rdata),
        .rvfi_rd_addr(retirement_rvfi_rd_addr),
        .rvfi_rd_wdata(retirement_rvfi_rd_wdata),
        .rvfi_pc_rdata(retirement_rvfi_pc_rdata),
        .rvfi_pc_wdata(retirement_rvfi_pc_wdata),
        .rvfi_mem_addr(retirement_rvfi_mem_addr),
        .rvfi_mem_rmask(retirement_rvfi_mem_rmask),
        .rvfi_mem_wmask(retirement_rvfi_mem_wmask),
        .rvfi_mem_rdata(retirement_rvfi_mem_rdata),
        .rvfi_mem_wdata(retirement_rvfi_mem_wdata),
        .line_in_line(retirement_line_in_line),
        .line_slot(retirement_line_slot),
        .line_annulled(retirement_line_annulled),
        .line_sent(retirement_line_sent),
        .line_type(retirement_line_type),
        .interrupt_taken(retirement_interrupt_taken),
        .cause(retirement_cause)
    );

    assign wb_cyc = bus_wb_cyc;
    assign wb_stb = bus_wb_stb;
    assign wb_we = bus_wb_we;
    assign wb_adr = bus_wb_adr;
    assign wb_sel = bus_wb_sel;
    assign wb_dat_w = bus_wb_dat_w;
    assign wb_cti = bus_wb_cti;
    assign wb_bte = bus_wb_bte;
    assign halted = sequencer_halted;
    assign debug_ready = sequencer_debug_ready;
    assign events = monitor_events;
    assign rvfi_valid = retirement_rvfi_valid;
    assign rvfi_order = retirement_rvfi_order;
    assign rvfi_insn = retirement_rvfi_insn;
    assign rvfi_trap = retirement_rvfi_trap;
    assign rvfi_halt = retirement_rvfi_halt;
    assign rvfi_intr = retirement_rvfi_intr;
    assign rvfi_mode = retirement_rvfi_mode;
    assign rvfi_ixl = retirement_rvfi_ixl;
    assign rvfi_rs1_addr = retirement_rvfi_rs1_addr;
    assign rvfi_rs2_addr = retirement_rvfi_rs2_addr;
    assign rvfi_rs1_rdata = retirement_rvfi_rs1_rdata;
    assign rvfi_rs2_rdata = retirement_rvfi_rs2_rdata;
    assign rvfi_rd_addr = retirement_rvfi_rd_addr;
    assign rvfi_rd_wdata = retirement_rvfi_rd_wdata;
    assign rvfi_pc_rdata = retirement_rvfi_pc_rdata;
    assign rvfi_pc_wdata = retirement_rvfi_pc_wdata;
    assign rvfi_mem_addr = retirement_rvfi_mem_addr;
    assign rvfi_mem_rmask = retirement_rvfi_mem_rmask;
    assign rvfi_mem_wmask = retirement_rvfi_mem_wmask;
    assign rvfi_mem_rdata = retirement_rvfi_mem_rdata;
    assign rvfi_mem_wdata = retirement_rvfi_mem_wdata;
    assign pic_in_line = retirement_line_in_line;
    assign pic_slot = retirement_line_slot;
    assign pic_annulled = retirement_line_annulled;
    assign pic_sent = retirement_line_sent;
    assign pic_type = retirement_line_type;
    assign interrupt_taken = retirement_interrupt_taken;
    assign trap_cause = retirement_cause;
    assign trap_value = sequencer_trap_value;
    assign accessed_valid = memory_accessed_valid;
    assign accessed_has_task = memory_accessed_has_task;
    assign accessed_data_missed = memory_accessed_data_missed;
    assign accessed_line_unconfirmed = memory_accessed_line_unconfirmed;
    assign accessed_task = memory_accessed_task;
    assign accessed_cause = memory_accessed_cause;
    assign accessed_outcome_step_pc = memory_accessed_outcome_step_pc;
    assign accessed_outcome_step_word = memory_accessed_outcome_step_word;
    assign accessed_outcome_step_in_line = memory_accessed_outcome_step_in_line;
    assign accessed_outcome_step_last = memory_accessed_outcome_step_last;
    assign accessed_outcome_step_guess_branch_taken = memory_accessed_outcome_step_guess_branch_taken;
    assign accessed_outcome_step_guess_branch_known = memory_accessed_outcome_step_guess_branch_known;
    assign accessed_outcome_step_guess_branch_conditional = memory_accessed_outcome_step_guess_branch_conditional;
    assign accessed_outcome_step_guess_branch_sends = memory_accessed_outcome_step_guess_branch_sends;
    assign accessed_outcome_step_guess_branch_varies = memory_accessed_outcome_step_guess_branch_varies;
    assign accessed_outcome_step_guess_branch_strength = memory_accessed_outcome_step_guess_branch_strength;
    assign accessed_outcome_step_guess_branch_trust = memory_accessed_outcome_step_guess_branch_trust;
    assign accessed_outcome_step_guess_branch_pattern = memory_accessed_outcome_step_guess_branch_pattern;
    assign accessed_outcome_step_guess_branch_rival = memory_accessed_outcome_step_guess_branch_rival;
    assign accessed_outcome_step_guess_branch_row = memory_accessed_outcome_step_guess_branch_row;
    assign accessed_outcome_step_guess_branch_pattern_row = memory_accessed_outcome_step_guess_branch_pattern_row;
    assign accessed_outcome_step_guess_branch_target_row = memory_accessed_outcome_step_guess_branch_target_row;
    assign accessed_outcome_step_guess_line_valid = memory_accessed_outcome_step_guess_line_valid;
    assign accessed_outcome_step_guess_line_empty = memory_accessed_outcome_step_guess_line_empty;
    assign accessed_outcome_step_guess_line_entry = memory_accessed_outcome_step_guess_line_entry;
    assign accessed_outcome_control_reads_rs1 = memory_accessed_outcome_control_reads_rs1;
    assign accessed_outcome_control_reads_rs2 = memory_accessed_outcome_control_reads_rs2;
    assign accessed_outcome_control_writes = memory_accessed_outcome_control_writes;
    assign accessed_outcome_control_late = memory_accessed_outcome_control_late;
    assign accessed_outcome_control_deferred = memory_accessed_outcome_control_deferred;
    assign accessed_outcome_control_alu_subtract = memory_accessed_outcome_control_alu_subtract;
    assign accessed_outcome_control_alu_bitwise = memory_accessed_outcome_control_alu_bitwise;
    assign accessed_outcome_control_alu_shift = memory_accessed_outcome_control_alu_shift;
    assign accessed_outcome_control_alu_set_if_less = memory_accessed_outcome_control_alu_set_if_less;
    assign accessed_outcome_control_alu_compares_unsigned = memory_accessed_outcome_control_alu_compares_unsigned;
    assign accessed_outcome_control_load = memory_accessed_outcome_control_load;
    assign accessed_outcome_control_store = memory_accessed_outcome_control_store;
    assign accessed_outcome_control_byte = memory_accessed_outcome_control_byte;
    assign accessed_outcome_control_half = memory_accessed_outcome_control_half;
    assign accessed_outcome_control_multiply = memory_accessed_outcome_control_multiply;
    assign accessed_outcome_control_branch = memory_accessed_outcome_control_branch;
    assign accessed_outcome_control_jump = memory_accessed_outcome_control_jump;
    assign accessed_outcome_control_indirect = memory_accessed_outcome_control_indirect;
    assign accessed_outcome_control_call = memory_accessed_outcome_control_call;
    assign accessed_outcome_control_returns = memory_accessed_outcome_control_returns;
    assign accessed_outcome_control_skip = memory_accessed_outcome_control_skip;
    assign accessed_outcome_control_may_send = memory_accessed_outcome_control_may_send;
    assign accessed_outcome_control_send = memory_accessed_outcome_control_send;
    assign accessed_outcome_control_tagged = memory_accessed_outcome_control_tagged;
    assign accessed_outcome_control_check_expects = memory_accessed_outcome_control_check_expects;
    assign accessed_outcome_control_check_index = memory_accessed_outcome_control_check_index;
    assign accessed_outcome_control_check_barrier = memory_accessed_outcome_control_check_barrier;
    assign accessed_outcome_control_check_enters = memory_accessed_outcome_control_check_enters;
    assign accessed_outcome_control_check_leaves = memory_accessed_outcome_control_check_leaves;
    assign accessed_outcome_control_check_steps = memory_accessed_outcome_control_check_steps;
    assign accessed_outcome_control_float = memory_accessed_outcome_control_float;
    assign accessed_outcome_control_writes_float = memory_accessed_outcome_control_writes_float;
    assign accessed_outcome_control_float_store = memory_accessed_outcome_control_float_store;
    assign accessed_outcome_control_first_half = memory_accessed_outcome_control_first_half;
    assign accessed_outcome_control_second_half = memory_accessed_outcome_control_second_half;
    assign accessed_outcome_annulled = memory_accessed_outcome_annulled;
    assign accessed_outcome_result = memory_accessed_outcome_result;
    assign accessed_outcome_address = memory_accessed_outcome_address;
    assign accessed_outcome_lanes = memory_accessed_outcome_lanes;
    assign accessed_outcome_rs1 = memory_accessed_outcome_rs1;
    assign accessed_outcome_rs2 = memory_accessed_outcome_rs2;
    assign accessed_outcome_next_pc = memory_accessed_outcome_next_pc;
    assign accessed_outcome_taken = memory_accessed_outcome_taken;
    assign accessed_outcome_mispredicted = memory_accessed_outcome_mispredicted;
    assign accessed_outcome_failed = memory_accessed_outcome_failed;
    assign accessed_outcome_expected = memory_accessed_outcome_expected;
    assign accessed_value = memory_accessed_value;
    assign accessed_word = memory_accessed_word;
    assign accessed_has_line = memory_accessed_has_line;
    assign accessed_way = memory_accessed_way;
    assign busy = sequencer_busy;
    assign discard = busy || memory_correction_valid;
    assign factors_word = decode_decoded_step_word;
    assign factors_a = decode_decoded_a;
    assign factors_b = decode_decoded_b;
    assign computed_value = fpu_0_computed_value;
    assign computed_flags = fpu_0_computed_flags;
endmodule

module picmode_retirement (
    input wire clock,
    input wire reset,
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire retiring_valid,
    input wire retiring_sent,
    input wire retiring_line_follows,
    input wire retiring_guessed_line,
    input wire [31:0] retiring_ty,
    input wire write_writes,
    input wire [4:0] write_rd,
    input wire write_pending,
    input wire [31:0] write_value,
    input wire [31:0] store_address,
    input wire [3:0] store_lanes,
    input wire [31:0] store_data,
    input wire [12:0] position_entry,
    input wire [4:0] position_slot,
    input wire [31:0] last_type,
    input wire trap_valid,
    input wire trap_interrupt,
    input wire [4:0] trap_cause,
    input wire [31:0] trap_value,
    input wire [31:0] restart_pc,
    input wire [63:0] float_value,
    input wire [4:0] float_flags,
    output wire rvfi_valid,
    output wire [63:0] rvfi_order,
    output reg [31:0] rvfi_insn,
    output wire rvfi_trap,
    output wire rvfi_halt,
    output wire rvfi_intr,
    output wire [1:0] rvfi_mode,
    output wire [1:0] rvfi_ixl,
    output reg [4:0] rvfi_rs1_addr,
    output reg [4:0] rvfi_rs2_addr,
    output reg [31:0] rvfi_rs1_rdata,
    output reg [31:0] rvfi_rs2_rdata,
    output reg [4:0] rvfi_rd_addr,
    output reg [31:0] rvfi_rd_wdata,
    output wire [31:0] rvfi_pc_rdata,
    output reg [31:0] rvfi_pc_wdata,
    output reg [31:0] rvfi_mem_addr,
    output reg [3:0] rvfi_mem_rmask,
    output reg [3:0] rvfi_mem_wmask,
    output reg [31:0] rvfi_mem_rdata,
    output reg [31:0] rvfi_mem_wdata,
    output wire line_in_line,
    output wire [4:0] line_slot,
    output wire line_annulled,
    output wire line_sent,
    output reg [31:0] line_type,
    output wire interrupt_taken,
    output wire [31:0] cause
);
    localparam [31:0] BLANK_INSN = 32'd0;
    localparam BLANK_HALT = 1'd0;
    localparam [1:0] BLANK_MODE = 2'd3;
    localparam [1:0] BLANK_IXL = 2'd1;
    localparam [4:0] BLANK_RS1_ADDR = 5'd0;
    localparam [4:0] BLANK_RS2_ADDR = 5'd0;
    localparam [31:0] BLANK_RS1_RDATA = 32'd0;
    localparam [31:0] BLANK_RS2_RDATA = 32'd0;
    localparam [4:0] BLANK_RD_ADDR = 5'd0;
    localparam [31:0] BLANK_RD_WDATA = 32'd0;
    localparam [3:0] BLANK_MEM_RMASK = 4'd0;
    localparam [3:0] BLANK_MEM_WMASK = 4'd0;
    localparam [4:0] CAUSES_FETCH_FAULT = 5'd1;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire fetched;
    reg [63:0] order;
    reg in_new_handler;

    assign rvfi_valid = retiring_valid || rvfi_trap;
    assign rvfi_order = order;
    assign rvfi_trap = trap_valid && !trap_interrupt;
    assign rvfi_halt = BLANK_HALT;
    assign rvfi_intr = in_new_handler;
    assign rvfi_mode = BLANK_MODE;
    assign rvfi_ixl = BLANK_IXL;
    assign rvfi_pc_rdata = outcome_step_pc;
    assign line_in_line = outcome_step_in_line;
    assign line_slot = position_slot;
    assign line_annulled = outcome_annulled;
    assign line_sent = retiring_sent;
    assign interrupt_taken = trap_valid && trap_interrupt;
    assign cause = ({31'd0, trap_interrupt} << 32'd31) | {27'd0, trap_cause};
    assign outcome_step_pc = accessed_outcome_step_pc;
    assign outcome_step_word = accessed_outcome_step_word;
    assign outcome_step_in_line = accessed_outcome_step_in_line;
    assign outcome_step_last = accessed_outcome_step_last;
    assign outcome_step_guess_branch_taken = accessed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = accessed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = accessed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = accessed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = accessed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = accessed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = accessed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = accessed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = accessed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = accessed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = accessed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = accessed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = accessed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = accessed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = accessed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = accessed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = accessed_outcome_control_reads_rs2;
    assign outcome_control_writes = accessed_outcome_control_writes;
    assign outcome_control_late = accessed_outcome_control_late;
    assign outcome_control_deferred = accessed_outcome_control_deferred;
    assign outcome_control_alu_subtract = accessed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = accessed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = accessed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = accessed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = accessed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = accessed_outcome_control_load;
    assign outcome_control_store = accessed_outcome_control_store;
    assign outcome_control_byte = accessed_outcome_control_byte;
    assign outcome_control_half = accessed_outcome_control_half;
    assign outcome_control_multiply = accessed_outcome_control_multiply;
    assign outcome_control_branch = accessed_outcome_control_branch;
    assign outcome_control_jump = accessed_outcome_control_jump;
    assign outcome_control_indirect = accessed_outcome_control_indirect;
    assign outcome_control_call = accessed_outcome_control_call;
    assign outcome_control_returns = accessed_outcome_control_returns;
    assign outcome_control_skip = accessed_outcome_control_skip;
    assign outcome_control_may_send = accessed_outcome_control_may_send;
    assign outcome_control_send = accessed_outcome_control_send;
    assign outcome_control_tagged = accessed_outcome_control_tagged;
    assign outcome_control_check_expects = accessed_outcome_control_check_expects;
    assign outcome_control_check_index = accessed_outcome_control_check_index;
    assign outcome_control_check_barrier = accessed_outcome_control_check_barrier;
    assign outcome_control_check_enters = accessed_outcome_control_check_enters;
    assign outcome_control_check_leaves = accessed_outcome_control_check_leaves;
    assign outcome_control_check_steps = accessed_outcome_control_check_steps;
    assign outcome_control_float = accessed_outcome_control_float;
    assign outcome_control_writes_float = accessed_outcome_control_writes_float;
    assign outcome_control_float_store = accessed_outcome_control_float_store;
    assign outcome_control_first_half = accessed_outcome_control_first_half;
    assign outcome_control_second_half = accessed_outcome_control_second_half;
    assign outcome_annulled = accessed_outcome_annulled;
    assign outcome_result = accessed_outcome_result;
    assign outcome_address = accessed_outcome_address;
    assign outcome_lanes = accessed_outcome_lanes;
    assign outcome_rs1 = accessed_outcome_rs1;
    assign outcome_rs2 = accessed_outcome_rs2;
    assign outcome_next_pc = accessed_outcome_next_pc;
    assign outcome_taken = accessed_outcome_taken;
    assign outcome_mispredicted = accessed_outcome_mispredicted;
    assign outcome_failed = accessed_outcome_failed;
    assign outcome_expected = accessed_outcome_expected;
    assign fetched = !trap_valid || (!trap_interrupt && (trap_cause != CAUSES_FETCH_FAULT));

    always @(*) begin
        rvfi_insn = BLANK_INSN;
        if (fetched) begin
            rvfi_insn = outcome_step_word;
        end
    end

    always @(*) begin
        rvfi_rs1_addr = BLANK_RS1_ADDR;
        if (fetched && outcome_control_reads_rs1) begin
            rvfi_rs1_addr = outcome_step_word[19:15];
        end
    end

    always @(*) begin
        rvfi_rs2_addr = BLANK_RS2_ADDR;
        if (fetched && outcome_control_reads_rs2 && !outcome_control_float_store) begin
            rvfi_rs2_addr = outcome_step_word[24:20];
        end
    end

    always @(*) begin
        rvfi_rs1_rdata = BLANK_RS1_RDATA;
        if (fetched && outcome_control_reads_rs1) begin
            rvfi_rs1_rdata = outcome_rs1;
        end
    end

    always @(*) begin
        rvfi_rs2_rdata = BLANK_RS2_RDATA;
        if (fetched && outcome_control_reads_rs2 && !outcome_control_float_store) begin
            rvfi_rs2_rdata = outcome_rs2;
        end
    end

    always @(*) begin
        rvfi_rd_addr = BLANK_RD_ADDR;
        if (retiring_valid) begin
            if (write_writes && !write_pending) begin
                rvfi_rd_addr = write_rd;
            end
        end
    end

    always @(*) begin
        rvfi_rd_wdata = BLANK_RD_WDATA;
        if (retiring_valid) begin
            if (write_writes && !write_pending) begin
                rvfi_rd_wdata = write_value;
            end
        end
    end

    always @(*) begin
        if (retiring_valid && retiring_line_follows) begin
            rvfi_pc_wdata = outcome_step_pc;
        end else if (trap_valid || !accessed_valid) begin
            rvfi_pc_wdata = restart_pc;
        end else if (outcome_control_check_leaves) begin
            rvfi_pc_wdata = outcome_expected;
        end else begin
            rvfi_pc_wdata = outcome_next_pc;
        end
    end

    always @(*) begin
        rvfi_mem_addr = outcome_address & 32'hfffffffc;
        if (outcome_control_float) begin
            rvfi_mem_addr = {27'd0, float_flags} << 32'd2;
        end
    end

    always @(*) begin
        rvfi_mem_rmask = BLANK_MEM_RMASK;
        if (retiring_valid) begin
            if (outcome_control_load) begin
                rvfi_mem_rmask = outcome_lanes;
            end
        end
    end

    always @(*) begin
        rvfi_mem_wmask = BLANK_MEM_WMASK;
        if (retiring_valid) begin
            rvfi_mem_wmask = store_lanes;
        end
    end

    always @(*) begin
        rvfi_mem_rdata = accessed_value << (outcome_address[4:0] << 32'd3);
        if (outcome_control_check_steps) begin
            rvfi_mem_rdata = accessed_word;
        end
        if (outcome_control_float) begin
            rvfi_mem_rdata = float_value[31:0];
        end
    end

    always @(*) begin
        rvfi_mem_wdata = store_data;
        if (outcome_control_float) begin
            rvfi_mem_wdata = float_value[63:32];
        end
    end

    always @(*) begin
        line_type = last_type;
        if (retiring_sent) begin
            line_type = retiring_ty;
        end
    end

    initial begin
        order = 64'd0;
        in_new_handler = 1'd0;
    end

    always @(posedge clock) begin
        if (rvfi_valid) begin
            order <= order + 64'd1;
        end
        if (retiring_valid || trap_valid) begin
            in_new_handler <= trap_valid;
        end
        if (reset) begin
            order <= 64'd0;
            in_new_handler <= 1'd0;
        end
    end
endmodule

module picmode_monitor (
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire retiring_valid,
    input wire retiring_sent,
    input wire retiring_line_follows,
    input wire retiring_guessed_line,
    input wire [31:0] retiring_ty,
    input wire verdict_line_valid,
    input wire verdict_line_empty,
    input wire [12:0] verdict_line_entry,
    input wire verdict_cached,
    input wire verdict_absent,
    input wire verdict_too_long,
    input wire verdict_missed,
    input wire instruction_miss,
    input wire data_miss,
    output wire [7:0] events
);
    reg wrong_jump;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire wrong_line;

    assign events = {7'd0, retiring_sent} | ({7'd0, instruction_miss} << 32'd1) | ({7'd0, data_miss} << 32'd2) | ({7'd0, verdict_missed} << 32'd3) | ({7'd0, verdict_absent} << 32'd4) | ({7'd0, wrong_jump && !outcome_control_returns} << 32'd5) | ({7'd0, wrong_jump && outcome_control_returns} << 32'd6) | ({7'd0, wrong_line} << 32'd7);
    assign outcome_step_pc = accessed_outcome_step_pc;
    assign outcome_step_word = accessed_outcome_step_word;
    assign outcome_step_in_line = accessed_outcome_step_in_line;
    assign outcome_step_last = accessed_outcome_step_last;
    assign outcome_step_guess_branch_taken = accessed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = accessed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = accessed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = accessed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = accessed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = accessed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = accessed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = accessed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = accessed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = accessed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = accessed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = accessed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = accessed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = accessed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = accessed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = accessed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = accessed_outcome_control_reads_rs2;
    assign outcome_control_writes = accessed_outcome_control_writes;
    assign outcome_control_late = accessed_outcome_control_late;
    assign outcome_control_deferred = accessed_outcome_control_deferred;
    assign outcome_control_alu_subtract = accessed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = accessed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = accessed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = accessed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = accessed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = accessed_outcome_control_load;
    assign outcome_control_store = accessed_outcome_control_store;
    assign outcome_control_byte = accessed_outcome_control_byte;
    assign outcome_control_half = accessed_outcome_control_half;
    assign outcome_control_multiply = accessed_outcome_control_multiply;
    assign outcome_control_branch = accessed_outcome_control_branch;
    assign outcome_control_jump = accessed_outcome_control_jump;
    assign outcome_control_indirect = accessed_outcome_control_indirect;
    assign outcome_control_call = accessed_outcome_control_call;
    assign outcome_control_returns = accessed_outcome_control_returns;
    assign outcome_control_skip = accessed_outcome_control_skip;
    assign outcome_control_may_send = accessed_outcome_control_may_send;
    assign outcome_control_send = accessed_outcome_control_send;
    assign outcome_control_tagged = accessed_outcome_control_tagged;
    assign outcome_control_check_expects = accessed_outcome_control_check_expects;
    assign outcome_control_check_index = accessed_outcome_control_check_index;
    assign outcome_control_check_barrier = accessed_outcome_control_check_barrier;
    assign outcome_control_check_enters = accessed_outcome_control_check_enters;
    assign outcome_control_check_leaves = accessed_outcome_control_check_leaves;
    assign outcome_control_check_steps = accessed_outcome_control_check_steps;
    assign outcome_control_float = accessed_outcome_control_float;
    assign outcome_control_writes_float = accessed_outcome_control_writes_float;
    assign outcome_control_float_store = accessed_outcome_control_float_store;
    assign outcome_control_first_half = accessed_outcome_control_first_half;
    assign outcome_control_second_half = accessed_outcome_control_second_half;
    assign outcome_annulled = accessed_outcome_annulled;
    assign outcome_result = accessed_outcome_result;
    assign outcome_address = accessed_outcome_address;
    assign outcome_lanes = accessed_outcome_lanes;
    assign outcome_rs1 = accessed_outcome_rs1;
    assign outcome_rs2 = accessed_outcome_rs2;
    assign outcome_next_pc = accessed_outcome_next_pc;
    assign outcome_taken = accessed_outcome_taken;
    assign outcome_mispredicted = accessed_outcome_mispredicted;
    assign outcome_failed = accessed_outcome_failed;
    assign outcome_expected = accessed_outcome_expected;
    assign wrong_line = retiring_valid && outcome_control_send && !retiring_guessed_line;

    always @(*) begin
        wrong_jump = retiring_valid && outcome_mispredicted && (outcome_control_branch || outcome_control_jump);
        if (outcome_control_check_leaves) begin
            wrong_jump = retiring_valid && (accessed_word != outcome_expected);
        end
    end
endmodule

module picmode_csrs (
    input wire clock,
    input wire reset,
    input wire timer_interrupt,
    input wire external_interrupt,
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire retiring_valid,
    input wire retiring_sent,
    input wire retiring_line_follows,
    input wire retiring_guessed_line,
    input wire [31:0] retiring_ty,
    input wire [12:0] position_entry,
    input wire [4:0] position_slot,
    input wire write,
    input wire mret,
    input wire trap_valid,
    input wire trap_interrupt,
    input wire [4:0] trap_cause,
    input wire [31:0] trap_value,
    input wire running,
    input wire [7:0] events,
    output wire [31:0] status_mtvec,
    output wire [31:0] status_mepc,
    output wire status_interrupt,
    output wire status_external,
    output reg [31:0] status_value,
    output wire status_legal,
    output wire [31:0] pic_table_address,
    output wire [19:0] pic_table_mask,
    output wire [31:0] last_send_pc,
    output wire [31:0] last_send_ty,
    output wire claims,
    output wire [31:0] limits_old,
    output wire [31:0] limits_stack,
    output wire float_state_on,
    output wire [2:0] float_state_rounding,
    input wire [4:0] float_flags
);
    localparam [11:0] CSR_FFLAGS = 12'd1;
    localparam [11:0] CSR_FRM = 12'd2;
    localparam [11:0] CSR_FCSR = 12'd3;
    localparam [11:0] CSR_MSTATUS = 12'h300;
    localparam [11:0] CSR_MISA = 12'h301;
    localparam [11:0] CSR_MIE = 12'h304;
    localparam [11:0] CSR_MIP = 12'h344;
    localparam [11:0] CSR_MTVEC = 12'h305;
    localparam [11:0] CSR_MSCRATCH = 12'h340;
    localparam [11:0] CSR_MEPC = 12'h341;
    localparam [11:0] CSR_MCAUSE = 12'h342;
    localparam [11:0] CSR_MTVAL = 12'h343;
    localparam [11:0] CSR_MCACHE = 12'h7d0;
    localparam [11:0] CSR_MPICTABLE = 12'h7c0;
    localparam [11:0] CSR_MPICMASK = 12'h7c1;
    localparam [11:0] CSR_MPICPC = 12'h7c2;
    localparam [11:0] CSR_MPICTYPE = 12'h7c3;
    localparam [11:0] CSR_MPICSLOT = 12'h7c4;
    localparam [11:0] CSR_MPICLINE = 12'hfc0;
    localparam [11:0] CSR_MOLD = 12'h7c8;
    localparam [11:0] CSR_MSTACK = 12'h7c9;
    localparam [31:0] MISA = 32'h40801128;
    localparam [31:0] MPICLINE = 32'd16;
    localparam HAS_CHECKS = 1'd1;
    localparam HAS_FPU = 1'd1;
    wire [31:0] word;
    wire [11:0] number;
    wire modifies;
    reg [31:0] written;
    reg [31:0] other_status;
    wire [31:0] counters_0_value;
    wire exists_yes;
    wire is_counter_yes;
    reg enabled;
    reg was_enabled;
    reg [31:0] mie;
    reg [31:0] mip;
    reg [31:0] mtvec;
    reg [31:0] mscratch;
    reg [31:0] mepc;
    reg [31:0] mcause;
    reg [31:0] mtval;
    reg mcache;
    reg float_on;
    reg [2:0] float_rounding;
    reg [4:0] fflags;
    reg [31:0] mpictable_address;
    reg [19:0] mpictable_mask;
    reg [31:0] mpicsend_pc;
    reg [31:0] mpicsend_ty;
    reg [5:0] mpicslot;
    reg [31:0] bounds_old;
    reg [31:0] bounds_stack;
    reg legal;
    reg [31:0] found;
    reg counts;

    picmode_csrs_counters counters_0 (
        .clock(clock),
        .reset(reset),
        .running(running),
        .retired(retiring_valid && !accessed_outcome_annulled && !accessed_outcome_control_first_half),
        .events(events),
        .number(number[7:0]),
        .value(counters_0_value),
        .write(write && modifies && is_counter_yes),
        .new_value(written)
    );

    picmode_csrs_exists exists (
        .word(word),
        .yes(exists_yes)
    );

    picmode_csrs_is_counter is_counter (
        .word(word),
        .yes(is_counter_yes)
    );

    assign status_mtvec = mtvec;
    assign status_mepc = mepc;
    assign status_interrupt = enabled && (|(mip & mie));
    assign status_external = mip[11] && mie[11];
    assign status_legal = legal;
    assign pic_table_address = mpictable_address;
    assign pic_table_mask = mpictable_mask;
    assign last_send_pc = mpicsend_pc;
    assign last_send_ty = mpicsend_ty;
    assign claims = mcache;
    assign limits_old = bounds_old;
    assign limits_stack = bounds_stack;
    assign float_state_on = HAS_FPU && float_on;
    assign float_state_rounding = float_rounding;
    assign word = accessed_outcome_step_word;
    assign number = word[31:20];
    assign modifies = !word[13] || (|word[19:15]);

    always @(*) begin
        status_value = found;
        if (counts) begin
            status_value = counters_0_value;
        end
    end

    always @(*) begin
        case (word[13:12])
            2'd2: written = accessed_value | accessed_outcome_result;
            2'd3: written = accessed_value & ~accessed_outcome_result;
            default: written = accessed_outcome_result;
        endcase
    end

    always @(*) begin
        other_status = 32'h1800;
        if (float_state_on) begin
            other_status = 32'h80007800;
        end
    end

    initial begin
        enabled = 1'd0;
        was_enabled = 1'd0;
        mie = 32'd0;
        mip = 32'd0;
        mtvec = 32'd0;
        mscratch = 32'd0;
        mepc = 32'd0;
        mcause = 32'd0;
        mtval = 32'd0;
        mcache = 1'd0;
        float_on = 1'd0;
        float_rounding = 3'd0;
        fflags = 5'd0;
        mpictable_address = 32'd0;
        mpictable_mask = 20'd0;
        mpicsend_pc = 32'd0;
        mpicsend_ty = 32'd0;
        mpicslot = 6'd0;
        bounds_old = 32'd0;
        bounds_stack = 32'd0;
        legal = 1'd0;
        found = 32'd0;
        counts = 1'd0;
    end

    always @(posedge clock) begin
        mip <= ({31'd0, external_interrupt} << 32'd11) | ({31'd0, timer_interrupt} << 32'd7);
        legal <= exists_yes && !(modifies && (&number[11:10])) && (float_state_on || (|number[11:8]));
        found <= 32'd0;
        if (number == CSR_MSTATUS) begin
            found <= ({31'd0, was_enabled} << 32'd7) | ({31'd0, enabled} << 32'd3) | other_status;
        end else if (HAS_FPU && (number == CSR_FFLAGS)) begin
            found <= {27'd0, fflags};
        end else if (HAS_FPU && (number == CSR_FRM)) begin
            found <= {29'd0, float_rounding};
        end else if (HAS_FPU && (number == CSR_FCSR)) begin
            found <= ({29'd0, float_rounding} << 32'd5) | {27'd0, fflags};
        end else if (number == CSR_MISA) begin
            found <= MISA;
        end else if (number == CSR_MIE) begin
            found <= mie;
        end else if (number == CSR_MIP) begin
            found <= mip;
        end else if (number == CSR_MTVEC) begin
            found <= mtvec;
        end else if (number == CSR_MSCRATCH) begin
            found <= mscratch;
        end else if (number == CSR_MEPC) begin
            found <= mepc;
        end else if (number == CSR_MCAUSE) begin
            found <= mcause;
        end else if (number == CSR_MTVAL) begin
            found <= mtval;
        end else if (number == CSR_MCACHE) begin
            found <= {31'd0, mcache};
        end else if (number == CSR_MPICTABLE) begin
            found <= mpictable_address;
        end else if (number == CSR_MPICMASK) begin
            found <= {12'd0, mpictable_mask};
        end else if (number == CSR_MPICPC) begin
            found <= mpicsend_pc;
        end else if (number == CSR_MPICTYPE) begin
            found <= mpicsend_ty;
        end else if (number == CSR_MPICSLOT) begin
            found <= {26'd0, mpicslot};
        end else if (number == CSR_MPICLINE) begin
            found <= MPICLINE;
        end else if (HAS_CHECKS && (number == CSR_MOLD)) begin
            found <= bounds_old;
        end else if (HAS_CHECKS && (number == CSR_MSTACK)) begin
            found <= bounds_stack;
        end
        counts <= is_counter_yes;
        if (write) begin
            if (number == CSR_MSTATUS) begin
                enabled <= written[3];
                was_enabled <= written[7];
                float_on <= |written[14:13];
            end
            if ((number == CSR_FFLAGS) || (number == CSR_FCSR)) begin
                fflags <= written[4:0];
            end
            if (number == CSR_FRM) begin
                float_rounding <= written[2:0];
            end
            if (number == CSR_FCSR) begin
                float_rounding <= written[7:5];
            end
            if (number == CSR_MIE) begin
                mie <= written & 32'h880;
            end
            if (number == CSR_MTVEC) begin
                mtvec <= written & 32'hfffffffc;
            end
            if (number == CSR_MSCRATCH) begin
                mscratch <= written;
            end
            if (number == CSR_MEPC) begin
                mepc <= written & 32'hfffffffc;
            end
            if (number == CSR_MCAUSE) begin
                mcause <= written & 32'h8000001f;
            end
            if (number == CSR_MTVAL) begin
                mtval <= written;
            end
            if (number == CSR_MCACHE) begin
                mcache <= written[0];
            end
            if (number == CSR_MPICTABLE) begin
                mpictable_address <= written & 32'hfffffff0;
            end
            if (number == CSR_MPICMASK) begin
                mpictable_mask <= written[19:0];
            end
            if (number == CSR_MPICPC) begin
                mpicsend_pc <= written & 32'hfffffffc;
            end
            if (number == CSR_MPICTYPE) begin
                mpicsend_ty <= written;
            end
            if (number == CSR_MOLD) begin
                bounds_old <= written;
            end
            if (number == CSR_MSTACK) begin
                bounds_stack <= written;
            end
            if (number == CSR_MPICSLOT) begin
                mpicslot <= written[5:0];
            end
        end
        if (retiring_valid && accessed_outcome_control_float) begin
            fflags <= fflags | float_flags;
        end
        if (retiring_sent) begin
            mpicsend_pc <= accessed_outcome_step_pc;
            mpicsend_ty <= retiring_ty;
        end
        if (mret) begin
            enabled <= was_enabled;
            was_enabled <= 1'd1;
        end
        if (trap_valid) begin
            enabled <= 1'd0;
            was_enabled <= enabled;
            mepc <= accessed_outcome_step_pc;
            mcause <= ({31'd0, trap_interrupt} << 32'd31) | {27'd0, trap_cause};
            mtval <= trap_value;
            mpicslot <= 6'd0;
            if (accessed_outcome_step_in_line) begin
                mpicslot <= {1'd0, position_slot} + 6'd1;
            end
        end
        if (reset) begin
            enabled <= 1'd0;
            mcache <= 1'd0;
            float_on <= 1'd0;
            float_rounding <= 3'd0;
            fflags <= 5'd0;
            mie <= 32'd0;
            mtvec <= 32'd0;
        end
    end
endmodule

module picmode_csrs_is_counter (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h84700000;
    localparam [31:0] MASK_1 = 32'h15700000;
    localparam [31:0] MASK_2 = 32'h45000000;
    localparam [31:0] MASK_3 = 32'h3800000;
    localparam [31:0] MASK_4 = 32'h3500000;
    localparam [31:0] MASK_5 = 32'h3600000;
    localparam [31:0] MASK_6 = 32'h15a00000;
    localparam [31:0] MASK_7 = 32'h81400000;
    localparam [31:0] MASK_8 = 32'h5e00000;
    localparam [31:0] MASK_9 = 32'h2a00000;
    localparam [31:0] MASK_10 = 32'h43100000;
    localparam [31:0] MASK_11 = 32'h43200000;
    localparam [31:0] MASK_12 = 32'h43400000;
    localparam [31:0] PATTERN_0 = 32'h80000000;
    localparam [31:0] PATTERN_1 = 32'h10200000;
    localparam [31:0] PATTERN_2 = 32'h40000000;
    localparam [31:0] PATTERN_3 = 32'h2000000;
    localparam [31:0] PATTERN_4 = 32'h2000000;
    localparam [31:0] PATTERN_5 = 32'h2000000;
    localparam [31:0] PATTERN_6 = 32'h10200000;
    localparam [31:0] PATTERN_7 = 32'h80400000;
    localparam [31:0] PATTERN_8 = 32'h800000;
    localparam [31:0] PATTERN_9 = 32'ha00000;
    localparam [31:0] PATTERN_10 = 32'h1100000;
    localparam [31:0] PATTERN_11 = 32'h1200000;
    localparam [31:0] PATTERN_12 = 32'h1400000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
        if ((word & MASK_10) == PATTERN_10) begin
            yes = 1'd1;
        end
        if ((word & MASK_11) == PATTERN_11) begin
            yes = 1'd1;
        end
        if ((word & MASK_12) == PATTERN_12) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_csrs_exists (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'hffd00000;
    localparam [31:0] MASK_1 = 32'hffe00000;
    localparam [31:0] MASK_2 = 32'h7ef00000;
    localparam [31:0] MASK_3 = 32'hfbe00000;
    localparam [31:0] MASK_4 = 32'h7fb00000;
    localparam [31:0] MASK_5 = 32'h7fe00000;
    localparam [31:0] MASK_6 = 32'hffc00000;
    localparam [31:0] MASK_7 = 32'hfbb00000;
    localparam [31:0] MASK_8 = 32'h7ff00000;
    localparam [31:0] MASK_9 = 32'hff600000;
    localparam [31:0] MASK_10 = 32'hffc00000;
    localparam [31:0] MASK_11 = 32'hffb00000;
    localparam [31:0] MASK_12 = 32'hfef00000;
    localparam [31:0] MASK_13 = 32'hf6100000;
    localparam [31:0] MASK_14 = 32'hf7d00000;
    localparam [31:0] MASK_15 = 32'hbfb00000;
    localparam [31:0] MASK_16 = 32'hbfe00000;
    localparam [31:0] MASK_17 = 32'hbfe00000;
    localparam [31:0] MASK_18 = 32'hfe300000;
    localparam [31:0] MASK_19 = 32'hfde00000;
    localparam [31:0] MASK_20 = 32'hfe400000;
    localparam [31:0] MASK_21 = 32'hfe800000;
    localparam [31:0] MASK_22 = 32'hfdf00000;
    localparam [31:0] MASK_23 = 32'hff000000;
    localparam [31:0] MASK_24 = 32'hf6200000;
    localparam [31:0] MASK_25 = 32'hf6800000;
    localparam [31:0] MASK_26 = 32'hf6400000;
    localparam [31:0] MASK_27 = 32'hf7000000;
    localparam [31:0] PATTERN_0 = 32'h100000;
    localparam [31:0] PATTERN_1 = 32'h200000;
    localparam [31:0] PATTERN_2 = 32'h30000000;
    localparam [31:0] PATTERN_3 = 32'h30000000;
    localparam [31:0] PATTERN_4 = 32'h30000000;
    localparam [31:0] PATTERN_5 = 32'h30400000;
    localparam [31:0] PATTERN_6 = 32'h34000000;
    localparam [31:0] PATTERN_7 = 32'h30000000;
    localparam [31:0] PATTERN_8 = 32'h7c000000;
    localparam [31:0] PATTERN_9 = 32'h7c000000;
    localparam [31:0] PATTERN_10 = 32'h7c000000;
    localparam [31:0] PATTERN_11 = 32'h7c000000;
    localparam [31:0] PATTERN_12 = 32'h7c000000;
    localparam [31:0] PATTERN_13 = 32'hb0000000;
    localparam [31:0] PATTERN_14 = 32'hc0000000;
    localparam [31:0] PATTERN_15 = 32'hb1100000;
    localparam [31:0] PATTERN_16 = 32'hb1200000;
    localparam [31:0] PATTERN_17 = 32'hb1400000;
    localparam [31:0] PATTERN_18 = 32'h32300000;
    localparam [31:0] PATTERN_19 = 32'h30400000;
    localparam [31:0] PATTERN_20 = 32'h32400000;
    localparam [31:0] PATTERN_21 = 32'h32800000;
    localparam [31:0] PATTERN_22 = 32'h31000000;
    localparam [31:0] PATTERN_23 = 32'h33000000;
    localparam [31:0] PATTERN_24 = 32'hb0200000;
    localparam [31:0] PATTERN_25 = 32'hb0800000;
    localparam [31:0] PATTERN_26 = 32'hb0400000;
    localparam [31:0] PATTERN_27 = 32'hb1000000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
        if ((word & MASK_10) == PATTERN_10) begin
            yes = 1'd1;
        end
        if ((word & MASK_11) == PATTERN_11) begin
            yes = 1'd1;
        end
        if ((word & MASK_12) == PATTERN_12) begin
            yes = 1'd1;
        end
        if ((word & MASK_13) == PATTERN_13) begin
            yes = 1'd1;
        end
        if ((word & MASK_14) == PATTERN_14) begin
            yes = 1'd1;
        end
        if ((word & MASK_15) == PATTERN_15) begin
            yes = 1'd1;
        end
        if ((word & MASK_16) == PATTERN_16) begin
            yes = 1'd1;
        end
        if ((word & MASK_17) == PATTERN_17) begin
            yes = 1'd1;
        end
        if ((word & MASK_18) == PATTERN_18) begin
            yes = 1'd1;
        end
        if ((word & MASK_19) == PATTERN_19) begin
            yes = 1'd1;
        end
        if ((word & MASK_20) == PATTERN_20) begin
            yes = 1'd1;
        end
        if ((word & MASK_21) == PATTERN_21) begin
            yes = 1'd1;
        end
        if ((word & MASK_22) == PATTERN_22) begin
            yes = 1'd1;
        end
        if ((word & MASK_23) == PATTERN_23) begin
            yes = 1'd1;
        end
        if ((word & MASK_24) == PATTERN_24) begin
            yes = 1'd1;
        end
        if ((word & MASK_25) == PATTERN_25) begin
            yes = 1'd1;
        end
        if ((word & MASK_26) == PATTERN_26) begin
            yes = 1'd1;
        end
        if ((word & MASK_27) == PATTERN_27) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_csrs_counters (
    input wire clock,
    input wire reset,
    input wire running,
    input wire retired,
    input wire [7:0] events,
    input wire [7:0] number,
    output wire [31:0] value,
    input wire write,
    input wire [31:0] new_value
);
    localparam [4:0] CYCLE_INDEX = 5'd0;
    localparam [4:0] INSTRET_INDEX = 5'd2;
    localparam [7:0] COUNTER_CSRS_0 = 8'd3;
    localparam [7:0] COUNTER_CSRS_1 = 8'd4;
    localparam [7:0] COUNTER_CSRS_2 = 8'd5;
    localparam [7:0] COUNTER_CSRS_3 = 8'd6;
    localparam [7:0] COUNTER_CSRS_4 = 8'd7;
    localparam [7:0] COUNTER_CSRS_5 = 8'd8;
    localparam [7:0] COUNTER_CSRS_6 = 8'd9;
    localparam [7:0] COUNTER_CSRS_7 = 8'd10;
    localparam [7:0] SELECTOR_CSRS_0 = 8'd35;
    localparam [7:0] SELECTOR_CSRS_1 = 8'd36;
    localparam [7:0] SELECTOR_CSRS_2 = 8'd37;
    localparam [7:0] SELECTOR_CSRS_3 = 8'd38;
    localparam [7:0] SELECTOR_CSRS_4 = 8'd39;
    localparam [7:0] SELECTOR_CSRS_5 = 8'd40;
    localparam [7:0] SELECTOR_CSRS_6 = 8'd41;
    localparam [7:0] SELECTOR_CSRS_7 = 8'd42;
    localparam [3:0] EVENT_NUMBERS_0 = 4'd1;
    localparam [3:0] EVENT_NUMBERS_1 = 4'd2;
    localparam [3:0] EVENT_NUMBERS_2 = 4'd3;
    localparam [3:0] EVENT_NUMBERS_3 = 4'd4;
    localparam [3:0] EVENT_NUMBERS_4 = 4'd5;
    localparam [3:0] EVENT_NUMBERS_5 = 4'd6;
    localparam [3:0] EVENT_NUMBERS_6 = 4'd7;
    localparam [3:0] EVENT_NUMBERS_7 = 4'd8;
    reg [31:0] read;
    reg [7:0] hits;
    wire [4:0] index;
    wire [31:0] cycles_half;
    wire [31:0] instructions_half;
    reg [31:0] counts_0;
    reg [31:0] counts_1;
    reg [31:0] counts_2;
    reg [31:0] counts_3;
    reg [31:0] counts_4;
    reg [31:0] counts_5;
    reg [31:0] counts_6;
    reg [31:0] counts_7;
    reg [7:0] counted;
    reg named_cycles;
    reg named_instructions;
    reg named_upper;
    reg [7:0] named_counts;
    reg [3:0] named_selector;

    picmode_csrs_counters_cycles cycles (
        .clock(clock),
        .reset(reset),
        .count(running),
        .write(write && named_cycles),
        .upper(named_upper),
        .value(new_value),
        .half(cycles_half)
    );

    picmode_csrs_counters_cycles instructions (
        .clock(clock),
        .reset(reset),
        .count(retired),
        .write(write && named_instructions),
        .upper(named_upper),
        .value(new_value),
        .half(instructions_half)
    );

    assign value = read;
    assign index = number[4:0];

    always @(*) begin
        read = {28'd0, named_selector};
        if (named_cycles) begin
            read = read | cycles_half;
        end
        if (named_instructions) begin
            read = read | instructions_half;
        end
        if (named_counts[0]) begin
            read = read | counts_0;
        end
        if (named_counts[1]) begin
            read = read | counts_1;
        end
        if (named_counts[2]) begin
            read = read | counts_2;
        end
        if (named_counts[3]) begin
            read = read | counts_3;
        end
        if (named_counts[4]) begin
            read = read | counts_4;
        end
        if (named_counts[5]) begin
            read = read | counts_5;
        end
        if (named_counts[6]) begin
            read = read | counts_6;
        end
        if (named_counts[7]) begin
            read = read | counts_7;
        end
    end

    always @(*) begin
        hits = 8'd0;
        if (number == COUNTER_CSRS_0) begin
            hits = (hits & ~8'd1) | ({7'd0, 1'd1} << 32'd0);
        end
        if (number == COUNTER_CSRS_1) begin
            hits = (hits & ~8'd2) | ({7'd0, 1'd1} << 32'd1);
        end
        if (number == COUNTER_CSRS_2) begin
            hits = (hits & ~8'd4) | ({7'd0, 1'd1} << 32'd2);
        end
        if (number == COUNTER_CSRS_3) begin
            hits = (hits & ~8'd8) | ({7'd0, 1'd1} << 32'd3);
        end
        if (number == COUNTER_CSRS_4) begin
            hits = (hits & ~8'd16) | ({7'd0, 1'd1} << 32'd4);
        end
        if (number == COUNTER_CSRS_5) begin
            hits = (hits & ~8'd32) | ({7'd0, 1'd1} << 32'd5);
        end
        if (number == COUNTER_CSRS_6) begin
            hits = (hits & ~8'h40) | ({7'd0, 1'd1} << 32'd6);
        end
        if (number == COUNTER_CSRS_7) begin
            hits = (hits & ~8'h80) | ({7'd0, 1'd1} << 32'd7);
        end
    end

    initial begin
        counts_0 = 32'd0;
        counts_1 = 32'd0;
        counts_2 = 32'd0;
        counts_3 = 32'd0;
        counts_4 = 32'd0;
        counts_5 = 32'd0;
        counts_6 = 32'd0;
        counts_7 = 32'd0;
        counted = 8'd0;
        named_cycles = 1'd0;
        named_instructions = 1'd0;
        named_upper = 1'd0;
        named_counts = 8'd0;
        named_selector = 4'd0;
    end

    always @(posedge clock) begin
        named_cycles <= index == CYCLE_INDEX;
        named_instructions <= index == INSTRET_INDEX;
        named_upper <= number[7];
        named_selector <= 4'd0;
        counted <= events;
        if (reset) begin
            counted <= 8'd0;
        end
        counts_0 <= counts_0;
        if (reset) begin
            counts_0 <= 32'd0;
        end else if (counted[0]) begin
            counts_0 <= counts_0 + 32'd1;
        end
        if (number == SELECTOR_CSRS_0) begin
            named_selector <= EVENT_NUMBERS_0;
        end
        counts_1 <= counts_1;
        if (reset) begin
            counts_1 <= 32'd0;
        end else if (counted[1]) begin
            counts_1 <= counts_1 + 32'd1;
        end
        if (number == SELECTOR_CSRS_1) begin
            named_selector <= EVENT_NUMBERS_1;
        end
        counts_2 <= counts_2;
        if (reset) begin
            counts_2 <= 32'd0;
        end else if (counted[2]) begin
            counts_2 <= counts_2 + 32'd1;
        end
        if (number == SELECTOR_CSRS_2) begin
            named_selector <= EVENT_NUMBERS_2;
        end
        counts_3 <= counts_3;
        if (reset) begin
            counts_3 <= 32'd0;
        end else if (counted[3]) begin
            counts_3 <= counts_3 + 32'd1;
        end
        if (number == SELECTOR_CSRS_3) begin
            named_selector <= EVENT_NUMBERS_3;
        end
        counts_4 <= counts_4;
        if (reset) begin
            counts_4 <= 32'd0;
        end else if (counted[4]) begin
            counts_4 <= counts_4 + 32'd1;
        end
        if (number == SELECTOR_CSRS_4) begin
            named_selector <= EVENT_NUMBERS_4;
        end
        counts_5 <= counts_5;
        if (reset) begin
            counts_5 <= 32'd0;
        end else if (counted[5]) begin
            counts_5 <= counts_5 + 32'd1;
        end
        if (number == SELECTOR_CSRS_5) begin
            named_selector <= EVENT_NUMBERS_5;
        end
        counts_6 <= counts_6;
        if (reset) begin
            counts_6 <= 32'd0;
        end else if (counted[6]) begin
            counts_6 <= counts_6 + 32'd1;
        end
        if (number == SELECTOR_CSRS_6) begin
            named_selector <= EVENT_NUMBERS_6;
        end
        counts_7 <= counts_7;
        if (reset) begin
            counts_7 <= 32'd0;
        end else if (counted[7]) begin
            counts_7 <= counts_7 + 32'd1;
        end
        if (number == SELECTOR_CSRS_7) begin
            named_selector <= EVENT_NUMBERS_7;
        end
        named_counts <= hits;
    end
endmodule

module picmode_csrs_counters_cycles (
    input wire clock,
    input wire reset,
    input wire count,
    input wire write,
    input wire upper,
    input wire [31:0] value,
    output reg [31:0] half
);
    reg [31:0] low;
    reg [31:0] high;

    always @(*) begin
        half = low;
        if (upper) begin
            half = high;
        end
    end

    initial begin
        low = 32'd0;
        high = 32'd0;
    end

    always @(posedge clock) begin
        if (write && upper) begin
            high <= value;
        end else if (write) begin
            low <= value;
        end else if (count) begin
            low <= low + 32'd1;
            if (&low) begin
                high <= high + 32'd1;
            end
        end
        if (reset) begin
            low <= 32'd0;
            high <= 32'd0;
        end
    end
endmodule

module picmode_fpu (
    input wire clock,
    input wire request_valid,
    input wire [31:0] request_word,
    input wire [2:0] request_rounding,
    output wire status_done,
    output wire status_loading,
    output wire [63:0] computed_value,
    output wire [4:0] computed_flags,
    output wire [63:0] to_store,
    input wire discard,
    input wire decoded_valid,
    input wire [31:0] decoded_step_pc,
    input wire [31:0] decoded_step_word,
    input wire decoded_step_in_line,
    input wire decoded_step_last,
    input wire decoded_step_guess_branch_taken,
    input wire decoded_step_guess_branch_known,
    input wire decoded_step_guess_branch_conditional,
    input wire decoded_step_guess_branch_sends,
    input wire decoded_step_guess_branch_varies,
    input wire [1:0] decoded_step_guess_branch_strength,
    input wire [1:0] decoded_step_guess_branch_trust,
    input wire [1:0] decoded_step_guess_branch_pattern,
    input wire [3:0] decoded_step_guess_branch_rival,
    input wire [12:0] decoded_step_guess_branch_row,
    input wire [13:0] decoded_step_guess_branch_pattern_row,
    input wire [12:0] decoded_step_guess_branch_target_row,
    input wire decoded_step_guess_line_valid,
    input wire decoded_step_guess_line_empty,
    input wire [12:0] decoded_step_guess_line_entry,
    input wire decoded_control_reads_rs1,
    input wire decoded_control_reads_rs2,
    input wire decoded_control_writes,
    input wire decoded_control_late,
    input wire decoded_control_deferred,
    input wire decoded_control_alu_subtract,
    input wire decoded_control_alu_bitwise,
    input wire decoded_control_alu_shift,
    input wire decoded_control_alu_set_if_less,
    input wire decoded_control_alu_compares_unsigned,
    input wire decoded_control_load,
    input wire decoded_control_store,
    input wire decoded_control_byte,
    input wire decoded_control_half,
    input wire decoded_control_multiply,
    input wire decoded_control_branch,
    input wire decoded_control_jump,
    input wire decoded_control_indirect,
    input wire decoded_control_call,
    input wire decoded_control_returns,
    input wire decoded_control_skip,
    input wire decoded_control_may_send,
    input wire decoded_control_send,
    input wire decoded_control_tagged,
    input wire decoded_control_check_expects,
    input wire decoded_control_check_index,
    input wire decoded_control_check_barrier,
    input wire decoded_control_check_enters,
    input wire decoded_control_check_leaves,
    input wire decoded_control_check_steps,
    input wire decoded_control_float,
    input wire decoded_control_writes_float,
    input wire decoded_control_float_store,
    input wire decoded_control_first_half,
    input wire decoded_control_second_half,
    input wire [4:0] decoded_task,
    input wire [4:0] decoded_cause,
    input wire [31:0] decoded_a,
    input wire [31:0] decoded_b,
    input wire [31:0] decoded_rs2,
    input wire decoded_pending,
    input wire decoded_awaits_a,
    input wire decoded_awaits_rs2,
    input wire [31:0] decoded_following,
    input wire [31:0] decoded_target,
    input wire [31:0] decoded_guessed_pc,
    input wire executed_valid,
    input wire [31:0] executed_outcome_step_pc,
    input wire [31:0] executed_outcome_step_word,
    input wire executed_outcome_step_in_line,
    input wire executed_outcome_step_last,
    input wire executed_outcome_step_guess_branch_taken,
    input wire executed_outcome_step_guess_branch_known,
    input wire executed_outcome_step_guess_branch_conditional,
    input wire executed_outcome_step_guess_branch_sends,
    input wire executed_outcome_step_guess_branch_varies,
    input wire [1:0] executed_outcome_step_guess_branch_strength,
    input wire [1:0] executed_outcome_step_guess_branch_trust,
    input wire [1:0] executed_outcome_step_guess_branch_pattern,
    input wire [3:0] executed_outcome_step_guess_branch_rival,
    input wire [12:0] executed_outcome_step_guess_branch_row,
    input wire [13:0] executed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] executed_outcome_step_guess_branch_target_row,
    input wire executed_outcome_step_guess_line_valid,
    input wire executed_outcome_step_guess_line_empty,
    input wire [12:0] executed_outcome_step_guess_line_entry,
    input wire executed_outcome_control_reads_rs1,
    input wire executed_outcome_control_reads_rs2,
    input wire executed_outcome_control_writes,
    input wire executed_outcome_control_late,
    input wire executed_outcome_control_deferred,
    input wire executed_outcome_control_alu_subtract,
    input wire executed_outcome_control_alu_bitwise,
    input wire executed_outcome_control_alu_shift,
    input wire executed_outcome_control_alu_set_if_less,
    input wire executed_outcome_control_alu_compares_unsigned,
    input wire executed_outcome_control_load,
    input wire executed_outcome_control_store,
    input wire executed_outcome_control_byte,
    input wire executed_outcome_control_half,
    input wire executed_outcome_control_multiply,
    input wire executed_outcome_control_branch,
    input wire executed_outcome_control_jump,
    input wire executed_outcome_control_indirect,
    input wire executed_outcome_control_call,
    input wire executed_outcome_control_returns,
    input wire executed_outcome_control_skip,
    input wire executed_outcome_control_may_send,
    input wire executed_outcome_control_send,
    input wire executed_outcome_control_tagged,
    input wire executed_outcome_control_check_expects,
    input wire executed_outcome_control_check_index,
    input wire executed_outcome_control_check_barrier,
    input wire executed_outcome_control_check_enters,
    input wire executed_outcome_control_check_leaves,
    input wire executed_outcome_control_check_steps,
    input wire executed_outcome_control_float,
    input wire executed_outcome_control_writes_float,
    input wire executed_outcome_control_float_store,
    input wire executed_outcome_control_first_half,
    input wire executed_outcome_control_second_half,
    input wire executed_outcome_annulled,
    input wire [31:0] executed_outcome_result,
    input wire [31:0] executed_outcome_address,
    input wire [3:0] executed_outcome_lanes,
    input wire [31:0] executed_outcome_rs1,
    input wire [31:0] executed_outcome_rs2,
    input wire [31:0] executed_outcome_next_pc,
    input wire executed_outcome_taken,
    input wire executed_outcome_mispredicted,
    input wire executed_outcome_failed,
    input wire [31:0] executed_outcome_expected,
    input wire [4:0] executed_task,
    input wire [4:0] executed_cause,
    input wire executed_to_integer,
    input wire executed_doubted,
    input wire executed_wrong_if_taken,
    input wire executed_wrong_unless_taken,
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire retires,
    input wire abandon,
    output wire halfway
);
    wire loads_0;
    wire loads_1;
    wire [4:0] loaded_0;
    wire [4:0] loaded_1;
    reg awaits;
    wire writes;
    reg [4:0] rd;
    reg [63:0] newest;
    wire [63:0] ports_0_value;
    wire [63:0] ports_1_value;
    wire [4:0] second_chosen;
    wire calculator_wants_third;
    wire calculator_done;
    wire calculator_makes_float;
    wire [63:0] calculator_computed_value;
    wire [4:0] calculator_computed_flags;
    wire [63:0] calculator_second_bits;
    reg after_first_half;
    reg [31:0] low_word;
    reg [2:0] stages;
    reg [4:0] result_rd;

    picmode_fpu_ports ports_0 (
        .clock(clock),
        .register(request_word[19:15]),
        .value(ports_0_value),
        .pending((|stages) || (accessed_valid && writes)),
        .write(retires && writes),
        .rd(rd),
        .newest(newest)
    );

    picmode_fpu_ports ports_1 (
        .clock(clock),
        .register(second_chosen),
        .value(ports_1_value),
        .pending((|stages) || (accessed_valid && writes)),
        .write(retires && writes),
        .rd(rd),
        .newest(newest)
    );

    picmode_fpu_second second (
        .when(calculator_wants_third),
        .then(request_word[31:27]),
        .otherwise(request_word[24:20]),
        .chosen(second_chosen)
    );

    picmode_fpu_calculator calculator (
        .clock(clock),
        .start(request_valid && !awaits),
        .abort(discard),
        .word(request_word),
        .rounding(request_rounding),
        .first(ports_0_value),
        .second(ports_1_value),
        .wants_third(calculator_wants_third),
        .whole_number(decoded_a),
        .done(calculator_done),
        .makes_float(calculator_makes_float),
        .computed_value(calculator_computed_value),
        .computed_flags(calculator_computed_flags),
        .second_bits(calculator_second_bits)
    );

    assign status_done = calculator_done;
    assign status_loading = loads_0 || loads_1;
    assign computed_value = calculator_computed_value;
    assign computed_flags = calculator_computed_flags;
    assign to_store = calculator_second_bits;
    assign halfway = after_first_half;
    assign loads_0 = decoded_valid && decoded_control_writes_float && decoded_control_load;
    assign loads_1 = executed_valid && executed_outcome_control_writes_float && executed_outcome_control_load;
    assign loaded_0 = decoded_step_word[11:7];
    assign loaded_1 = executed_outcome_step_word[11:7];
    assign writes = accessed_outcome_control_writes_float && !accessed_outcome_control_first_half;

    always @(*) begin
        awaits = 1'd0;
        if (loads_0 && ((loaded_0 == request_word[19:15]) || (loaded_0 == request_word[24:20]) || !request_word[4])) begin
            awaits = 1'd1;
        end
        if (loads_1 && ((loaded_1 == request_word[19:15]) || (loaded_1 == request_word[24:20]) || !request_word[4])) begin
            awaits = 1'd1;
        end
    end

    always @(*) begin
        if (|stages) begin
            rd = result_rd;
        end else begin
            rd = accessed_outcome_step_word[11:7];
        end
    end

    always @(*) begin
        if (|stages) begin
            newest = computed_value;
        end else begin
            newest = {32'd0, accessed_value} | 64'hffffffff00000000;
            if (accessed_outcome_control_second_half) begin
                newest = ({32'd0, accessed_value} << 32'd32) | {32'd0, low_word};
            end
        end
    end

    initial begin
        after_first_half = 1'd0;
        low_word = 32'd0;
        stages = 3'd0;
        result_rd = 5'd0;
    end

    always @(posedge clock) begin
        if (retires) begin
            after_first_half <= accessed_outcome_control_first_half;
            low_word <= accessed_value;
        end
        if (abandon) begin
            after_first_half <= 1'd0;
        end
        stages <= (stages << 32'd1) | {2'd0, calculator_makes_float && !discard};
        if (calculator_done) begin
            result_rd <= request_word[11:7];
        end
    end
endmodule

module picmode_fpu_calculator (
    input wire clock,
    input wire start,
    input wire abort,
    input wire [31:0] word,
    input wire [2:0] rounding,
    input wire [63:0] first,
    input wire [63:0] second,
    output wire wants_third,
    input wire [31:0] whole_number,
    output wire done,
    output wire makes_float,
    output wire [63:0] computed_value,
    output wire [4:0] computed_flags,
    output wire [63:0] second_bits
);
    localparam [3:0] State_Idle = 4'd0;
    localparam [3:0] State_Start = 4'd1;
    localparam [3:0] State_Multiply = 4'd2;
    localparam [3:0] State_Total = 4'd3;
    localparam [3:0] State_Fuse = 4'd4;
    localparam [3:0] State_Divide = 4'd5;
    localparam [3:0] State_Align = 4'd6;
    localparam [3:0] State_Leap = 4'd7;
    localparam [3:0] State_Add = 4'd8;
    localparam [3:0] State_Normalise = 4'd9;
    localparam [3:0] State_Narrow = 4'd10;
    localparam [3:0] State_Round = 4'd11;
    localparam [3:0] State_Finish = 4'd12;
    localparam NO_FACTS_NEGATIVE = 1'd0;
    localparam [12:0] NO_FACTS_EXPONENT = 13'd0;
    localparam NO_FACTS_ZERO = 1'd0;
    localparam NO_FACTS_INFINITE = 1'd0;
    localparam NO_FACTS_NAN = 1'd0;
    localparam NO_FACTS_SUBNORMAL = 1'd0;
    localparam NO_FACTS_INVALID = 1'd0;
    localparam NO_FACTS_BY_ZERO = 1'd0;
    localparam [2:0] Move_Hold = 3'd0;
    localparam [2:0] Move_Load = 3'd1;
    localparam [2:0] Move_Align = 3'd2;
    localparam [2:0] Move_Leap = 3'd3;
    localparam [2:0] Move_Add = 3'd4;
    localparam [2:0] Move_Normalise = 3'd5;
    reg [63:0] outcome_value;
    reg [4:0] outcome_flags;
    wire doing_add;
    wire doing_multiply;
    wire doing_fused;
    wire doing_divide;
    wire doing_root;
    wire doing_choose;
    wire doing_compare;
    wire doing_classify;
    wire doing_to_integer;
    wire doing_from_integer;
    wire doing_copy_sign;
    wire doing_to_bits;
    wire doing_from_bits;
    wire doing_binary;
    wire doing_makes_float;
    wire doing_single_source;
    wire doing_single;
    wire doing_negates_first;
    wire doing_negates_second;
    wire doing_natural;
    wire [1:0] doing_variant;
    wire [2:0] doing_rounding;
    reg [3:0] then;
    wire prepares;
    wire inspects;
    wire copies;
    wire special;
    reg [12:0] shift;
    reg [12:0] least;
    reg [12:0] narrower;
    wire [109:0] wide_x;
    wire [109:0] wide_y;
    wire [65:0] x_magnitude;
    wire [65:0] y_magnitude;
    wire product_negative;
    reg [12:0] product_exponent;
    reg [52:0] product_significand;
    wire product_zero;
    wire product_infinite;
    wire product_nan;
    wire product_signalling;
    wire product_subnormal;
    wire decoder_operation_add;
    wire decoder_operation_multiply;
    wire decoder_operation_fused;
    wire decoder_operation_divide;
    wire decoder_operation_root;
    wire decoder_operation_choose;
    wire decoder_operation_compare;
    wire decoder_operation_classify;
    wire decoder_operation_to_integer;
    wire decoder_operation_from_integer;
    wire decoder_operation_copy_sign;
    wire decoder_operation_to_bits;
    wire decoder_operation_from_bits;
    wire decoder_operation_binary;
    wire decoder_operation_makes_float;
    wire decoder_operation_single_source;
    wire decoder_operation_single;
    wire decoder_operation_negates_first;
    wire decoder_operation_negates_second;
    wire decoder_operation_natural;
    wire [1:0] decoder_operation_variant;
    wire [2:0] decoder_operation_rounding;
    wire x_ready;
    wire x_number_negative;
    wire [12:0] x_number_exponent;
    wire [52:0] x_number_significand;
    wire x_number_zero;
    wire x_number_infinite;
    wire x_number_nan;
    wire x_number_signalling;
    wire x_number_subnormal;
    wire [63:0] x_whole;
    wire [31:0] x_unboxed;
    wire y_ready;
    wire y_number_negative;
    wire [12:0] y_number_exponent;
    wire [52:0] y_number_significand;
    wire y_number_zero;
    wire y_number_infinite;
    wire y_number_nan;
    wire y_number_signalling;
    wire y_number_subnormal;
    wire [63:0] y_whole;
    wire [31:0] y_unboxed;
    wire plan_facts_negative;
    wire [12:0] plan_facts_exponent;
    wire plan_facts_zero;
    wire plan_facts_infinite;
    wire plan_facts_nan;
    wire plan_facts_subnormal;
    wire plan_facts_invalid;
    wire plan_facts_by_zero;
    wire plan_leads;
    wire plan_subtracts;
    wire [12:0] plan_distance;
    wire [105:0] multiplier_product;
    wire divider_done;
    wire [54:0] divider_digits;
    wire divider_inexact;
    reg [109:0] accumulator_loaded;
    reg [109:0] accumulator_addend;
    reg accumulator_swaps;
    wire [109:0] accumulator_value;
    wire accumulator_is_negative;
    wire [12:0] accumulator_step;
    wire accumulator_last_step;
    wire [63:0] rounder_rounded_value;
    wire [4:0] rounder_rounded_flags;
    wire rounder_raises;
    wire [63:0] rounder_raised;
    reg finisher_other_sign;
    wire [63:0] finisher_finished_value;
    wire [4:0] finisher_finished_flags;
    wire finisher_below;
    wire [3:0] progress_now_state;
    wire progress_now_idle;
    wire progress_now_third;
    wire progress_now_finishing;
    wire [2:0] progress_now_moves;
    reg [2:0] progress_then_moves;
    reg operation_add;
    reg operation_multiply;
    reg operation_fused;
    reg operation_divide;
    reg operation_root;
    reg operation_choose;
    reg operation_compare;
    reg operation_classify;
    reg operation_to_integer;
    reg operation_from_integer;
    reg operation_copy_sign;
    reg operation_to_bits;
    reg operation_from_bits;
    reg operation_binary;
    reg operation_makes_float;
    reg operation_single_source;
    reg operation_single;
    reg operation_negates_first;
    reg operation_negates_second;
    reg operation_natural;
    reg [1:0] operation_variant;
    reg [2:0] operation_rounding;
    reg facts_negative;
    reg [12:0] facts_exponent;
    reg facts_zero;
    reg facts_infinite;
    reg facts_nan;
    reg facts_subnormal;
    reg facts_invalid;
    reg facts_by_zero;
    reg [52:0] tail;
    reg order_less;
    reg order_equal;
    reg ordered;
    reg subtracts;
    reg [3:0] distance;
    reg [2:0] leaps;
    reg narrowed;
    reg [63:0] result_value;
    reg [4:0] result_flags;
    wire [63:0] value_chosen;

    picmode_fpu_calculator_decoder decoder (
        .word(word),
        .rounding(rounding),
        .operation_add(decoder_operation_add),
        .operation_multiply(decoder_operation_multiply),
        .operation_fused(decoder_operation_fused),
        .operation_divide(decoder_operation_divide),
        .operation_root(decoder_operation_root),
        .operation_choose(decoder_operation_choose),
        .operation_compare(decoder_operation_compare),
        .operation_classify(decoder_operation_classify),
        .operation_to_integer(decoder_operation_to_integer),
        .operation_from_integer(decoder_operation_from_integer),
        .operation_copy_sign(decoder_operation_copy_sign),
        .operation_to_bits(decoder_operation_to_bits),
        .operation_from_bits(decoder_operation_from_bits),
        .operation_binary(decoder_operation_binary),
        .operation_makes_float(decoder_operation_makes_float),
        .operation_single_source(decoder_operation_single_source),
        .operation_single(decoder_operation_single),
        .operation_negates_first(decoder_operation_negates_first),
        .operation_negates_second(decoder_operation_negates_second),
        .operation_natural(decoder_operation_natural),
        .operation_variant(decoder_operation_variant),
        .operation_rounding(decoder_operation_rounding)
    );

    picmode_fpu_calculator_x x (
        .clock(clock),
        .load(progress_now_idle),
        .register(first),
        .replace(progress_now_state == State_Fuse),
        .replacement_negative(product_negative),
        .replacement_exponent(product_exponent),
        .replacement_significand(product_significand),
        .replacement_zero(product_zero),
        .replacement_infinite(product_infinite),
        .replacement_nan(product_nan),
        .replacement_signalling(product_signalling),
        .replacement_subnormal(product_subnormal),
        .prepare(prepares),
        .single(doing_single_source),
        .ready(x_ready),
        .number_negative(x_number_negative),
        .number_exponent(x_number_exponent),
        .number_significand(x_number_significand),
        .number_zero(x_number_zero),
        .number_infinite(x_number_infinite),
        .number_nan(x_number_nan),
        .number_signalling(x_number_signalling),
        .number_subnormal(x_number_subnormal),
        .whole(x_whole),
        .unboxed(x_unboxed)
    );

    picmode_fpu_calculator_x y (
        .clock(clock),
        .load(progress_now_idle || progress_now_third),
        .register(second),
        .replace(1'd0),
        .replacement_negative(product_negative),
        .replacement_exponent(product_exponent),
        .replacement_significand(product_significand),
        .replacement_zero(product_zero),
        .replacement_infinite(product_infinite),
        .replacement_nan(product_nan),
        .replacement_signalling(product_signalling),
        .replacement_subnormal(product_subnormal),
        .prepare(prepares),
        .single(doing_single_source),
        .ready(y_ready),
        .number_negative(y_number_negative),
        .number_exponent(y_number_exponent),
        .number_significand(y_number_significand),
        .number_zero(y_number_zero),
        .number_infinite(y_number_infinite),
        .number_nan(y_number_nan),
        .number_signalling(y_number_signalling),
        .number_subnormal(y_number_subnormal),
        .whole(y_whole),
        .unboxed(y_unboxed)
    );

    picmode_fpu_calculator_plan plan (
        .operation_add(doing_add),
        .operation_multiply(doing_multiply),
        .operation_fused(doing_fused),
        .operation_divide(doing_divide),
        .operation_root(doing_root),
        .operation_choose(doing_choose),
        .operation_compare(doing_compare),
        .operation_classify(doing_classify),
        .operation_to_integer(doing_to_integer),
        .operation_from_integer(doing_from_integer),
        .operation_copy_sign(doing_copy_sign),
        .operation_to_bits(doing_to_bits),
        .operation_from_bits(doing_from_bits),
        .operation_binary(doing_binary),
        .operation_makes_float(doing_makes_float),
        .operation_single_source(doing_single_source),
        .operation_single(doing_single),
        .operation_negates_first(doing_negates_first),
        .operation_negates_second(doing_negates_second),
        .operation_natural(doing_natural),
        .operation_variant(doing_variant),
        .operation_rounding(doing_rounding),
        .x_negative(x_number_negative),
        .x_exponent(x_number_exponent),
        .x_significand(x_number_significand),
        .x_zero(x_number_zero),
        .x_infinite(x_number_infinite),
        .x_nan(x_number_nan),
        .x_signalling(x_number_signalling),
        .x_subnormal(x_number_subnormal),
        .y_negative(y_number_negative),
        .y_exponent(y_number_exponent),
        .y_significand(y_number_significand),
        .y_zero(y_number_zero),
        .y_infinite(y_number_infinite),
        .y_nan(y_number_nan),
        .y_signalling(y_number_signalling),
        .y_subnormal(y_number_subnormal),
        .below(finisher_below),
        .facts_negative(plan_facts_negative),
        .facts_exponent(plan_facts_exponent),
        .facts_zero(plan_facts_zero),
        .facts_infinite(plan_facts_infinite),
        .facts_nan(plan_facts_nan),
        .facts_subnormal(plan_facts_subnormal),
        .facts_invalid(plan_facts_invalid),
        .facts_by_zero(plan_facts_by_zero),
        .leads(plan_leads),
        .subtracts(plan_subtracts),
        .distance(plan_distance)
    );

    picmode_fpu_calculator_multiplier multiplier (
        .clock(clock),
        .enable(progress_now_third),
        .a(x_number_significand),
        .b(y_number_significand),
        .product(multiplier_product)
    );

    picmode_fpu_calculator_divider divider (
        .clock(clock),
        .start(progress_now_state != State_Divide),
        .a(x_number_significand),
        .b(y_number_significand),
        .root(doing_root),
        .doubled(!x_number_exponent[0]),
        .done(divider_done),
        .digits(divider_digits),
        .inexact(divider_inexact)
    );

    picmode_fpu_calculator_accumulator accumulator (
        .clock(clock),
        .order(progress_now_moves),
        .loaded(accumulator_loaded),
        .addend(accumulator_addend),
        .swaps(accumulator_swaps),
        .alternative(wide_y),
        .distance(distance),
        .subtracts(subtracts),
        .value(accumulator_value),
        .is_negative(accumulator_is_negative),
        .step(accumulator_step),
        .last_step(accumulator_last_step)
    );

    picmode_fpu_calculator_rounder rounder (
        .operation_add(doing_add),
        .operation_multiply(doing_multiply),
        .operation_fused(doing_fused),
        .operation_divide(doing_divide),
        .operation_root(doing_root),
        .operation_choose(doing_choose),
        .operation_compare(doing_compare),
        .operation_classify(doing_classify),
        .operation_to_integer(doing_to_integer),
        .operation_from_integer(doing_from_integer),
        .operation_copy_sign(doing_copy_sign),
        .operation_to_bits(doing_to_bits),
        .operation_from_bits(doing_from_bits),
        .operation_binary(doing_binary),
        .operation_makes_float(doing_makes_float),
        .operation_single_source(doing_single_source),
        .operation_single(doing_single),
        .operation_negates_first(doing_negates_first),
        .operation_negates_second(doing_negates_second),
        .operation_natural(doing_natural),
        .operation_variant(doing_variant),
        .operation_rounding(doing_rounding),
        .facts_negative(facts_negative),
        .facts_exponent(facts_exponent),
        .facts_zero(facts_zero),
        .facts_infinite(facts_infinite),
        .facts_nan(facts_nan),
        .facts_subnormal(facts_subnormal),
        .facts_invalid(facts_invalid),
        .facts_by_zero(facts_by_zero),
        .significand(accumulator_value),
        .rounded_value(rounder_rounded_value),
        .rounded_flags(rounder_rounded_flags),
        .wanted((progress_now_state == State_Round) || (progress_now_finishing && !(copies || doing_compare || doing_classify) && !doing_to_integer)),
        .raises(rounder_raises),
        .raised(rounder_raised)
    );

    picmode_fpu_calculator_finisher finisher (
        .operation_add(doing_add),
        .operation_multiply(doing_multiply),
        .operation_fused(doing_fused),
        .operation_divide(doing_divide),
        .operation_root(doing_root),
        .operation_choose(doing_choose),
        .operation_compare(doing_compare),
        .operation_classify(doing_classify),
        .operation_to_integer(doing_to_integer),
        .operation_from_integer(doing_from_integer),
        .operation_copy_sign(doing_copy_sign),
        .operation_to_bits(doing_to_bits),
        .operation_from_bits(doing_from_bits),
        .operation_binary(doing_binary),
        .operation_makes_float(doing_makes_float),
        .operation_single_source(doing_single_source),
        .operation_single(doing_single),
        .operation_negates_first(doing_negates_first),
        .operation_negates_second(doing_negates_second),
        .operation_natural(doing_natural),
        .operation_variant(doing_variant),
        .operation_rounding(doing_rounding),
        .facts_negative(facts_negative),
        .facts_exponent(facts_exponent),
        .facts_zero(facts_zero),
        .facts_infinite(facts_infinite),
        .facts_nan(facts_nan),
        .facts_subnormal(facts_subnormal),
        .facts_invalid(facts_invalid),
        .facts_by_zero(facts_by_zero),
        .x_negative(x_number_negative),
        .x_exponent(x_number_exponent),
        .x_significand(x_number_significand),
        .x_zero(x_number_zero),
        .x_infinite(x_number_infinite),
        .x_nan(x_number_nan),
        .x_signalling(x_number_signalling),
        .x_subnormal(x_number_subnormal),
        .y_negative(y_number_negative),
        .y_exponent(y_number_exponent),
        .y_significand(y_number_significand),
        .y_zero(y_number_zero),
        .y_infinite(y_number_infinite),
        .y_nan(y_number_nan),
        .y_signalling(y_number_signalling),
        .y_subnormal(y_number_subnormal),
        .order_less(order_less),
        .order_equal(order_equal),
        .whole(x_whole),
        .unboxed(x_unboxed),
        .other_sign(finisher_other_sign),
        .whole_number(whole_number),
        .rounded_value(rounder_rounded_value),
        .rounded_flags(rounder_rounded_flags),
        .magnitude_value(result_value),
        .magnitude_flags(result_flags),
        .finished_value(finisher_finished_value),
        .finished_flags(finisher_finished_flags),
        .below(finisher_below)
    );

    picmode_fpu_calculator_progress progress (
        .clock(clock),
        .now_state(progress_now_state),
        .now_idle(progress_now_idle),
        .now_third(progress_now_third),
        .now_finishing(progress_now_finishing),
        .now_moves(progress_now_moves),
        .then_state(then),
        .then_idle(then == State_Idle),
        .then_third(then == State_Multiply),
        .then_finishing(then == State_Finish),
        .then_moves(progress_then_moves),
        .start(start || abort),
        .needs_0(inspects),
        .needs_1(inspects && doing_binary),
        .ready_0(x_ready),
        .ready_1(y_ready)
    );

    picmode_fpu_calculator_value value (
        .when(rounder_raises),
        .then(rounder_raised),
        .otherwise(outcome_value),
        .chosen(value_chosen)
    );

    assign wants_third = progress_now_third;
    assign done = progress_now_finishing;
    assign makes_float = progress_now_finishing && doing_makes_float;
    assign computed_value = result_value;
    assign computed_flags = result_flags;
    assign second_bits = y_whole;
    assign doing_add = operation_add;
    assign doing_multiply = operation_multiply;
    assign doing_fused = operation_fused;
    assign doing_divide = operation_divide;
    assign doing_root = operation_root;
    assign doing_choose = operation_choose;
    assign doing_compare = operation_compare;
    assign doing_classify = operation_classify;
    assign doing_to_integer = operation_to_integer;
    assign doing_from_integer = operation_from_integer;
    assign doing_copy_sign = operation_copy_sign;
    assign doing_to_bits = operation_to_bits;
    assign doing_from_bits = operation_from_bits;
    assign doing_binary = operation_binary;
    assign doing_makes_float = operation_makes_float;
    assign doing_single_source = operation_single_source;
    assign doing_single = operation_single;
    assign doing_negates_first = operation_negates_first;
    assign doing_negates_second = operation_negates_second;
    assign doing_natural = operation_natural;
    assign doing_variant = operation_variant;
    assign doing_rounding = operation_rounding;
    assign prepares = (progress_now_state == State_Start) && !copies;
    assign inspects = prepares && !doing_from_integer && !abort;
    assign copies = doing_copy_sign || doing_to_bits || doing_from_bits;
    assign special = facts_zero || facts_infinite || facts_nan;
    assign wide_x = ({57'd0, x_number_significand} << 32'd56) | ({57'd0, tail} << 32'd3);
    assign wide_y = {57'd0, y_number_significand} << 32'd56;
    assign x_magnitude = ({53'd0, x_number_exponent} << 32'd53) | {13'd0, x_number_significand};
    assign y_magnitude = ({53'd0, y_number_exponent} << 32'd53) | {13'd0, y_number_significand};
    assign product_negative = facts_negative;
    assign product_zero = facts_zero && !facts_nan;
    assign product_infinite = facts_infinite && !facts_nan;
    assign product_nan = facts_nan;
    assign product_signalling = facts_invalid;
    assign product_subnormal = 1'd0;

    always @(*) begin
        outcome_value = result_value;
        case (progress_now_state)
            State_Round: outcome_value = rounder_rounded_value;
            State_Finish: outcome_value = finisher_finished_value;
            default: ;
        endcase
    end

    always @(*) begin
        outcome_flags = result_flags;
        case (progress_now_state)
            State_Round: outcome_flags = rounder_rounded_flags;
            State_Finish: outcome_flags = finisher_finished_flags;
            default: ;
        endcase
    end

    always @(*) begin
        then = progress_now_state;
        case (progress_now_state)
            State_Idle: then = State_Start;
            State_Start: begin
                if (copies) begin
                    then = State_Finish;
                end else if (doing_from_integer) begin
                    then = State_Add;
                end else if (doing_choose && !ordered) begin
                    then = State_Start;
                end else if (doing_compare || doing_classify) begin
                    then = State_Finish;
                end else if (doing_add && !x_number_zero && !y_number_zero) begin
                    then = State_Align;
                end else if (doing_multiply && !doing_add) begin
                    then = State_Multiply;
                end else if (doing_divide || doing_root) begin
                    then = State_Divide;
                end else begin
                    then = State_Add;
                end
            end
            State_Multiply: then = State_Total;
            State_Total: then = State_Normalise;
            State_Fuse: then = State_Start;
            State_Divide: begin
                if (divider_done || special) begin
                    then = State_Normalise;
                end
            end
            State_Add: then = State_Normalise;
            State_Normalise: begin
                if (special || accumulator_last_step) begin
                    then = State_Finish;
                    if (doing_fused) begin
                        then = State_Fuse;
                    end else if (doing_single || doing_to_integer || (facts_exponent < 13'h1008)) begin
                        then = State_Narrow;
                    end
                end else if (accumulator_value == 110'd0) begin
                    then = State_Finish;
                end
                if (accumulator_is_negative && !special) begin
                    then = State_Add;
                end
            end
            State_Narrow: then = State_Align;
            State_Round: then = State_Finish;
            State_Finish: then = State_Idle;
            default: begin
                if ((|leaps) && !special) begin
                    then = State_Leap;
                end else if (!narrowed) begin
                    then = State_Add;
                end else if (doing_to_integer) begin
                    then = State_Round;
                end else begin
                    then = State_Finish;
                end
            end
        endcase
        if (abort) begin
            then = State_Idle;
        end
    end

    always @(*) begin
        shift = plan_distance;
        case (progress_now_state)
            State_Narrow: begin
                if (doing_to_integer) begin
                    shift = 13'h1433 - facts_exponent;
                end else if (facts_exponent < least) begin
                    shift = (least + narrower) - facts_exponent;
                end else begin
                    shift = narrower;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        least = 13'h1001;
        if (doing_single) begin
            least = 13'h1381;
        end
    end

    always @(*) begin
        narrower = 13'd0;
        if (doing_single) begin
            narrower = 13'd29;
        end
    end

    always @(*) begin
        product_exponent = facts_exponent;
        if (facts_zero) begin
            product_exponent = 13'd0;
        end
    end

    always @(*) begin
        product_significand = accumulator_value[108:56];
        if (facts_nan || facts_infinite) begin
            product_significand = accumulator_value[108:56] | 53'h10000000000000;
        end
    end

    always @(*) begin
        accumulator_loaded = 110'd0;
        case (progress_now_state)
            State_Start: begin
                if (doing_from_integer) begin
                    accumulator_loaded = ({78'd0, whole_number} << 32'h4d) | ({109'd0, !doing_natural && whole_number[31]} << 32'h6d);
                end else if (doing_add) begin
                    accumulator_loaded = wide_x;
                end
            end
            State_Total: accumulator_loaded = {4'd0, multiplier_product} << 32'd4;
            State_Divide: accumulator_loaded = ({55'd0, divider_digits} << 32'd54) | {109'd0, divider_inexact};
            default: ;
        endcase
    end

    always @(*) begin
        accumulator_addend = 110'd0;
        case (progress_now_state)
            State_Start: begin
                if (doing_from_integer) begin
                end else begin
                    accumulator_addend = wide_x;
                    if (plan_leads) begin
                        accumulator_addend = wide_y;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        accumulator_swaps = 1'd0;
        case (progress_now_state)
            State_Start: begin
                if (doing_from_integer) begin
                end else if (doing_add) begin
                    accumulator_swaps = !plan_leads;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        finisher_other_sign = y_whole[63];
        if (doing_single) begin
            finisher_other_sign = y_unboxed[31];
        end
    end

    always @(*) begin
        case (then)
            State_Start: progress_then_moves = Move_Load;
            State_Total: progress_then_moves = Move_Load;
            State_Divide: progress_then_moves = Move_Load;
            State_Align: progress_then_moves = Move_Align;
            State_Leap: progress_then_moves = Move_Leap;
            State_Add: progress_then_moves = Move_Add;
            State_Normalise: progress_then_moves = Move_Normalise;
            default: progress_then_moves = Move_Hold;
        endcase
    end

    initial begin
        operation_add = 1'd0;
        operation_multiply = 1'd0;
        operation_fused = 1'd0;
        operation_divide = 1'd0;
        operation_root = 1'd0;
        operation_choose = 1'd0;
        operation_compare = 1'd0;
        operation_classify = 1'd0;
        operation_to_integer = 1'd0;
        operation_from_integer = 1'd0;
        operation_copy_sign = 1'd0;
        operation_to_bits = 1'd0;
        operation_from_bits = 1'd0;
        operation_binary = 1'd0;
        operation_makes_float = 1'd0;
        operation_single_source = 1'd0;
        operation_single = 1'd0;
        operation_negates_first = 1'd0;
        operation_negates_second = 1'd0;
        operation_natural = 1'd0;
        operation_variant = 2'd0;
        operation_rounding = 3'd0;
        facts_negative = 1'd0;
        facts_exponent = 13'd0;
        facts_zero = 1'd0;
        facts_infinite = 1'd0;
        facts_nan = 1'd0;
        facts_subnormal = 1'd0;
        facts_invalid = 1'd0;
        facts_by_zero = 1'd0;
        tail = 53'd0;
        order_less = 1'd0;
        order_equal = 1'd0;
        ordered = 1'd0;
        subtracts = 1'd0;
        distance = 4'd0;
        leaps = 3'd0;
        narrowed = 1'd0;
        result_value = 64'd0;
        result_flags = 5'd0;
    end

    always @(posedge clock) begin
        case (progress_now_state)
            State_Idle: begin
                operation_add <= decoder_operation_add;
                operation_multiply <= decoder_operation_multiply;
                operation_fused <= decoder_operation_fused;
                operation_divide <= decoder_operation_divide;
                operation_root <= decoder_operation_root;
                operation_choose <= decoder_operation_choose;
                operation_compare <= decoder_operation_compare;
                operation_classify <= decoder_operation_classify;
                operation_to_integer <= decoder_operation_to_integer;
                operation_from_integer <= decoder_operation_from_integer;
                operation_copy_sign <= decoder_operation_copy_sign;
                operation_to_bits <= decoder_operation_to_bits;
                operation_from_bits <= decoder_operation_from_bits;
                operation_binary <= decoder_operation_binary;
                operation_makes_float <= decoder_operation_makes_float;
                operation_single_source <= decoder_operation_single_source;
                operation_single <= decoder_operation_single;
                operation_negates_first <= decoder_operation_negates_first;
                operation_negates_second <= decoder_operation_negates_second;
                operation_natural <= decoder_operation_natural;
                operation_variant <= decoder_operation_variant;
                operation_rounding <= decoder_operation_rounding;
                tail <= 53'd0;
                ordered <= 1'd0;
                narrowed <= 1'd0;
            end
            State_Start: begin
                facts_negative <= plan_facts_negative;
                facts_exponent <= plan_facts_exponent;
                facts_zero <= plan_facts_zero;
                facts_infinite <= plan_facts_infinite;
                facts_nan <= plan_facts_nan;
                facts_subnormal <= plan_facts_subnormal;
                facts_invalid <= plan_facts_invalid;
                facts_by_zero <= plan_facts_by_zero;
                subtracts <= doing_add && plan_subtracts;
                order_less <= x_magnitude < y_magnitude;
                order_equal <= x_magnitude == y_magnitude;
                ordered <= x_ready && y_ready;
                if (doing_from_integer) begin
                    facts_negative <= NO_FACTS_NEGATIVE;
                    facts_exponent <= NO_FACTS_EXPONENT;
                    facts_zero <= NO_FACTS_ZERO;
                    facts_infinite <= NO_FACTS_INFINITE;
                    facts_nan <= NO_FACTS_NAN;
                    facts_subnormal <= NO_FACTS_SUBNORMAL;
                    facts_invalid <= NO_FACTS_INVALID;
                    facts_by_zero <= NO_FACTS_BY_ZERO;
                    facts_exponent <= 13'h141e;
                    subtracts <= !doing_natural && whole_number[31];
                end
                if (copies) begin
                end else if (doing_from_integer) begin
                    facts_negative <= !doing_natural && whole_number[31];
                end
            end
            State_Fuse: begin
                operation_add <= 1'd1;
                operation_fused <= 1'd0;
                tail <= accumulator_value[55:3];
            end
            State_Normalise: begin
                facts_exponent <= facts_exponent + accumulator_step;
                if (special || accumulator_last_step) begin
                end else if (accumulator_value == 110'd0) begin
                    facts_zero <= 1'd1;
                    if (subtracts) begin
                        facts_negative <= doing_rounding == 3'd2;
                    end
                end
                if (accumulator_is_negative && !special) begin
                    facts_negative <= !facts_negative;
                end
            end
            State_Narrow: begin
                narrowed <= 1'd1;
                if (doing_to_integer) begin
                    facts_infinite <= facts_infinite || (!facts_zero && (facts_exponent > 13'h141e));
                end else if (facts_exponent < least) begin
                    facts_subnormal <= 1'd1;
                    facts_exponent <= 13'h1000;
                end else begin
                    facts_exponent <= facts_exponent - (least - 13'h1001);
                end
            end
            default: ;
        endcase
        result_value <= value_chosen;
        result_flags <= outcome_flags;
        distance <= shift[3:0];
        leaps <= shift[6:4];
        if ((progress_now_state == State_Align) || (progress_now_state == State_Leap)) begin
            leaps <= leaps - 3'd1;
        end else if (|shift[12:7]) begin
            leaps <= 3'd7;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_value (
    input wire when,
    input wire [63:0] then,
    input wire [63:0] otherwise,
    output reg [63:0] chosen
);
    always @(*) begin
        chosen = otherwise;
        if (when) begin
            chosen = then;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_progress (
    input wire clock,
    output wire [3:0] now_state,
    output wire now_idle,
    output wire now_third,
    output wire now_finishing,
    output wire [2:0] now_moves,
    input wire [3:0] then_state,
    input wire then_idle,
    input wire then_third,
    input wire then_finishing,
    input wire [2:0] then_moves,
    input wire start,
    input wire needs_0,
    input wire needs_1,
    input wire ready_0,
    input wire ready_1
);
    wire has_operands;
    reg [3:0] step_state;
    reg step_idle;
    reg step_third;
    reg step_finishing;
    reg [2:0] step_moves;

    assign now_state = step_state;
    assign now_idle = step_idle;
    assign now_third = step_third;
    assign now_finishing = step_finishing;
    assign now_moves = step_moves;
    assign has_operands = (ready_0 || !needs_0) && (ready_1 || !needs_1);

    initial begin
        step_state = 4'd0;
        step_idle = 1'd0;
        step_third = 1'd0;
        step_finishing = 1'd0;
        step_moves = 3'd0;
    end

    always @(posedge clock) begin
        if (has_operands && (start || !step_idle)) begin
            step_state <= then_state;
            step_idle <= then_idle;
            step_third <= then_third;
            step_finishing <= then_finishing;
            step_moves <= then_moves;
        end
    end
endmodule

module picmode_fpu_calculator_finisher (
    input wire operation_add,
    input wire operation_multiply,
    input wire operation_fused,
    input wire operation_divide,
    input wire operation_root,
    input wire operation_choose,
    input wire operation_compare,
    input wire operation_classify,
    input wire operation_to_integer,
    input wire operation_from_integer,
    input wire operation_copy_sign,
    input wire operation_to_bits,
    input wire operation_from_bits,
    input wire operation_binary,
    input wire operation_makes_float,
    input wire operation_single_source,
    input wire operation_single,
    input wire operation_negates_first,
    input wire operation_negates_second,
    input wire operation_natural,
    input wire [1:0] operation_variant,
    input wire [2:0] operation_rounding,
    input wire facts_negative,
    input wire [12:0] facts_exponent,
    input wire facts_zero,
    input wire facts_infinite,
    input wire facts_nan,
    input wire facts_subnormal,
    input wire facts_invalid,
    input wire facts_by_zero,
    input wire x_negative,
    input wire [12:0] x_exponent,
    input wire [52:0] x_significand,
    input wire x_zero,
    input wire x_infinite,
    input wire x_nan,
    input wire x_signalling,
    input wire x_subnormal,
    input wire y_negative,
    input wire [12:0] y_exponent,
    input wire [52:0] y_significand,
    input wire y_zero,
    input wire y_infinite,
    input wire y_nan,
    input wire y_signalling,
    input wire y_subnormal,
    input wire order_less,
    input wire order_equal,
    input wire [63:0] whole,
    input wire [31:0] unboxed,
    input wire other_sign,
    input wire [31:0] whole_number,
    input wire [63:0] rounded_value,
    input wire [4:0] rounded_flags,
    input wire [63:0] magnitude_value,
    input wire [4:0] magnitude_flags,
    output reg [63:0] finished_value,
    output reg [4:0] finished_flags,
    output reg below
);
    wire same;
    wire unordered;
    reg sign;
    reg [63:0] kind;
    reg fits;

    assign same = order_equal && ((x_negative == y_negative) || x_zero);
    assign unordered = x_nan || y_nan;

    always @(*) begin
        if (operation_compare) begin
            finished_value = {63'd0, !unordered && ((same && !operation_variant[0]) || (below && !same && !operation_variant[1]))};
        end else if (operation_classify && x_negative) begin
            finished_value = kind & 64'h30f;
        end else if (operation_classify) begin
            finished_value = kind & 64'h3f0;
        end else if (operation_to_bits) begin
            finished_value = whole & 64'hffffffff;
        end else if (operation_from_bits) begin
            finished_value = {32'd0, whole_number} | 64'hffffffff00000000;
        end else if (operation_copy_sign && operation_single) begin
            finished_value = ({63'd0, sign} << 32'd31) | {33'd0, unboxed[30:0]} | 64'hffffffff00000000;
        end else if (operation_copy_sign) begin
            finished_value = ({63'd0, sign} << 32'd63) | {1'd0, whole[62:0]};
        end else if (!operation_to_integer) begin
            finished_value = rounded_value;
        end else if (fits) begin
            finished_value = magnitude_value & 64'hffffffff;
            if (facts_negative) begin
                finished_value = {32'd0, ~magnitude_value[31:0] + 32'd1};
            end
        end else begin
            finished_value = ({63'd0, operation_natural} << 32'd31) | 64'h7fffffff;
            if (facts_negative && !facts_nan) begin
                finished_value = {63'd0, !operation_natural} << 32'd31;
            end
        end
    end

    always @(*) begin
        finished_flags = 5'd0;
        if (operation_compare) begin
            if (facts_invalid || (unordered && !operation_variant[1])) begin
                finished_flags = 5'd16;
            end
        end else if (operation_classify && x_negative) begin
        end else if (operation_classify) begin
        end else if (operation_to_bits) begin
        end else if (operation_from_bits) begin
        end else if (operation_copy_sign && operation_single) begin
        end else if (operation_copy_sign) begin
        end else if (!operation_to_integer) begin
            finished_flags = rounded_flags;
        end else if (fits) begin
            finished_flags = magnitude_flags & 5'd1;
        end else begin
            finished_flags = 5'd16;
        end
    end

    always @(*) begin
        below = x_negative;
        if (x_negative == y_negative) begin
            below = !order_equal && (order_less != x_negative);
        end
    end

    always @(*) begin
        sign = other_sign != operation_variant[0];
        if (operation_variant[1] && operation_single) begin
            sign = other_sign != unboxed[31];
        end else if (operation_variant[1]) begin
            sign = other_sign != whole[63];
        end
    end

    always @(*) begin
        if (x_signalling) begin
            kind = 64'h100;
        end else if (x_nan) begin
            kind = 64'h200;
        end else if (x_infinite) begin
            kind = 64'h81;
        end else if (x_zero) begin
            kind = 64'd24;
        end else if (x_subnormal) begin
            kind = 64'd36;
        end else begin
            kind = 64'h42;
        end
    end

    always @(*) begin
        if (facts_nan || facts_infinite) begin
            fits = 1'd0;
        end else if (operation_natural && facts_negative) begin
            fits = magnitude_value[32:0] == 33'd0;
        end else if (operation_natural) begin
            fits = !magnitude_value[32];
        end else begin
            fits = (magnitude_value[32:31] == 2'd0) || (facts_negative && (magnitude_value[32:0] == 33'h80000000));
        end
    end
endmodule

module picmode_fpu_calculator_rounder (
    input wire operation_add,
    input wire operation_multiply,
    input wire operation_fused,
    input wire operation_divide,
    input wire operation_root,
    input wire operation_choose,
    input wire operation_compare,
    input wire operation_classify,
    input wire operation_to_integer,
    input wire operation_from_integer,
    input wire operation_copy_sign,
    input wire operation_to_bits,
    input wire operation_from_bits,
    input wire operation_binary,
    input wire operation_makes_float,
    input wire operation_single_source,
    input wire operation_single,
    input wire operation_negates_first,
    input wire operation_negates_second,
    input wire operation_natural,
    input wire [1:0] operation_variant,
    input wire [2:0] operation_rounding,
    input wire facts_negative,
    input wire [12:0] facts_exponent,
    input wire facts_zero,
    input wire facts_infinite,
    input wire facts_nan,
    input wire facts_subnormal,
    input wire facts_invalid,
    input wire facts_by_zero,
    input wire [109:0] significand,
    output reg [63:0] rounded_value,
    output wire [4:0] rounded_flags,
    input wire wanted,
    output wire raises,
    output wire [63:0] raised
);
    wire inexact;
    reg all_ones;
    reg too_large;
    wire overflows;
    wire tiny;
    wire special;
    reg [63:0] frame;
    reg [63:0] largest;
    reg [63:0] infinity;
    reg [63:0] nan;
    reg [12:0] highest;
    reg [63:0] magnitude;
    wire increments_0_up;
    wire increments_1_up;
    wire raise_up;
    wire raise_yes;

    picmode_fpu_calculator_rounder_increments increments_0 (
        .rounding(operation_rounding),
        .negative(facts_negative),
        .odd(1'd1),
        .half(significand[54]),
        .more(|significand[53:0]),
        .up(increments_0_up)
    );

    picmode_fpu_calculator_rounder_increments increments_1 (
        .rounding(operation_rounding),
        .negative(facts_negative),
        .odd(1'd1),
        .half(1'd1),
        .more(1'd1),
        .up(increments_1_up)
    );

    picmode_fpu_calculator_rounder_raise raise (
        .wanted(wanted),
        .is_number(!special),
        .too_large(too_large),
        .rounding(operation_rounding),
        .negative(facts_negative),
        .significand(significand),
        .up(raise_up),
        .yes(raise_yes)
    );

    assign rounded_flags = ({4'd0, facts_invalid} << 32'd4) | ({4'd0, facts_by_zero} << 32'd3) | ({4'd0, !special && overflows} << 32'd2) | ({4'd0, !special && tiny && inexact} << 32'd1) | {4'd0, !special && (inexact || too_large)};
    assign raises = raise_yes;
    assign raised = frame | (magnitude + 64'd1);
    assign inexact = |significand[55:0];
    assign overflows = too_large || ((facts_exponent == highest) && all_ones && raise_up);
    assign tiny = facts_subnormal && !(all_ones && significand[55] && increments_0_up);
    assign special = facts_zero || facts_infinite || facts_nan;

    always @(*) begin
        if (facts_nan) begin
            rounded_value = nan;
        end else if (facts_zero) begin
            rounded_value = frame;
        end else if (facts_infinite || (too_large && increments_1_up)) begin
            rounded_value = frame | infinity;
        end else if (too_large) begin
            rounded_value = frame | largest;
        end else begin
            rounded_value = frame | magnitude;
        end
    end

    always @(*) begin
        if (operation_single) begin
            all_ones = &significand[78:56];
        end else begin
            all_ones = &significand[107:56];
        end
    end

    always @(*) begin
        too_large = facts_exponent > highest;
        if (operation_to_integer) begin
            too_large = 1'd0;
        end
    end

    always @(*) begin
        if (operation_single) begin
            frame = ({63'd0, facts_negative} << 32'd31) | 64'hffffffff00000000;
        end else begin
            frame = {63'd0, facts_negative} << 32'd63;
        end
        if (operation_to_integer) begin
            frame = 64'd0;
        end
    end

    always @(*) begin
        if (operation_single) begin
            largest = 64'h7f7fffff;
        end else begin
            largest = 64'h7fefffffffffffff;
        end
    end

    always @(*) begin
        if (operation_single) begin
            infinity = 64'h7f800000;
        end else begin
            infinity = 64'h7ff0000000000000;
        end
    end

    always @(*) begin
        if (operation_single) begin
            nan = 64'hffffffff7fc00000;
        end else begin
            nan = 64'h7ff8000000000000;
        end
    end

    always @(*) begin
        if (operation_single) begin
            highest = 13'h10fe;
        end else begin
            highest = 13'h17fe;
        end
    end

    always @(*) begin
        if (operation_single) begin
            magnitude = ({56'd0, facts_exponent[7:0]} << 32'd23) | {41'd0, significand[78:56]};
        end else begin
            magnitude = ({53'd0, facts_exponent[10:0]} << 32'd52) | {12'd0, significand[107:56]};
        end
        if (operation_to_integer) begin
            magnitude = {32'd0, significand[87:56]};
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_rounder_raise (
    input wire wanted,
    input wire is_number,
    input wire too_large,
    input wire [2:0] rounding,
    input wire negative,
    input wire [109:0] significand,
    output wire up,
    output wire yes
);
    wire increment_up;

    picmode_fpu_calculator_rounder_increments increment (
        .rounding(rounding),
        .negative(negative),
        .odd(significand[56]),
        .half(significand[55]),
        .more(|significand[54:0]),
        .up(increment_up)
    );

    assign up = increment_up;
    assign yes = increment_up && wanted && is_number && !too_large;
endmodule

module picmode_fpu_calculator_rounder_increments (
    input wire [2:0] rounding,
    input wire negative,
    input wire odd,
    input wire half,
    input wire more,
    output reg up
);
    always @(*) begin
        case (rounding)
            3'd0: up = half && (more || odd);
            3'd1: up = 1'd0;
            3'd2: up = negative && (half || more);
            3'd3: up = !negative && (half || more);
            default: up = half;
        endcase
    end
endmodule

module picmode_fpu_calculator_accumulator (
    input wire clock,
    input wire [2:0] order,
    input wire [109:0] loaded,
    input wire [109:0] addend,
    input wire swaps,
    input wire [109:0] alternative,
    input wire [3:0] distance,
    input wire subtracts,
    output wire [109:0] value,
    output wire is_negative,
    output reg [12:0] step,
    output wire last_step
);
    localparam [2:0] Move_Hold = 3'd0;
    localparam [2:0] Move_Load = 3'd1;
    localparam [2:0] Move_Align = 3'd2;
    localparam [2:0] Move_Leap = 3'd3;
    localparam [2:0] Move_Add = 3'd4;
    reg [109:0] moved;
    reg [109:0] term;
    wire [15:0] lost;
    reg [109:0] held;
    reg [109:0] other;
    wire [109:0] choice_chosen;

    picmode_fpu_calculator_accumulator_choice choice (
        .when(swaps),
        .then(alternative),
        .otherwise(moved),
        .chosen(choice_chosen)
    );

    assign value = held;
    assign is_negative = subtracts && held[109];
    assign last_step = |held[109:106];
    assign lost = held[15:0] & ~(16'hffff << distance);

    always @(*) begin
        step = 13'd0;
        case (order)
            Move_Hold: ;
            Move_Load: ;
            Move_Align: ;
            Move_Leap: ;
            Move_Add: ;
            default: begin
                if (is_negative) begin
                end else if (held[109]) begin
                    step = 13'd1;
                end else if (held[108:101] == 8'd0) begin
                    step = 13'h1ff8;
                end else if (held[108:107] == 2'd0) begin
                    step = 13'h1ffe;
                end else if (!held[108]) begin
                    step = 13'h1fff;
                end
            end
        endcase
    end

    always @(*) begin
        moved = held;
        case (order)
            Move_Hold: ;
            Move_Load: moved = loaded;
            Move_Align: moved = (held >> distance) | {109'd0, |lost};
            Move_Leap: moved = (held >> 32'd16) | {109'd0, |held[15:0]};
            Move_Add: moved = (other + term) + {109'd0, subtracts};
            default: begin
                if (is_negative) begin
                    moved = held;
                end else if (held[109]) begin
                    moved = (held >> 32'd1) | {109'd0, held[0]};
                end else if (held[108:101] == 8'd0) begin
                    moved = held << 32'd8;
                end else if (held[108:107] == 2'd0) begin
                    moved = held << 32'd2;
                end else if (!held[108]) begin
                    moved = held << 32'd1;
                end
            end
        endcase
    end

    always @(*) begin
        term = held;
        if (subtracts) begin
            term = ~held;
        end
    end

    initial begin
        held = 110'd0;
        other = 110'd0;
    end

    always @(posedge clock) begin
        case (order)
            Move_Load: other <= addend;
            Move_Add: other <= 110'd0;
            default: ;
        endcase
        held <= choice_chosen;
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_accumulator_choice (
    input wire when,
    input wire [109:0] then,
    input wire [109:0] otherwise,
    output reg [109:0] chosen
);
    always @(*) begin
        chosen = otherwise;
        if (when) begin
            chosen = then;
        end
    end
endmodule

module picmode_fpu_calculator_divider (
    input wire clock,
    input wire start,
    input wire [52:0] a,
    input wire [52:0] b,
    input wire root,
    input wire doubled,
    output wire done,
    output wire [54:0] digits,
    output wire inexact
);
    reg [58:0] trial;
    wire [58:0] difference;
    reg [57:0] remainder;
    reg [54:0] found;
    reg [54:0] place;
    reg finished;

    assign done = finished;
    assign digits = found;
    assign inexact = |remainder;
    assign difference = {1'd0, remainder} - trial;

    always @(*) begin
        trial = {6'd0, b} << 32'd2;
        if (root) begin
            trial = ({4'd0, found} << 32'd1) | {4'd0, place};
        end
    end

    initial begin
        remainder = 58'd0;
        found = 55'd0;
        place = 55'd0;
        finished = 1'd0;
    end

    always @(posedge clock) begin
        finished <= !start && place[0];
        place <= place >> 32'd1;
        if (start) begin
            remainder <= {5'd0, a} << 32'd2;
            if (root && doubled) begin
                remainder <= {5'd0, a} << 32'd3;
            end
            found <= 55'd0;
            place <= 55'h40000000000000;
        end else if (difference[58]) begin
            remainder <= remainder << 32'd1;
        end else begin
            remainder <= difference[57:0] << 32'd1;
            found <= found | place;
        end
    end
endmodule

module picmode_fpu_calculator_multiplier (
    input wire clock,
    input wire enable,
    input wire [52:0] a,
    input wire [52:0] b,
    output wire [105:0] product
);
    wire [53:0] wide_a;
    wire [53:0] wide_b;
    wire [35:0] multipliers_0_product;
    wire [35:0] multipliers_1_product;
    wire [35:0] multipliers_2_product;
    wire [35:0] multipliers_3_product;
    wire [35:0] multipliers_4_product;
    wire [35:0] multipliers_5_product;
    wire [35:0] multipliers_6_product;
    wire [35:0] multipliers_7_product;
    wire [35:0] multipliers_8_product;
    reg [35:0] parts_0;
    reg [35:0] parts_1;
    reg [35:0] parts_2;
    reg [35:0] parts_3;
    reg [35:0] parts_4;
    reg [35:0] parts_5;
    reg [35:0] parts_6;
    reg [35:0] parts_7;
    reg [35:0] parts_8;
    reg [105:0] even;
    reg [72:0] odd;

    picmode_fpu_calculator_multiplier_multipliers multipliers_0 (
        .a(wide_a[17:0]),
        .b(wide_b[17:0]),
        .product(multipliers_0_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_1 (
        .a(wide_a[17:0]),
        .b(wide_b[35:18]),
        .product(multipliers_1_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_2 (
        .a(wide_a[17:0]),
        .b(wide_b[53:36]),
        .product(multipliers_2_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_3 (
        .a(wide_a[35:18]),
        .b(wide_b[17:0]),
        .product(multipliers_3_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_4 (
        .a(wide_a[35:18]),
        .b(wide_b[35:18]),
        .product(multipliers_4_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_5 (
        .a(wide_a[35:18]),
        .b(wide_b[53:36]),
        .product(multipliers_5_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_6 (
        .a(wide_a[53:36]),
        .b(wide_b[17:0]),
        .product(multipliers_6_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_7 (
        .a(wide_a[53:36]),
        .b(wide_b[35:18]),
        .product(multipliers_7_product)
    );

    picmode_fpu_calculator_multiplier_multipliers multipliers_8 (
        .a(wide_a[53:36]),
        .b(wide_b[53:36]),
        .product(multipliers_8_product)
    );

    assign product = even + ({33'd0, odd} << 32'd18);
    assign wide_a = {1'd0, a};
    assign wide_b = {1'd0, b};

    initial begin
        parts_0 = 36'd0;
        parts_1 = 36'd0;
        parts_2 = 36'd0;
        parts_3 = 36'd0;
        parts_4 = 36'd0;
        parts_5 = 36'd0;
        parts_6 = 36'd0;
        parts_7 = 36'd0;
        parts_8 = 36'd0;
        even = 106'd0;
        odd = 73'd0;
    end

    always @(posedge clock) begin
        parts_0 <= multipliers_0_product;
        parts_1 <= multipliers_1_product;
        parts_2 <= multipliers_2_product;
        parts_3 <= multipliers_3_product;
        parts_4 <= multipliers_4_product;
        parts_5 <= multipliers_5_product;
        parts_6 <= multipliers_6_product;
        parts_7 <= multipliers_7_product;
        parts_8 <= multipliers_8_product;
        if (enable) begin
            even <= ((({70'd0, parts_8} << 32'h48) | ({70'd0, parts_4} << 32'd36) | {70'd0, parts_0}) + ({70'd0, parts_2} << 32'd36)) + ({70'd0, parts_6} << 32'd36);
            odd <= (({37'd0, parts_5} << 32'd36) | {37'd0, parts_1}) + (({37'd0, parts_7} << 32'd36) | {37'd0, parts_3});
        end
    end
endmodule

module picmode_fpu_calculator_multiplier_multipliers (
    input wire [17:0] a,
    input wire [17:0] b,
    output wire [35:0] product
);
    assign product = {18'd0, a} * {18'd0, b};
endmodule

module picmode_fpu_calculator_plan (
    input wire operation_add,
    input wire operation_multiply,
    input wire operation_fused,
    input wire operation_divide,
    input wire operation_root,
    input wire operation_choose,
    input wire operation_compare,
    input wire operation_classify,
    input wire operation_to_integer,
    input wire operation_from_integer,
    input wire operation_copy_sign,
    input wire operation_to_bits,
    input wire operation_from_bits,
    input wire operation_binary,
    input wire operation_makes_float,
    input wire operation_single_source,
    input wire operation_single,
    input wire operation_negates_first,
    input wire operation_negates_second,
    input wire operation_natural,
    input wire [1:0] operation_variant,
    input wire [2:0] operation_rounding,
    input wire x_negative,
    input wire [12:0] x_exponent,
    input wire [52:0] x_significand,
    input wire x_zero,
    input wire x_infinite,
    input wire x_nan,
    input wire x_signalling,
    input wire x_subnormal,
    input wire y_negative,
    input wire [12:0] y_exponent,
    input wire [52:0] y_significand,
    input wire y_zero,
    input wire y_infinite,
    input wire y_nan,
    input wire y_signalling,
    input wire y_subnormal,
    input wire below,
    output reg facts_negative,
    output reg [12:0] facts_exponent,
    output reg facts_zero,
    output reg facts_infinite,
    output reg facts_nan,
    output wire facts_subnormal,
    output wire facts_invalid,
    output reg facts_by_zero,
    output reg leads,
    output wire subtracts,
    output reg [12:0] distance
);
    wire [19:0] x_head;
    wire [19:0] y_head;
    wire addend_negative;
    wire [13:0] exponents;
    reg undefined;

    assign facts_subnormal = 1'd0;
    assign facts_invalid = undefined || x_signalling || (operation_binary && y_signalling);
    assign subtracts = x_negative != addend_negative;
    assign x_head = ({7'd0, x_exponent} << 32'd7) | {13'd0, x_significand[51:45]};
    assign y_head = ({7'd0, y_exponent} << 32'd7) | {13'd0, y_significand[51:45]};
    assign addend_negative = y_negative != operation_negates_second;
    assign exponents = {1'd0, x_exponent} + 14'h13ff;

    always @(*) begin
        if (leads) begin
            facts_negative = addend_negative;
        end else begin
            facts_negative = x_negative;
        end
        if (operation_add) begin
            if (x_infinite) begin
                facts_negative = x_negative;
            end else if (y_infinite) begin
                facts_negative = addend_negative;
            end
        end else if (operation_multiply) begin
            facts_negative = (x_negative != y_negative) != operation_negates_first;
        end else if (operation_divide) begin
            facts_negative = x_negative != y_negative;
        end
    end

    always @(*) begin
        if (leads) begin
            facts_exponent = y_exponent;
        end else begin
            facts_exponent = x_exponent;
        end
        if (operation_add) begin
        end else if (operation_multiply) begin
            facts_exponent = (x_exponent + y_exponent) - 13'h13ff;
        end else if (operation_divide) begin
            facts_exponent = exponents[12:0] - y_exponent;
        end else if (operation_root) begin
            facts_exponent = exponents[13:1];
        end
    end

    always @(*) begin
        facts_zero = x_zero;
        if (operation_add) begin
            facts_zero = 1'd0;
        end else if (operation_multiply) begin
            facts_zero = x_zero || y_zero;
        end else if (operation_divide) begin
            facts_zero = x_zero || y_infinite;
        end else if (operation_root) begin
        end else if (operation_choose && leads) begin
            facts_zero = y_zero;
        end
    end

    always @(*) begin
        facts_infinite = x_infinite;
        if (operation_add) begin
            facts_infinite = x_infinite || y_infinite;
        end else if (operation_multiply) begin
            facts_infinite = x_infinite || y_infinite;
        end else if (operation_divide) begin
            facts_infinite = x_infinite || y_zero;
        end else if (operation_root) begin
        end else if (operation_choose && leads) begin
            facts_infinite = y_infinite;
        end
    end

    always @(*) begin
        facts_nan = undefined || x_nan || (operation_binary && y_nan);
        if (operation_choose) begin
            facts_nan = x_nan && y_nan;
        end
    end

    always @(*) begin
        facts_by_zero = 1'd0;
        if (operation_add) begin
        end else if (operation_multiply) begin
        end else if (operation_divide) begin
            facts_by_zero = y_zero && !x_zero && !x_infinite && !x_nan;
        end
    end

    always @(*) begin
        leads = operation_choose && (x_nan || (!y_nan && (below == operation_variant[0])));
        if (operation_add) begin
            leads = x_head < y_head;
        end
    end

    always @(*) begin
        if (leads) begin
            distance = y_exponent - x_exponent;
        end else begin
            distance = x_exponent - y_exponent;
        end
    end

    always @(*) begin
        undefined = 1'd0;
        if (operation_add) begin
            undefined = x_infinite && y_infinite && subtracts;
        end else if (operation_multiply) begin
            undefined = (x_infinite && y_zero) || (x_zero && y_infinite);
        end else if (operation_divide) begin
            undefined = (x_zero && y_zero) || (x_infinite && y_infinite);
        end else if (operation_root) begin
            undefined = x_negative && !x_zero && !x_nan;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_x (
    input wire clock,
    input wire load,
    input wire [63:0] register,
    input wire replace,
    input wire replacement_negative,
    input wire [12:0] replacement_exponent,
    input wire [52:0] replacement_significand,
    input wire replacement_zero,
    input wire replacement_infinite,
    input wire replacement_nan,
    input wire replacement_signalling,
    input wire replacement_subnormal,
    input wire prepare,
    input wire single,
    output reg ready,
    output wire number_negative,
    output wire [12:0] number_exponent,
    output wire [52:0] number_significand,
    output wire number_zero,
    output wire number_infinite,
    output wire number_nan,
    output wire number_signalling,
    output wire number_subnormal,
    output wire [63:0] whole,
    output reg [31:0] unboxed
);
    localparam BLANK_NEGATIVE = 1'd0;
    localparam [12:0] BLANK_EXPONENT = 13'd0;
    localparam [52:0] BLANK_SIGNIFICAND = 53'd0;
    localparam BLANK_ZERO = 1'd0;
    localparam BLANK_INFINITE = 1'd0;
    localparam BLANK_NAN = 1'd0;
    localparam BLANK_SIGNALLING = 1'd0;
    localparam BLANK_SUBNORMAL = 1'd0;
    reg [31:0] low_word;
    reg [51:0] fraction;
    reg lowest;
    reg highest;
    reg has_fraction;
    reg held_negative;
    reg [12:0] held_exponent;
    reg [52:0] held_significand;
    reg held_zero;
    reg held_infinite;
    reg held_nan;
    reg held_signalling;
    reg held_subnormal;
    reg fresh;
    reg was_boxed;
    wire fields_boxed;
    wire fields_lowest_0;
    wire fields_lowest_1;
    wire fields_highest_0;
    wire fields_highest_1;
    wire fields_has_fraction_0;
    wire fields_has_fraction_1;

    picmode_fpu_calculator_x_fields fields (
        .whole(whole),
        .boxed(fields_boxed),
        .lowest_0(fields_lowest_0),
        .lowest_1(fields_lowest_1),
        .highest_0(fields_highest_0),
        .highest_1(fields_highest_1),
        .has_fraction_0(fields_has_fraction_0),
        .has_fraction_1(fields_has_fraction_1)
    );

    assign number_negative = held_negative;
    assign number_exponent = held_exponent;
    assign number_significand = held_significand;
    assign number_zero = held_zero;
    assign number_infinite = held_infinite;
    assign number_nan = held_nan;
    assign number_signalling = held_signalling;
    assign number_subnormal = held_subnormal;
    assign whole = ({63'd0, held_negative} << 32'd63) | ({53'd0, held_exponent[10:0]} << 32'd52) | {12'd0, held_significand[51:0]};

    always @(*) begin
        ready = held_zero || held_significand[52];
        if (fresh) begin
            ready = !single && !fields_lowest_1 && !fields_highest_1;
        end
    end

    always @(*) begin
        unboxed = 32'h7fc00000;
        if (was_boxed) begin
            unboxed = whole[31:0];
        end
    end

    always @(*) begin
        low_word = 32'h7fc00000;
        if (fields_boxed) begin
            low_word = whole[31:0];
        end
    end

    always @(*) begin
        if (single) begin
            fraction = {29'd0, low_word[22:0]} << 32'd29;
        end else begin
            fraction = whole[51:0];
        end
    end

    always @(*) begin
        if (single) begin
            lowest = fields_boxed && fields_lowest_0;
        end else begin
            lowest = fields_lowest_1;
        end
    end

    always @(*) begin
        if (single) begin
            highest = !fields_boxed || fields_highest_0;
        end else begin
            highest = fields_highest_1;
        end
    end

    always @(*) begin
        if (single) begin
            has_fraction = !fields_boxed || fields_has_fraction_0;
        end else begin
            has_fraction = fields_has_fraction_1;
        end
    end

    initial begin
        held_negative = 1'd0;
        held_exponent = 13'd0;
        held_significand = 53'd0;
        held_zero = 1'd0;
        held_infinite = 1'd0;
        held_nan = 1'd0;
        held_signalling = 1'd0;
        held_subnormal = 1'd0;
        fresh = 1'd0;
        was_boxed = 1'd0;
    end

    always @(posedge clock) begin
        was_boxed <= fields_boxed;
        if (load) begin
            held_negative <= BLANK_NEGATIVE;
            held_exponent <= BLANK_EXPONENT;
            held_significand <= BLANK_SIGNIFICAND;
            held_zero <= BLANK_ZERO;
            held_infinite <= BLANK_INFINITE;
            held_nan <= BLANK_NAN;
            held_signalling <= BLANK_SIGNALLING;
            held_subnormal <= BLANK_SUBNORMAL;
            held_negative <= register[63];
            held_exponent <= {2'd0, register[62:52]} | 13'h1000;
            held_significand <= {1'd0, register[51:0]} | 53'h10000000000000;
            fresh <= 1'd1;
        end else if (replace) begin
            held_negative <= replacement_negative;
            held_exponent <= replacement_exponent;
            held_significand <= replacement_significand;
            held_zero <= replacement_zero;
            held_infinite <= replacement_infinite;
            held_nan <= replacement_nan;
            held_signalling <= replacement_signalling;
            held_subnormal <= replacement_subnormal;
            fresh <= 1'd0;
        end else if (prepare && fresh) begin
            fresh <= 1'd0;
            held_significand <= ({52'd0, !lowest} << 32'd52) | {1'd0, fraction};
            held_zero <= lowest && !has_fraction;
            held_subnormal <= lowest && has_fraction;
            held_infinite <= highest && !has_fraction;
            held_nan <= highest && has_fraction;
            held_signalling <= highest && has_fraction && !fraction[51];
            if (single) begin
                held_negative <= low_word[31];
            end
            if (lowest && single) begin
                held_exponent <= ({12'd0, has_fraction} << 32'd12) | 13'h381;
            end else if (lowest) begin
                held_exponent <= ({12'd0, has_fraction} << 32'd12) | 13'd1;
            end else if (single) begin
                held_exponent <= {5'd0, whole[30:23]} + 13'h1380;
            end
        end else if (prepare && !held_zero && !held_significand[52]) begin
            held_significand <= held_significand << 32'd1;
            held_exponent <= held_exponent - 13'd1;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_calculator_x_fields (
    input wire [63:0] whole,
    output wire boxed,
    output wire lowest_0,
    output wire lowest_1,
    output wire highest_0,
    output wire highest_1,
    output wire has_fraction_0,
    output wire has_fraction_1
);
    assign boxed = &whole[63:32];
    assign lowest_0 = whole[30:23] == 8'd0;
    assign lowest_1 = whole[62:52] == 11'd0;
    assign highest_0 = &whole[30:23];
    assign highest_1 = &whole[62:52];
    assign has_fraction_0 = |whole[22:0];
    assign has_fraction_1 = |whole[51:0];
endmodule

module picmode_fpu_calculator_decoder (
    input wire [31:0] word,
    input wire [2:0] rounding,
    output wire operation_add,
    output wire operation_multiply,
    output wire operation_fused,
    output wire operation_divide,
    output wire operation_root,
    output wire operation_choose,
    output wire operation_compare,
    output wire operation_classify,
    output wire operation_to_integer,
    output wire operation_from_integer,
    output wire operation_copy_sign,
    output wire operation_to_bits,
    output wire operation_from_bits,
    output wire operation_binary,
    output wire operation_makes_float,
    output wire operation_single_source,
    output wire operation_single,
    output wire operation_negates_first,
    output wire operation_negates_second,
    output wire operation_natural,
    output wire [1:0] operation_variant,
    output wire [2:0] operation_rounding
);
    wire add_yes;
    wire multiply_yes;
    wire fused_yes;
    wire divide_yes;
    wire root_yes;
    wire choose_yes;
    wire compare_yes;
    wire classify_yes;
    wire to_integer_yes;
    wire from_integer_yes;
    wire copy_sign_yes;
    wire to_bits_yes;
    wire from_bits_yes;
    wire binary_yes;
    wire makes_float_yes;
    wire single_source_yes;
    wire single_yes;
    wire negates_first_yes;
    wire negates_second_yes;

    picmode_fpu_calculator_decoder_add add (
        .word(word),
        .yes(add_yes)
    );

    picmode_fpu_calculator_decoder_multiply multiply (
        .word(word),
        .yes(multiply_yes)
    );

    picmode_fpu_calculator_decoder_fused fused (
        .word(word),
        .yes(fused_yes)
    );

    picmode_fpu_calculator_decoder_divide divide (
        .word(word),
        .yes(divide_yes)
    );

    picmode_fpu_calculator_decoder_root root (
        .word(word),
        .yes(root_yes)
    );

    picmode_fpu_calculator_decoder_choose choose (
        .word(word),
        .yes(choose_yes)
    );

    picmode_fpu_calculator_decoder_compare compare (
        .word(word),
        .yes(compare_yes)
    );

    picmode_fpu_calculator_decoder_classify classify (
        .word(word),
        .yes(classify_yes)
    );

    picmode_fpu_calculator_decoder_to_integer to_integer (
        .word(word),
        .yes(to_integer_yes)
    );

    picmode_fpu_calculator_decoder_from_integer from_integer (
        .word(word),
        .yes(from_integer_yes)
    );

    picmode_fpu_calculator_decoder_copy_sign copy_sign (
        .word(word),
        .yes(copy_sign_yes)
    );

    picmode_fpu_calculator_decoder_to_bits to_bits (
        .word(word),
        .yes(to_bits_yes)
    );

    picmode_fpu_calculator_decoder_from_bits from_bits (
        .word(word),
        .yes(from_bits_yes)
    );

    picmode_fpu_calculator_decoder_binary binary (
        .word(word),
        .yes(binary_yes)
    );

    picmode_fpu_calculator_decoder_makes_float makes_float (
        .word(word),
        .yes(makes_float_yes)
    );

    picmode_fpu_calculator_decoder_single_source single_source (
        .word(word),
        .yes(single_source_yes)
    );

    picmode_fpu_calculator_decoder_single single (
        .word(word),
        .yes(single_yes)
    );

    picmode_fpu_calculator_decoder_negates_first negates_first (
        .word(word),
        .yes(negates_first_yes)
    );

    picmode_fpu_calculator_decoder_negates_second negates_second (
        .word(word),
        .yes(negates_second_yes)
    );

    assign operation_add = add_yes;
    assign operation_multiply = multiply_yes;
    assign operation_fused = fused_yes;
    assign operation_divide = divide_yes;
    assign operation_root = root_yes;
    assign operation_choose = choose_yes;
    assign operation_compare = compare_yes;
    assign operation_classify = classify_yes;
    assign operation_to_integer = to_integer_yes;
    assign operation_from_integer = from_integer_yes;
    assign operation_copy_sign = copy_sign_yes;
    assign operation_to_bits = to_bits_yes;
    assign operation_from_bits = from_bits_yes;
    assign operation_binary = binary_yes;
    assign operation_makes_float = makes_float_yes;
    assign operation_single_source = single_source_yes;
    assign operation_single = single_yes;
    assign operation_negates_first = negates_first_yes;
    assign operation_negates_second = negates_second_yes;
    assign operation_natural = word[20];
    assign operation_variant = word[13:12];
    assign operation_rounding = rounding;
endmodule

module picmode_fpu_calculator_decoder_negates_second (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd4;
    localparam [31:0] MASK_1 = 32'h38000010;
    localparam [31:0] PATTERN_0 = 32'd4;
    localparam [31:0] PATTERN_1 = 32'h8000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_negates_first (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd8;
    localparam [31:0] PATTERN_0 = 32'd8;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_single (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2000000;
    localparam [31:0] PATTERN_0 = 32'd0;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_single_source (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2000010;
    localparam [31:0] MASK_1 = 32'h42000000;
    localparam [31:0] MASK_2 = 32'h2100000;
    localparam [31:0] MASK_3 = 32'h82000000;
    localparam [31:0] MASK_4 = 32'hc8100010;
    localparam [31:0] PATTERN_0 = 32'd0;
    localparam [31:0] PATTERN_1 = 32'd0;
    localparam [31:0] PATTERN_2 = 32'd0;
    localparam [31:0] PATTERN_3 = 32'h80000000;
    localparam [31:0] PATTERN_4 = 32'h40000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_makes_float (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd16;
    localparam [31:0] MASK_1 = 32'h60000000;
    localparam [31:0] MASK_2 = 32'h8000000;
    localparam [31:0] MASK_3 = 32'h80000000;
    localparam [31:0] MASK_4 = 32'h10000000;
    localparam [31:0] PATTERN_0 = 32'd0;
    localparam [31:0] PATTERN_1 = 32'd0;
    localparam [31:0] PATTERN_2 = 32'h8000000;
    localparam [31:0] PATTERN_3 = 32'd0;
    localparam [31:0] PATTERN_4 = 32'h10000000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_binary (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd16;
    localparam [31:0] MASK_1 = 32'h40000000;
    localparam [31:0] PATTERN_0 = 32'd0;
    localparam [31:0] PATTERN_1 = 32'd0;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_from_bits (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h30000010;
    localparam [31:0] PATTERN_0 = 32'h30000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_to_bits (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h70001010;
    localparam [31:0] PATTERN_0 = 32'h60000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_copy_sign (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'ha8000010;
    localparam [31:0] PATTERN_0 = 32'h20000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_from_integer (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h78000010;
    localparam [31:0] PATTERN_0 = 32'h50000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_to_integer (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h72100010;
    localparam [31:0] MASK_1 = 32'hb0000010;
    localparam [31:0] PATTERN_0 = 32'h40000010;
    localparam [31:0] PATTERN_1 = 32'h80000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_classify (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h60001010;
    localparam [31:0] PATTERN_0 = 32'h60001010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_compare (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'ha0002010;
    localparam [31:0] MASK_1 = 32'hc0000010;
    localparam [31:0] PATTERN_0 = 32'ha0002010;
    localparam [31:0] PATTERN_1 = 32'h80000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_choose (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h28000010;
    localparam [31:0] PATTERN_0 = 32'h28000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_root (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h48000010;
    localparam [31:0] PATTERN_0 = 32'h48000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_divide (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h58000010;
    localparam [31:0] PATTERN_0 = 32'h18000010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_fused (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd16;
    localparam [31:0] PATTERN_0 = 32'd0;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_multiply (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd16;
    localparam [31:0] MASK_1 = 32'h58000000;
    localparam [31:0] PATTERN_0 = 32'd0;
    localparam [31:0] PATTERN_1 = 32'h10000000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fpu_calculator_decoder_add (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h70000010;
    localparam [31:0] PATTERN_0 = 32'd16;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fpu_second (
    input wire when,
    input wire [4:0] then,
    input wire [4:0] otherwise,
    output reg [4:0] chosen
);
    always @(*) begin
        chosen = otherwise;
        if (when) begin
            chosen = then;
        end
    end
endmodule

module picmode_fpu_ports (
    input wire clock,
    input wire [4:0] register,
    output reg [63:0] value,
    input wire pending,
    input wire write,
    input wire [4:0] rd,
    input wire [63:0] newest
);
    wire [63:0] file_read_data;

    picmode_fpu_ports_file file (
        .clock(clock),
        .read_address({1'd0, register}),
        .read_data(file_read_data),
        .write_enable(write),
        .write_address({1'd0, rd}),
        .write_data(newest)
    );

    always @(*) begin
        value = file_read_data;
        if (pending && (rd == register)) begin
            value = newest;
        end
    end
endmodule

module picmode_fpu_ports_file (
    input wire clock,
    input wire [5:0] read_address,
    output wire [63:0] read_data,
    input wire write_enable,
    input wire [5:0] write_address,
    input wire [63:0] write_data
);
    reg [63:0] words [0:31];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 32; i = i + 1) words[i] = 0;
    `endif
    `ifdef PICMODE_NO_LUT_RAM
    reg [63:0] word;
    always @(negedge clock) word <= words[read_address[4:0]];
    assign read_data = word;
    `else
    assign read_data = words[read_address[4:0]];
    `endif
    always @(posedge clock) if (write_enable) words[write_address[4:0]] <= write_data;
endmodule

module picmode_serial (
    input wire clock,
    input wire start,
    input wire [31:0] problem_word,
    input wire [31:0] problem_a,
    input wire [31:0] problem_b,
    output wire answer_done,
    output wire [31:0] answer_value
);
    wire divider_answer_done;
    wire [31:0] divider_answer_value;

    picmode_serial_divider divider (
        .clock(clock),
        .start(start),
        .problem_word(problem_word),
        .problem_a(problem_a),
        .problem_b(problem_b),
        .answer_done(divider_answer_done),
        .answer_value(divider_answer_value)
    );

    assign answer_done = divider_answer_done;
    assign answer_value = divider_answer_value;
endmodule

module picmode_serial_divider (
    input wire clock,
    input wire start,
    input wire [31:0] problem_word,
    input wire [31:0] problem_a,
    input wire [31:0] problem_b,
    output wire answer_done,
    output wire [31:0] answer_value
);
    localparam LEAPS = 1'd1;
    wire wants_remainder;
    wire a_negative;
    wire b_negative;
    wire [32:0] shifted;
    wire [32:0] difference;
    reg [31:0] magnitude;
    wire [35:0] leap;
    reg [5:0] steps;
    reg [31:0] divisor;
    reg [31:0] remainder;
    reg [31:0] quotient;
    reg negate;
    wire [31:0] dividend_result;
    wire [31:0] by_result;
    wire [31:0] result_result;

    picmode_serial_divider_dividend dividend (
        .negate(a_negative),
        .value(problem_a),
        .result(dividend_result)
    );

    picmode_serial_divider_dividend by (
        .negate(b_negative),
        .value(problem_b),
        .result(by_result)
    );

    picmode_serial_divider_dividend result (
        .negate(negate),
        .value(magnitude),
        .result(result_result)
    );

    assign answer_done = steps[5];
    assign answer_value = result_result;
    assign wants_remainder = problem_word[13];
    assign a_negative = !problem_word[12] && problem_a[31];
    assign b_negative = !problem_word[12] && problem_b[31];
    assign shifted = ({1'd0, remainder} << 32'd1) | {1'd0, quotient >> 32'd31};
    assign difference = shifted - {1'd0, divisor};
    assign leap = ({4'd0, remainder} << 32'd4) | {4'd0, quotient >> 32'd28};

    always @(*) begin
        magnitude = quotient;
        if (wants_remainder) begin
            magnitude = remainder;
        end
    end

    initial begin
        steps = 6'd0;
        divisor = 32'd0;
        remainder = 32'd0;
        quotient = 32'd0;
        negate = 1'd0;
    end

    always @(posedge clock) begin
        if (start) begin
            steps <= 6'd0;
            remainder <= 32'd0;
            quotient <= dividend_result;
            divisor <= by_result;
            negate <= a_negative;
            if (!wants_remainder) begin
                negate <= (a_negative != b_negative) && (|problem_b);
            end
        end else if (LEAPS && (steps <= 6'd28) && (leap < {4'd0, divisor})) begin
            steps <= steps + 6'd4;
            remainder <= leap[31:0];
            quotient <= quotient << 32'd4;
        end else if (!steps[5]) begin
            steps <= steps + 6'd1;
            if (difference[32]) begin
                remainder <= shifted[31:0];
                quotient <= quotient << 32'd1;
            end else begin
                remainder <= difference[31:0];
                quotient <= (quotient << 32'd1) | 32'd1;
            end
        end
    end
endmodule

module picmode_serial_divider_dividend (
    input wire negate,
    input wire [31:0] value,
    output wire [31:0] result
);
    reg [31:0] flipped;

    assign result = flipped + {31'd0, negate};

    always @(*) begin
        flipped = value;
        if (negate) begin
            flipped = ~value;
        end
    end
endmodule

module picmode_multiplier (
    input wire clock,
    input wire [31:0] problem_word,
    input wire [31:0] problem_a,
    input wire [31:0] problem_b,
    output wire [31:0] low_word,
    output wire [31:0] high_word
);
    wire [1:0] kind;
    reg [31:0] for_negative_a;
    reg [31:0] for_negative_b;
    wire [63:0] total;
    reg [31:0] low;
    reg [31:0] cross_0;
    reg [31:0] cross_1;
    reg [31:0] high;
    reg [31:0] correction;
    reg [63:0] outer;
    reg [32:0] middle;

    assign low_word = (low + (cross_0 << 32'd16)) + (cross_1 << 32'd16);
    assign high_word = total[63:32];
    assign kind = problem_word[13:12];
    assign total = outer + ({31'd0, middle} << 32'd16);

    always @(*) begin
        for_negative_a = 32'd0;
        if (problem_a[31] && (kind != 2'd3)) begin
            for_negative_a = problem_b;
        end
    end

    always @(*) begin
        for_negative_b = 32'd0;
        if (problem_b[31] && !kind[1]) begin
            for_negative_b = problem_a;
        end
    end

    initial begin
        low = 32'd0;
        cross_0 = 32'd0;
        cross_1 = 32'd0;
        high = 32'd0;
        correction = 32'd0;
        outer = 64'd0;
        middle = 33'd0;
    end

    always @(posedge clock) begin
        low <= {16'd0, problem_a[15:0]} * {16'd0, problem_b[15:0]};
        cross_0 <= {16'd0, problem_a[15:0]} * {16'd0, problem_b[31:16]};
        cross_1 <= {16'd0, problem_a[31:16]} * {16'd0, problem_b[15:0]};
        high <= {16'd0, problem_a[31:16]} * {16'd0, problem_b[31:16]};
        correction <= for_negative_a + for_negative_b;
        outer <= ({32'd0, high - correction} << 32'd32) | {32'd0, low};
        middle <= {1'd0, cross_0} + {1'd0, cross_1};
    end
endmodule

module picmode_bus (
    input wire clock,
    input wire reset,
    output wire wb_cyc,
    output wire wb_stb,
    output wire wb_we,
    output wire [31:0] wb_adr,
    output wire [3:0] wb_sel,
    output wire [31:0] wb_dat_w,
    output wire [2:0] wb_cti,
    output wire [1:0] wb_bte,
    input wire wb_ack,
    input wire wb_err,
    input wire [31:0] wb_dat_r,
    input wire for_instructions_start,
    input wire for_instructions_write,
    input wire for_instructions_posted,
    input wire for_instructions_burst,
    input wire [31:0] for_instructions_address,
    input wire [3:0] for_instructions_lanes,
    input wire [31:0] for_instructions_data,
    input wire for_data_start,
    input wire for_data_write,
    input wire for_data_posted,
    input wire for_data_burst,
    input wire [31:0] for_data_address,
    input wire [3:0] for_data_lanes,
    input wire [31:0] for_data_data,
    output wire reply_valid,
    output wire reply_last,
    output wire reply_error,
    output wire [31:0] reply_address,
    output wire [31:0] reply_data,
    output wire idle,
    output wire advances
);
    localparam [31:0] OFFSET_MASK = 32'd28;
    localparam [2:0] INCREMENTING = 3'd2;
    localparam [2:0] END_OF_BURST = 3'd7;
    reg request_start;
    reg request_write;
    reg request_posted;
    reg request_burst;
    reg [31:0] request_address;
    reg [3:0] request_lanes;
    reg [31:0] request_data;
    wire [31:0] next_offset;
    reg current_start;
    reg current_write;
    reg current_posted;
    reg current_burst;
    reg [31:0] current_address;
    reg [3:0] current_lanes;
    reg [31:0] current_data;
    reg [2:0] cycle_type;
    reg answer_valid;
    reg answer_last;
    reg answer_error;
    reg [31:0] answer_address;
    reg [31:0] answer_data;

    assign wb_cyc = current_start;
    assign wb_stb = current_start;
    assign wb_we = current_write;
    assign wb_adr = current_address;
    assign wb_sel = current_lanes;
    assign wb_dat_w = current_data;
    assign wb_cti = cycle_type;
    assign wb_bte = 2'd0;
    assign reply_valid = answer_valid;
    assign reply_last = answer_last;
    assign reply_error = answer_error;
    assign reply_address = answer_address;
    assign reply_data = answer_data;
    assign idle = !current_start;
    assign advances = current_start && wb_ack;
    assign next_offset = (current_address + 32'd4) & OFFSET_MASK;

    always @(*) begin
        request_start = for_data_start;
        if (for_instructions_start) begin
            request_start = for_instructions_start;
        end
    end

    always @(*) begin
        request_write = for_data_write;
        if (for_instructions_start) begin
            request_write = for_instructions_write;
        end
    end

    always @(*) begin
        request_posted = for_data_posted;
        if (for_instructions_start) begin
            request_posted = for_instructions_posted;
        end
    end

    always @(*) begin
        request_burst = for_data_burst;
        if (for_instructions_start) begin
            request_burst = for_instructions_burst;
        end
    end

    always @(*) begin
        request_address = for_data_address;
        if (for_instructions_start) begin
            request_address = for_instructions_address;
        end
    end

    always @(*) begin
        request_lanes = for_data_lanes;
        if (for_instructions_start) begin
            request_lanes = for_instructions_lanes;
        end
    end

    always @(*) begin
        request_data = for_data_data;
        if (for_instructions_start) begin
            request_data = for_instructions_data;
        end
    end

    initial begin
        current_start = 1'd0;
        current_write = 1'd0;
        current_posted = 1'd0;
        current_burst = 1'd0;
        current_address = 32'd0;
        current_lanes = 4'd0;
        current_data = 32'd0;
        cycle_type = 3'd0;
        answer_valid = 1'd0;
        answer_last = 1'd0;
        answer_error = 1'd0;
        answer_address = 32'd0;
        answer_data = 32'd0;
    end

    always @(posedge clock) begin
        answer_valid <= current_start && !current_posted && (wb_ack || wb_err);
        answer_last <= wb_err || (cycle_type != INCREMENTING);
        answer_error <= wb_err;
        answer_address <= current_address;
        answer_data <= wb_dat_r;
        if (!current_start) begin
            current_start <= request_start;
            current_write <= request_write;
            current_posted <= request_posted;
            current_burst <= request_burst;
            current_address <= request_address;
            current_lanes <= request_lanes;
            current_data <= request_data;
            current_data <= for_data_data;
            current_address <= request_address & 32'hfffffffc;
            cycle_type <= 3'd0;
            if (request_burst) begin
                current_address <= request_address & ~(OFFSET_MASK | 32'd3);
                cycle_type <= INCREMENTING;
            end
        end else if (wb_ack || wb_err) begin
            current_start <= !wb_err && (cycle_type == INCREMENTING);
            current_address <= (current_address & ~OFFSET_MASK) | next_offset;
            current_data <= for_data_data;
            if (next_offset == OFFSET_MASK) begin
                cycle_type <= END_OF_BURST;
            end
        end
        if (reset) begin
            current_start <= 1'd0;
        end
    end
endmodule

module picmode_data (
    input wire clock,
    input wire reset,
    input wire [31:0] pipeline_address,
    output wire lookup_hit,
    output wire [1:0] lookup_way,
    output wire [31:0] lookup_word,
    output wire [3:0] lookup_present,
    input wire [31:0] store_address,
    input wire [3:0] store_lanes,
    input wire [31:0] store_data,
    input wire retires,
    input wire has_line,
    input wire [1:0] hit_way,
    input wire [3:0] lanes,
    input wire access,
    input wire claims,
    input wire read_start,
    input wire read_cancel,
    input wire [31:0] read_address,
    input wire [5:0] read_count,
    output wire delivery_valid,
    output wire delivery_last,
    output wire [31:0] delivery_word,
    output wire delivery_error,
    output wire [31:0] delivery_address,
    output reg [31:0] loaded,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data,
    output wire evicted,
    output wire missed,
    output wire bus_free,
    input wire bus_idle,
    output reg bus_request_start,
    output reg bus_request_write,
    output reg bus_request_posted,
    output reg bus_request_burst,
    output reg [31:0] bus_request_address,
    output reg [3:0] bus_request_lanes,
    output reg [31:0] bus_request_data,
    input wire bus_reply_valid,
    input wire bus_reply_last,
    input wire bus_reply_error,
    input wire [31:0] bus_reply_address,
    input wire [31:0] bus_reply_data,
    input wire bus_advances
);
    localparam [31:0] LAST_WORD = 32'd28;
    localparam [31:0] RAM_BASE = 32'h80000000;
    localparam [31:0] RAM_MASK = 32'hfe000000;
    localparam [1:0] Job_Fill = 2'd0;
    localparam [1:0] Job_Claim = 2'd1;
    localparam [1:0] Job_Complete = 2'd2;
    localparam [2:0] State_Idle = 3'd0;
    localparam [2:0] State_Stream = 3'd1;
    localparam [2:0] State_Miss = 3'd2;
    localparam [2:0] State_Filling = 3'd3;
    localparam [2:0] State_OnBus = 3'd4;
    wire cacheable;
    wire cache_done;
    wire cache_failed;
    wire found;
    wire direct;
    wire passes;
    reg [31:0] cache_0_read_address;
    wire cache_0_lookup_hit;
    wire [1:0] cache_0_lookup_way;
    wire [31:0] cache_0_lookup_word;
    wire [3:0] cache_0_lookup_present;
    reg [1:0] cache_0_store_way;
    reg [1:0] cache_0_job;
    wire cache_0_done;
    wire cache_0_failed;
    wire [1:0] cache_0_way;
    wire cache_0_bus_free;
    wire cache_0_bus_request_start;
    wire cache_0_bus_request_write;
    wire cache_0_bus_request_posted;
    wire cache_0_bus_request_burst;
    wire [31:0] cache_0_bus_request_address;
    wire [3:0] cache_0_bus_request_lanes;
    wire [31:0] cache_0_bus_request_data;
    reg [2:0] state;
    reg [31:0] next_lookup;
    reg [31:0] next_word;
    reg [5:0] remaining;
    reg looking;
    reg answered;
    reg answer_hit;
    reg [1:0] answer_way;
    reg [31:0] answer_word;
    reg [3:0] answer_present;
    reg failed;
    reg for_commit;
    reg uncached;
    reg completes;
    reg refilled;
    reg [1:0] refilled_way;
    reg comes_last;

    picmode_data_cache cache_0 (
        .clock(clock),
        .reset(reset),
        .read_address(cache_0_read_address),
        .lookup_hit(cache_0_lookup_hit),
        .lookup_way(cache_0_lookup_way),
        .lookup_word(cache_0_lookup_word),
        .lookup_present(cache_0_lookup_present),
        .write(retires && (|store_lanes) && !(refilled && uncached)),
        .store_address(store_address),
        .store_lanes(store_lanes),
        .store_data(store_data),
        .store_way(cache_0_store_way),
        .wanted((state == State_Miss) && cacheable),
        .job(cache_0_job),
        .job_address(next_word),
        .clear_row(clear_row),
        .clear_instructions(clear_instructions),
        .clear_guesses(clear_guesses),
        .clear_evict_data(clear_evict_data),
        .clear_drop_data(clear_drop_data),
        .done(cache_0_done),
        .failed(cache_0_failed),
        .way(cache_0_way),
        .bus_free(cache_0_bus_free),
        .bus_request_start(cache_0_bus_request_start),
        .bus_request_write(cache_0_bus_request_write),
        .bus_request_posted(cache_0_bus_request_posted),
        .bus_request_burst(cache_0_bus_request_burst),
        .bus_request_address(cache_0_bus_request_address),
        .bus_request_lanes(cache_0_bus_request_lanes),
        .bus_request_data(cache_0_bus_request_data),
        .bus_reply_valid(bus_reply_valid),
        .bus_reply_last(bus_reply_last),
        .bus_reply_error(bus_reply_error),
        .bus_reply_address(bus_reply_address),
        .bus_reply_data(bus_reply_data),
        .bus_idle(bus_idle),
        .bus_advances(bus_advances)
    );

    assign lookup_hit = cache_0_lookup_hit;
    assign lookup_way = cache_0_lookup_way;
    assign lookup_word = cache_0_lookup_word;
    assign lookup_present = cache_0_lookup_present;
    assign delivery_valid = (answered && found) || (direct && cache_done);
    assign delivery_last = remaining == 6'd1;
    assign delivery_word = answer_word;
    assign delivery_error = failed;
    assign delivery_address = next_word;
    assign evicted = cache_done;
    assign missed = (state == State_Miss) && cacheable && bus_free;
    assign bus_free = cache_0_bus_free;
    assign cacheable = (next_word & RAM_MASK) == RAM_BASE;
    assign cache_done = cache_0_done;
    assign cache_failed = cache_0_failed;
    assign found = answer_hit && ((&answer_present) || (for_commit && (&(answer_present | ~lanes))));
    assign direct = (state == State_Filling) && for_commit && !completes;
    assign passes = direct && bus_reply_valid && (bus_reply_address[5:2] == next_word[5:2]);

    always @(*) begin
        loaded = answer_word;
        if (comes_last) begin
            loaded = bus_reply_data;
        end
    end

    always @(*) begin
        bus_request_start = cache_0_bus_request_start;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_start = 1'd1;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_write = cache_0_bus_request_write;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_write = for_commit && (|store_lanes);
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_posted = cache_0_bus_request_posted;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_posted = 1'd0;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_burst = cache_0_bus_request_burst;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_burst = 1'd0;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_address = cache_0_bus_request_address;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_address = next_word;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_lanes = cache_0_bus_request_lanes;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_lanes = 4'd15;
                    if (for_commit) begin
                        bus_request_lanes = lanes;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        bus_request_data = cache_0_bus_request_data;
        case (state)
            State_Miss: begin
                if (missed) begin
                end else if (bus_free) begin
                    bus_request_data = store_data;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        cache_0_read_address = pipeline_address;
        if (state == State_Stream) begin
            cache_0_read_address = next_lookup;
        end
    end

    always @(*) begin
        cache_0_store_way = hit_way;
        if (refilled || (state == State_Miss)) begin
            cache_0_store_way = refilled_way;
        end
    end

    always @(*) begin
        if (completes) begin
            cache_0_job = Job_Complete;
        end else if (claims && for_commit && (|store_lanes)) begin
            cache_0_job = Job_Claim;
        end else begin
            cache_0_job = Job_Fill;
        end
    end

    initial begin
        state = 3'd0;
        next_lookup = 32'd0;
        next_word = 32'd0;
        remaining = 6'd0;
        looking = 1'd0;
        answered = 1'd0;
        answer_hit = 1'd0;
        answer_way = 2'd0;
        answer_word = 32'd0;
        answer_present = 4'd0;
        failed = 1'd0;
        for_commit = 1'd0;
        uncached = 1'd0;
        completes = 1'd0;
        refilled = 1'd0;
        refilled_way = 2'd0;
        comes_last = 1'd0;
    end

    always @(posedge clock) begin
        if (answered) begin
            refilled_way <= answer_way;
        end
        if (state == State_Filling) begin
            refilled_way <= cache_0_way;
        end
        comes_last <= direct && ((next_word & LAST_WORD) == LAST_WORD);
        answer_hit <= lookup_hit;
        answer_way <= lookup_way;
        answer_word <= lookup_word;
        answer_present <= lookup_present;
        looking <= 1'd0;
        answered <= 1'd0;
        failed <= 1'd0;
        refilled <= delivery_valid;
        next_lookup <= next_word;
        case (state)
            State_Idle: ;
            State_Stream: begin
                next_lookup <= next_lookup + 32'd4;
                if (answered && !found) begin
                    completes <= answer_hit;
                    state <= State_Miss;
                end else if (answered && delivery_last) begin
                    state <= State_Idle;
                end else begin
                    looking <= 1'd1;
                    answered <= looking;
                end
                if (answered && found) begin
                    next_word <= next_word + 32'd4;
                    remaining <= remaining - 6'd1;
                    if (!looking) begin
                        next_lookup <= next_word + 32'd4;
                        looking <= 1'd0;
                    end
                end
            end
            State_Miss: begin
                uncached <= !cacheable;
                if (missed) begin
                    state <= State_Filling;
                end else if (bus_free) begin
                    state <= State_OnBus;
                end
            end
            State_Filling: begin
                answer_word <= answer_word;
                if (passes) begin
                    answer_word <= bus_reply_data;
                end
                if (cache_done && direct) begin
                    state <= State_Idle;
                end else if (cache_done) begin
                    state <= State_Stream;
                end
            end
            default: begin
                answer_hit <= 1'd1;
                answer_present <= 4'd15;
                answer_word <= bus_reply_data;
                if (bus_reply_valid) begin
                    answered <= !bus_reply_error;
                    state <= State_Stream;
                end
            end
        endcase
        if (cache_failed || ((state == State_OnBus) && bus_reply_valid && bus_reply_error)) begin
            failed <= 1'd1;
            state <= State_Idle;
        end
        if (access) begin
            for_commit <= 1'd1;
            next_word <= store_address;
            next_lookup <= store_address;
            remaining <= 6'd1;
            completes <= 1'd0;
            state <= State_Miss;
            if (has_line) begin
                state <= State_Stream;
            end
        end
        if (read_start) begin
            for_commit <= 1'd0;
            next_word <= read_address;
            next_lookup <= read_address;
            remaining <= read_count;
            state <= State_Stream;
        end
        if (read_cancel || reset) begin
            state <= State_Idle;
        end
        if (read_start || read_cancel || reset) begin
            looking <= 1'd0;
            answered <= 1'd0;
        end
    end
endmodule

module picmode_data_cache (
    input wire clock,
    input wire reset,
    input wire [31:0] read_address,
    output wire lookup_hit,
    output wire [1:0] lookup_way,
    output wire [31:0] lookup_word,
    output wire [3:0] lookup_present,
    input wire write,
    input wire [31:0] store_address,
    input wire [3:0] store_lanes,
    input wire [31:0] store_data,
    input wire [1:0] store_way,
    input wire wanted,
    input wire [1:0] job,
    input wire [31:0] job_address,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data,
    output reg done,
    output reg failed,
    output wire [1:0] way,
    output wire bus_free,
    output reg bus_request_start,
    output reg bus_request_write,
    output reg bus_request_posted,
    output reg bus_request_burst,
    output reg [31:0] bus_request_address,
    output reg [3:0] bus_request_lanes,
    output reg [31:0] bus_request_data,
    input wire bus_reply_valid,
    input wire bus_reply_last,
    input wire bus_reply_error,
    input wire [31:0] bus_reply_address,
    input wire [31:0] bus_reply_data,
    input wire bus_idle,
    input wire bus_advances
);
    localparam [1:0] Job_Claim = 2'd1;
    localparam [1:0] Job_Complete = 2'd2;
    localparam [1:0] Job_Evict = 2'd3;
    localparam [1:0] WAY_MASK = 2'd0;
    localparam [4:0] LINE_BITS = 5'd5;
    localparam [31:0] LINE_MASK = 32'hffffffe0;
    localparam [31:0] SET_MASK = 32'h3fe0;
    localparam [3:0] LAST_INDEX = 4'd7;
    localparam [3:0] LEFT_WHEN_CLAIMED = 4'd4;
    localparam WHOLE_LINE_START = 1'd0;
    localparam WHOLE_LINE_WRITE = 1'd0;
    localparam WHOLE_LINE_POSTED = 1'd0;
    localparam WHOLE_LINE_BURST = 1'd1;
    localparam [31:0] WHOLE_LINE_ADDRESS = 32'd0;
    localparam [3:0] WHOLE_LINE_LANES = 4'd15;
    localparam [31:0] WHOLE_LINE_DATA = 32'd0;
    localparam [1:0] State_Idle = 2'd0;
    localparam [1:0] State_Waiting = 2'd1;
    localparam [1:0] State_Working = 2'd2;
    localparam [1:0] State_Flushing = 2'd3;
    reg [3:0] next_index;
    wire start;
    wire begins;
    reg was_dirty;
    reg [31:0] address;
    reg [3:0] change_ways;
    reg [31:0] change_address;
    reg [3:0] change_lanes;
    reg [31:0] change_data;
    reg [3:0] change_present;
    reg change_set_tag;
    reg change_tag_valid;
    wire array_hit;
    wire [1:0] array_hit_way;
    wire [31:0] array_word;
    wire [3:0] array_present;
    wire [31:0] array_victim_word;
    wire [3:0] array_victim_present;
    wire [31:0] array_victim_tag;
    wire [3:0] dirty_read_data;
    reg [3:0] dirty_write_data;
    wire buffer_empty;
    wire [3:0] buffer_present;
    wire buffer_bus_request_start;
    wire buffer_bus_request_write;
    wire buffer_bus_request_posted;
    wire buffer_bus_request_burst;
    wire [31:0] buffer_bus_request_address;
    wire [3:0] buffer_bus_request_lanes;
    wire [31:0] buffer_bus_request_data;
    reg [1:0] state;
    reg [1:0] doing;
    reg [31:0] looked_up;
    reg [1:0] victim;
    reg [31:0] line;
    reg [31:0] victim_line;
    reg victim_dirty;
    reg moving;
    reg first;
    reg [3:0] index;
    reg [3:0] left;
    wire [3:0] term_0 = dirty_read_data >> victim;

    picmode_fetch_icache_array array (
        .clock(clock),
        .read_enable(1'd1),
        .read_address(address),
        .address(looked_up),
        .hit(array_hit),
        .hit_way(array_hit_way),
        .word(array_word),
        .present(array_present),
        .victim(victim),
        .victim_word(array_victim_word),
        .victim_present(array_victim_present),
        .victim_tag(array_victim_tag),
        .write_ways(change_ways),
        .write_address(change_address),
        .write_lanes(change_lanes),
        .write_data(change_data),
        .write_present(change_present),
        .write_set_tag(change_set_tag),
        .write_tag_valid(change_tag_valid)
    );

    picmode_data_cache_dirty dirty (
        .clock(clock),
        .read_enable(1'd1),
        .read_address(address >> LINE_BITS),
        .read_data(dirty_read_data),
        .write_lanes(change_ways),
        .write_address(change_address >> LINE_BITS),
        .write_data(dirty_write_data)
    );

    picmode_data_cache_buffer buffer (
        .clock(clock),
        .reset(reset),
        .push_valid(moving),
        .push_dirty(was_dirty),
        .push_index(index),
        .push_present(array_victim_present),
        .push_data(array_victim_word),
        .line(victim_line),
        .empty(buffer_empty),
        .index(bus_reply_address[5:2]),
        .present(buffer_present),
        .bus_request_start(buffer_bus_request_start),
        .bus_request_write(buffer_bus_request_write),
        .bus_request_posted(buffer_bus_request_posted),
        .bus_request_burst(buffer_bus_request_burst),
        .bus_request_address(buffer_bus_request_address),
        .bus_request_lanes(buffer_bus_request_lanes),
        .bus_request_data(buffer_bus_request_data),
        .bus_idle(bus_idle),
        .bus_advances(bus_advances)
    );

    assign lookup_hit = array_hit;
    assign lookup_way = array_hit_way;
    assign lookup_word = array_word;
    assign lookup_present = array_present;
    assign way = victim;
    assign bus_free = bus_idle && buffer_empty;
    assign start = wanted && bus_free;
    assign begins = start || ((state == State_Waiting) && bus_free);

    always @(*) begin
        done = 1'd0;
        case (state)
            State_Idle: ;
            State_Waiting: ;
            State_Working: begin
                if (doing == Job_Claim) begin
                    done = left == LEFT_WHEN_CLAIMED;
                end else if (doing == Job_Evict) begin
                end else if (bus_reply_valid && bus_reply_error) begin
                end else if (bus_reply_valid && bus_reply_last) begin
                    done = 1'd1;
                end
            end
            default: begin
                if (bus_free && !moving) begin
                    done = doing == Job_Evict;
                end
            end
        endcase
    end

    always @(*) begin
        failed = 1'd0;
        case (state)
            State_Idle: ;
            State_Waiting: ;
            State_Working: ;
            default: begin
                if (bus_free && !moving) begin
                    failed = doing != Job_Evict;
                end
            end
        endcase
    end

    always @(*) begin
        bus_request_start = buffer_bus_request_start;
        if (start && (job != Job_Claim)) begin
            bus_request_start = WHOLE_LINE_START;
            bus_request_start = 1'd1;
        end
    end

    always @(*) begin
        bus_request_write = buffer_bus_request_write;
        if (start && (job != Job_Claim)) begin
            bus_request_write = WHOLE_LINE_WRITE;
        end
    end

    always @(*) begin
        bus_request_posted = buffer_bus_request_posted;
        if (start && (job != Job_Claim)) begin
            bus_request_posted = WHOLE_LINE_POSTED;
        end
    end

    always @(*) begin
        bus_request_burst = buffer_bus_request_burst;
        if (start && (job != Job_Claim)) begin
            bus_request_burst = WHOLE_LINE_BURST;
        end
    end

    always @(*) begin
        bus_request_address = buffer_bus_request_address;
        if (start && (job != Job_Claim)) begin
            bus_request_address = WHOLE_LINE_ADDRESS;
            bus_request_address = job_address;
        end
    end

    always @(*) begin
        bus_request_lanes = buffer_bus_request_lanes;
        if (start && (job != Job_Claim)) begin
            bus_request_lanes = WHOLE_LINE_LANES;
        end
    end

    always @(*) begin
        bus_request_data = buffer_bus_request_data;
        if (start && (job != Job_Claim)) begin
            bus_request_data = WHOLE_LINE_DATA;
            bus_request_data = buffer_bus_request_data;
        end
    end

    always @(*) begin
        next_index = 4'd0;
        if (moving) begin
            next_index = (index + 4'd1) & LAST_INDEX;
        end else if (wanted && (job == Job_Claim)) begin
            next_index = job_address[5:2] & LAST_INDEX;
        end
    end

    always @(*) begin
        was_dirty = victim_dirty;
        if (first) begin
            was_dirty = term_0[0] && (doing != Job_Complete);
        end
    end

    always @(*) begin
        address = read_address;
        if (wanted) begin
            address = (job_address & LINE_MASK) | ({28'd0, next_index} << 32'd2);
        end else if (state != State_Idle) begin
            address = line | ({28'd0, next_index} << 32'd2);
        end
    end

    always @(*) begin
        change_ways = 4'd0;
        case (state)
            State_Idle: begin
                if (clear_drop_data) begin
                    change_ways = 4'd15;
                end else if (write) begin
                    change_ways = 4'd1 << store_way;
                end
            end
            State_Working: begin
                if (doing == Job_Claim) begin
                    change_ways = 4'd1 << victim;
                end else if (doing == Job_Evict) begin
                    if ((left == 4'd0) || (!first && !victim_dirty)) begin
                        change_ways = 4'd1 << victim;
                    end
                end else if (bus_reply_valid) begin
                    change_ways = 4'd1 << victim;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_address = line | ({28'd0, index} << 32'd2);
        case (state)
            State_Idle: begin
                if (clear_drop_data) begin
                    change_address = {18'd0, clear_row} << LINE_BITS;
                end else begin
                    change_address = store_address;
                end
            end
            State_Working: begin
                if (doing == Job_Claim) begin
                end else if (doing == Job_Evict) begin
                end else begin
                    change_address = line | (bus_reply_address & ~LINE_MASK);
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_lanes = 4'd15;
        case (state)
            State_Idle: begin
                if (clear_drop_data) begin
                end else begin
                    change_lanes = store_lanes;
                end
            end
            State_Working: begin
                if (doing == Job_Claim) begin
                end else if (doing == Job_Evict) begin
                end else if (doing == Job_Complete) begin
                    change_lanes = ~buffer_present;
                    if (bus_reply_error) begin
                        change_lanes = 4'd0;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_data = store_data;
        case (state)
            State_Working: begin
                if (doing == Job_Claim) begin
                end else if (doing == Job_Evict) begin
                end else begin
                    change_data = bus_reply_data;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_present = 4'd15;
        case (state)
            State_Working: begin
                if (doing == Job_Claim) begin
                    change_present = 4'd0;
                    if (first) begin
                        change_present = store_lanes;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_set_tag = 1'd1;
        case (state)
            State_Idle: begin
                if (clear_drop_data) begin
                end else begin
                    change_set_tag = 1'd0;
                end
            end
            State_Working: begin
                if (doing == Job_Claim) begin
                end else if (doing == Job_Evict) begin
                end else if (doing == Job_Complete) begin
                    change_set_tag = 1'd0;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        change_tag_valid = 1'd0;
        case (state)
            State_Working: begin
                if (doing == Job_Claim) begin
                    change_tag_valid = 1'd1;
                end else if (doing == Job_Evict) begin
                end else begin
                    change_tag_valid = bus_reply_last && !bus_reply_error;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        dirty_write_data = 4'd15;
        if (change_set_tag && !((state == State_Working) && (doing == Job_Claim))) begin
            dirty_write_data = 4'd0;
        end
    end

    initial begin
        state = 2'd0;
        doing = 2'd0;
        looked_up = 32'd0;
        victim = 2'd0;
        line = 32'd0;
        victim_line = 32'd0;
        victim_dirty = 1'd0;
        moving = 1'd0;
        first = 1'd0;
        index = 4'd0;
        left = 4'd0;
    end

    always @(posedge clock) begin
        looked_up <= read_address;
        first <= begins;
        index <= next_index;
        left <= left - 4'd1;
        if (begins) begin
            moving <= 1'd1;
            left <= LAST_INDEX;
        end else if (left == 4'd0) begin
            moving <= 1'd0;
        end
        if (first) begin
            victim_line <= array_victim_tag | (line & SET_MASK);
        end
        victim_dirty <= was_dirty;
        case (state)
            State_Idle: begin
                if (start) begin
                    doing <= job;
                    line <= job_address & LINE_MASK;
                    victim <= (victim + 2'd1) & WAY_MASK;
                    if (job == Job_Complete) begin
                        victim <= store_way & WAY_MASK;
                    end
                    state <= State_Working;
                end else if (clear_evict_data) begin
                    doing <= Job_Evict;
                    line <= ({18'd0, clear_row} << LINE_BITS) & SET_MASK;
                    victim <= 2'd0;
                    state <= State_Waiting;
                end
            end
            State_Waiting: begin
                if (begins) begin
                    state <= State_Working;
                end
            end
            State_Working: begin
                if (doing == Job_Claim) begin
                    if (left == 4'd0) begin
                        state <= State_Idle;
                    end
                end else if (doing == Job_Evict) begin
                    if ((left == 4'd0) || (!first && !victim_dirty)) begin
                        moving <= 1'd0;
                        victim <= (victim + 2'd1) & WAY_MASK;
                        state <= State_Waiting;
                        if (victim == WAY_MASK) begin
                            state <= State_Flushing;
                        end
                    end
                end else if (bus_reply_valid && bus_reply_error) begin
                    state <= State_Flushing;
                end else if (bus_reply_valid && bus_reply_last) begin
                    state <= State_Idle;
                end
            end
            default: begin
                if (bus_free && !moving) begin
                    state <= State_Idle;
                end
            end
        endcase
        if (reset) begin
            state <= State_Idle;
            moving <= 1'd0;
        end
    end
endmodule

module picmode_data_cache_buffer (
    input wire clock,
    input wire reset,
    input wire push_valid,
    input wire push_dirty,
    input wire [3:0] push_index,
    input wire [3:0] push_present,
    input wire [31:0] push_data,
    input wire [31:0] line,
    output wire empty,
    input wire [3:0] index,
    output wire [3:0] present,
    output reg bus_request_start,
    output wire bus_request_write,
    output wire bus_request_posted,
    output wire bus_request_burst,
    output wire [31:0] bus_request_address,
    output reg [3:0] bus_request_lanes,
    output wire [31:0] bus_request_data,
    input wire bus_idle,
    input wire bus_advances
);
    localparam [15:0] ALL_WORDS = 16'hff;
    reg [3:0] chosen;
    wire [15:0] staying;
    reg [15:0] leaving;
    wire [31:0] data_read_data;
    reg [5:0] lanes_read_address;
    wire [3:0] lanes_read_data;
    reg [15:0] waiting;
    reg holes;
    reg bursting;
    reg [3:0] cursor;
    reg aimed;
    wire [15:0] arrival_chosen;

    picmode_data_cache_buffer_data data (
        .clock(clock),
        .read_address({2'd0, cursor}),
        .read_data(data_read_data),
        .write_enable(push_valid),
        .write_address({2'd0, push_index}),
        .write_data(push_data)
    );

    picmode_data_cache_buffer_lanes lanes (
        .clock(clock),
        .read_address(lanes_read_address),
        .read_data(lanes_read_data),
        .write_enable(push_valid),
        .write_address({2'd0, push_index}),
        .write_data(push_present)
    );

    picmode_data_cache_buffer_arrival arrival (
        .when(push_dirty && (|push_present)),
        .then(staying | ({15'd0, push_valid} << push_index)),
        .otherwise(staying),
        .chosen(arrival_chosen)
    );

    assign empty = waiting == 16'd0;
    assign present = lanes_read_data;
    assign bus_request_write = 1'd1;
    assign bus_request_posted = 1'd1;
    assign bus_request_burst = !holes;
    assign bus_request_address = line | ({28'd0, cursor} << 32'd2);
    assign bus_request_data = data_read_data;
    assign staying = waiting & ~leaving;

    always @(*) begin
        if (holes) begin
            bus_request_start = bus_idle && aimed;
        end else begin
            bus_request_start = bus_idle && (waiting == ALL_WORDS);
        end
    end

    always @(*) begin
        bus_request_lanes = 4'd15;
        if (holes) begin
            bus_request_lanes = lanes_read_data;
        end
    end

    always @(*) begin
        chosen = 4'd0;
        if (waiting[1]) begin
            chosen = 4'd1;
        end
        if (waiting[2]) begin
            chosen = 4'd2;
        end
        if (waiting[3]) begin
            chosen = 4'd3;
        end
        if (waiting[4]) begin
            chosen = 4'd4;
        end
        if (waiting[5]) begin
            chosen = 4'd5;
        end
        if (waiting[6]) begin
            chosen = 4'd6;
        end
        if (waiting[7]) begin
            chosen = 4'd7;
        end
        if (waiting[8]) begin
            chosen = 4'd8;
        end
        if (waiting[9]) begin
            chosen = 4'd9;
        end
        if (waiting[10]) begin
            chosen = 4'd10;
        end
        if (waiting[11]) begin
            chosen = 4'd11;
        end
        if (waiting[12]) begin
            chosen = 4'd12;
        end
        if (waiting[13]) begin
            chosen = 4'd13;
        end
        if (waiting[14]) begin
            chosen = 4'd14;
        end
        if (waiting[15]) begin
            chosen = 4'd15;
        end
        if (!holes) begin
            chosen = 4'd0;
        end
    end

    always @(*) begin
        leaving = 16'd0;
        if (holes) begin
            if (bus_request_start) begin
                leaving = 16'd1 << cursor;
            end
        end else if (bus_request_start) begin
            leaving = ALL_WORDS;
        end
    end

    always @(*) begin
        lanes_read_address = {2'd0, index};
        if (holes) begin
            lanes_read_address = {2'd0, cursor};
        end
    end

    initial begin
        waiting = 16'd0;
        holes = 1'd0;
        bursting = 1'd0;
        cursor = 4'd0;
        aimed = 1'd0;
    end

    always @(posedge clock) begin
        waiting <= arrival_chosen & ALL_WORDS;
        if (push_valid) begin
            holes <= holes || (push_dirty && !(&push_present));
        end else if (empty) begin
            holes <= 1'd0;
        end
        bursting <= (bus_request_start && !holes) || (bursting && !bus_idle);
        aimed <= holes && !empty && !bus_request_start && !bursting;
        if (bus_request_start || (bursting && bus_advances)) begin
            cursor <= cursor + 4'd1;
        end else if (!bursting) begin
            cursor <= chosen;
        end
        if (reset) begin
            waiting <= 16'd0;
            holes <= 1'd0;
            bursting <= 1'd0;
            aimed <= 1'd0;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_data_cache_buffer_arrival (
    input wire when,
    input wire [15:0] then,
    input wire [15:0] otherwise,
    output reg [15:0] chosen
);
    always @(*) begin
        chosen = otherwise;
        if (when) begin
            chosen = then;
        end
    end
endmodule

module picmode_data_cache_buffer_lanes (
    input wire clock,
    input wire [5:0] read_address,
    output wire [3:0] read_data,
    input wire write_enable,
    input wire [5:0] write_address,
    input wire [3:0] write_data
);
    reg [3:0] words [0:7];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 8; i = i + 1) words[i] = 0;
    `endif
    `ifdef PICMODE_NO_LUT_RAM
    reg [3:0] word;
    always @(negedge clock) word <= words[read_address[2:0]];
    assign read_data = word;
    `else
    assign read_data = words[read_address[2:0]];
    `endif
    always @(posedge clock) if (write_enable) words[write_address[2:0]] <= write_data;
endmodule

module picmode_data_cache_buffer_data (
    input wire clock,
    input wire [5:0] read_address,
    output wire [31:0] read_data,
    input wire write_enable,
    input wire [5:0] write_address,
    input wire [31:0] write_data
);
    reg [31:0] words [0:7];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 8; i = i + 1) words[i] = 0;
    `endif
    `ifdef PICMODE_NO_LUT_RAM
    reg [31:0] word;
    always @(negedge clock) word <= words[read_address[2:0]];
    assign read_data = word;
    `else
    assign read_data = words[read_address[2:0]];
    `endif
    always @(posedge clock) if (write_enable) words[write_address[2:0]] <= write_data;
endmodule

module picmode_data_cache_dirty (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [3:0] read_data,
    input wire [3:0] write_lanes,
    input wire [31:0] write_address,
    input wire [3:0] write_data
);
    (* no_rw_check *) reg [3:0] words [0:511];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 512; i = i + 1) words[i] = 0;
    `endif
    reg [3:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes[0]) words[write_address[8:0]][0 +: 1] <= write_data[0 +: 1];
        if (write_lanes[1]) words[write_address[8:0]][1 +: 1] <= write_data[1 +: 1];
        if (write_lanes[2]) words[write_address[8:0]][2 +: 1] <= write_data[2 +: 1];
        if (write_lanes[3]) words[write_address[8:0]][3 +: 1] <= write_data[3 +: 1];
        if (read_enable) word <= words[read_address[8:0]];
    end
endmodule

module picmode_lines (
    input wire clock,
    input wire reset,
    input wire read_line,
    input wire [12:0] line_position,
    output wire [31:0] line_word_word,
    output wire line_word_last,
    output wire line_word_kind_jal,
    output wire line_word_kind_returns,
    output wire line_word_kind_reads_rs1,
    output wire line_word_kind_reads_rs2,
    output wire line_word_kind_needs_rs1,
    output wire line_word_kind_needs_rs2,
    output wire line_word_kind_float,
    output wire line_word_kind_float_store,
    output wire line_word_kind_has_halves,
    output wire [12:0] next_position,
    input wire [31:0] guessed_pc,
    input wire guessed_empty,
    output wire check_same_site,
    output wire [31:0] check_ty,
    input wire [31:0] sought_pc,
    input wire [31:0] sought_ty,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data,
    input wire start,
    input wire may_start,
    input wire abandon,
    input wire [31:0] pic_table_address,
    input wire [19:0] pic_table_mask,
    output wire verdict_line_valid,
    output wire verdict_line_empty,
    output wire [12:0] verdict_line_entry,
    output wire verdict_cached,
    output wire verdict_absent,
    output wire verdict_too_long,
    output wire verdict_missed,
    output wire read_start,
    output wire read_cancel,
    output wire [31:0] read_address,
    output wire [5:0] read_count,
    input wire delivery_valid,
    input wire delivery_last,
    input wire [31:0] delivery_word,
    input wire delivery_error,
    input wire [31:0] delivery_address
);
    wire [31:0] cache_0_line_word_word;
    wire cache_0_line_word_last;
    wire cache_0_line_word_kind_jal;
    wire cache_0_line_word_kind_returns;
    wire cache_0_line_word_kind_reads_rs1;
    wire cache_0_line_word_kind_reads_rs2;
    wire cache_0_line_word_kind_needs_rs1;
    wire cache_0_line_word_kind_needs_rs2;
    wire cache_0_line_word_kind_float;
    wire cache_0_line_word_kind_float_store;
    wire cache_0_line_word_kind_has_halves;
    wire [12:0] cache_0_next_position;
    wire cache_0_check_same_site;
    wire [31:0] cache_0_check_ty;
    wire cache_0_found_valid;
    wire cache_0_found_empty;
    wire [12:0] cache_0_found_entry;
    wire search_0_verdict_line_valid;
    wire search_0_verdict_line_empty;
    wire [12:0] search_0_verdict_line_entry;
    wire search_0_verdict_cached;
    wire search_0_verdict_absent;
    wire search_0_verdict_too_long;
    wire search_0_verdict_missed;
    wire search_0_fill_looks;
    wire search_0_fill_compares;
    wire search_0_fill_decides;
    wire search_0_fill_evicts;
    wire search_0_fill_writes;
    wire [4:0] search_0_fill_slot;
    wire [31:0] search_0_fill_word;
    wire search_0_fill_last;
    wire search_0_fill_seals;
    wire search_0_fill_empty;
    wire search_0_read_start;
    wire search_0_read_cancel;
    wire [31:0] search_0_read_address;
    wire [5:0] search_0_read_count;

    picmode_lines_cache cache_0 (
        .clock(clock),
        .read_line(read_line),
        .line_position(line_position),
        .line_word_word(cache_0_line_word_word),
        .line_word_last(cache_0_line_word_last),
        .line_word_kind_jal(cache_0_line_word_kind_jal),
        .line_word_kind_returns(cache_0_line_word_kind_returns),
        .line_word_kind_reads_rs1(cache_0_line_word_kind_reads_rs1),
        .line_word_kind_reads_rs2(cache_0_line_word_kind_reads_rs2),
        .line_word_kind_needs_rs1(cache_0_line_word_kind_needs_rs1),
        .line_word_kind_needs_rs2(cache_0_line_word_kind_needs_rs2),
        .line_word_kind_float(cache_0_line_word_kind_float),
        .line_word_kind_float_store(cache_0_line_word_kind_float_store),
        .line_word_kind_has_halves(cache_0_line_word_kind_has_halves),
        .next_position(cache_0_next_position),
        .guessed_pc(guessed_pc),
        .guessed_empty(guessed_empty),
        .check_same_site(cache_0_check_same_site),
        .check_ty(cache_0_check_ty),
        .sought_pc(sought_pc),
        .sought_ty(sought_ty),
        .found_valid(cache_0_found_valid),
        .found_empty(cache_0_found_empty),
        .found_entry(cache_0_found_entry),
        .fill_looks(search_0_fill_looks),
        .fill_compares(search_0_fill_compares),
        .fill_decides(search_0_fill_decides),
        .fill_evicts(search_0_fill_evicts),
        .fill_writes(search_0_fill_writes),
        .fill_slot(search_0_fill_slot),
        .fill_word(search_0_fill_word),
        .fill_last(search_0_fill_last),
        .fill_seals(search_0_fill_seals),
        .fill_empty(search_0_fill_empty),
        .clear_row(clear_row),
        .clear_instructions(clear_instructions),
        .clear_guesses(clear_guesses),
        .clear_evict_data(clear_evict_data),
        .clear_drop_data(clear_drop_data)
    );

    picmode_lines_search search_0 (
        .clock(clock),
        .reset(reset),
        .start(start),
        .may_start(may_start),
        .abandon(abandon),
        .sought_pc(sought_pc),
        .sought_ty(sought_ty),
        .pic_table_address(pic_table_address),
        .pic_table_mask(pic_table_mask),
        .verdict_line_valid(search_0_verdict_line_valid),
        .verdict_line_empty(search_0_verdict_line_empty),
        .verdict_line_entry(search_0_verdict_line_entry),
        .verdict_cached(search_0_verdict_cached),
        .verdict_absent(search_0_verdict_absent),
        .verdict_too_long(search_0_verdict_too_long),
        .verdict_missed(search_0_verdict_missed),
        .found_valid(cache_0_found_valid),
        .found_empty(cache_0_found_empty),
        .found_entry(cache_0_found_entry),
        .fill_looks(search_0_fill_looks),
        .fill_compares(search_0_fill_compares),
        .fill_decides(search_0_fill_decides),
        .fill_evicts(search_0_fill_evicts),
        .fill_writes(search_0_fill_writes),
        .fill_slot(search_0_fill_slot),
        .fill_word(search_0_fill_word),
        .fill_last(search_0_fill_last),
        .fill_seals(search_0_fill_seals),
        .fill_empty(search_0_fill_empty),
        .read_start(search_0_read_start),
        .read_cancel(search_0_read_cancel),
        .read_address(search_0_read_address),
        .read_count(search_0_read_count),
        .delivery_valid(delivery_valid),
        .delivery_last(delivery_last),
        .delivery_word(delivery_word),
        .delivery_error(delivery_error),
        .delivery_address(delivery_address)
    );

    assign line_word_word = cache_0_line_word_word;
    assign line_word_last = cache_0_line_word_last;
    assign line_word_kind_jal = cache_0_line_word_kind_jal;
    assign line_word_kind_returns = cache_0_line_word_kind_returns;
    assign line_word_kind_reads_rs1 = cache_0_line_word_kind_reads_rs1;
    assign line_word_kind_reads_rs2 = cache_0_line_word_kind_reads_rs2;
    assign line_word_kind_needs_rs1 = cache_0_line_word_kind_needs_rs1;
    assign line_word_kind_needs_rs2 = cache_0_line_word_kind_needs_rs2;
    assign line_word_kind_float = cache_0_line_word_kind_float;
    assign line_word_kind_float_store = cache_0_line_word_kind_float_store;
    assign line_word_kind_has_halves = cache_0_line_word_kind_has_halves;
    assign next_position = cache_0_next_position;
    assign check_same_site = cache_0_check_same_site;
    assign check_ty = cache_0_check_ty;
    assign verdict_line_valid = search_0_verdict_line_valid;
    assign verdict_line_empty = search_0_verdict_line_empty;
    assign verdict_line_entry = search_0_verdict_line_entry;
    assign verdict_cached = search_0_verdict_cached;
    assign verdict_absent = search_0_verdict_absent;
    assign verdict_too_long = search_0_verdict_too_long;
    assign verdict_missed = search_0_verdict_missed;
    assign read_start = search_0_read_start;
    assign read_cancel = search_0_read_cancel;
    assign read_address = search_0_read_address;
    assign read_count = search_0_read_count;
endmodule

module picmode_lines_search (
    input wire clock,
    input wire reset,
    input wire start,
    input wire may_start,
    input wire abandon,
    input wire [31:0] sought_pc,
    input wire [31:0] sought_ty,
    input wire [31:0] pic_table_address,
    input wire [19:0] pic_table_mask,
    output wire verdict_line_valid,
    output reg verdict_line_empty,
    output wire [12:0] verdict_line_entry,
    output wire verdict_cached,
    output reg verdict_absent,
    output wire verdict_too_long,
    output wire verdict_missed,
    input wire found_valid,
    input wire found_empty,
    input wire [12:0] found_entry,
    output wire fill_looks,
    output wire fill_compares,
    output wire fill_decides,
    output wire fill_evicts,
    output reg fill_writes,
    output wire [4:0] fill_slot,
    output wire [31:0] fill_word,
    output wire fill_last,
    output wire fill_seals,
    output wire fill_empty,
    output reg read_start,
    output reg read_cancel,
    output reg [31:0] read_address,
    output reg [5:0] read_count,
    input wire delivery_valid,
    input wire delivery_last,
    input wire [31:0] delivery_word,
    input wire delivery_error,
    input wire [31:0] delivery_address
);
    localparam [3:0] State_Idle = 4'd0;
    localparam [3:0] State_Compare = 4'd1;
    localparam [3:0] State_Decide = 4'd2;
    localparam [3:0] State_Key = 4'd3;
    localparam [3:0] State_Type = 4'd4;
    localparam [3:0] State_Line = 4'd5;
    localparam [3:0] State_Length = 4'd6;
    localparam [3:0] State_Body = 4'd7;
    localparam [3:0] State_Seal = 4'd8;
    localparam [3:0] FINAL_PROBE = 4'd15;
    localparam [5:0] ENTRY_WORDS = 6'd4;
    localparam [5:0] LONGEST_LINE = 6'd16;
    reg [3:0] then;
    reg [19:0] index;
    wire [31:0] word;
    reg [3:0] state;
    reg [19:0] next_index;
    reg [3:0] probe;
    reg same_pair;
    reg last_probe;
    reg [31:0] line;
    reg [4:0] slot;
    reg empty;
    reg too_long;
    reg compares;
    reg decides;
    reg evicts;
    reg seals;
    wire [31:0] term_0 = (sought_pc >> 32'd2) ^ (sought_ty << 32'd3) ^ (sought_ty >> 32'd5);

    assign verdict_line_valid = verdict_cached || seals;
    assign verdict_line_entry = found_entry;
    assign verdict_cached = decides && found_valid;
    assign verdict_too_long = too_long;
    assign verdict_missed = decides && !found_valid;
    assign fill_looks = may_start;
    assign fill_compares = compares;
    assign fill_decides = decides;
    assign fill_evicts = evicts;
    assign fill_slot = slot;
    assign fill_word = word;
    assign fill_last = delivery_last || empty;
    assign fill_seals = seals;
    assign fill_empty = empty;
    assign word = delivery_word;

    always @(*) begin
        verdict_line_empty = found_empty;
        if (seals) begin
            verdict_line_empty = empty;
        end
    end

    always @(*) begin
        verdict_absent = 1'd0;
        case (state)
            State_Length: begin
                if (delivery_valid) begin
                    if (same_pair) begin
                    end else if (last_probe) begin
                        verdict_absent = 1'd1;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        fill_writes = 1'd0;
        case (state)
            State_Body: begin
                if (too_long) begin
                end else if (delivery_valid || empty) begin
                    fill_writes = 1'd1;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        read_start = 1'd0;
        case (state)
            State_Idle: begin
                if (start) begin
                    read_start = 1'd1;
                end
            end
            State_Length: begin
                if (delivery_valid) begin
                    if (same_pair) begin
                        read_start = 1'd1;
                    end else if (last_probe) begin
                    end else begin
                        read_start = 1'd1;
                    end
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        read_cancel = 1'd0;
        case (state)
            State_Compare: read_cancel = abandon;
            State_Decide: begin
                if (found_valid) begin
                    read_cancel = 1'd1;
                end
            end
            State_Body: read_cancel = empty || too_long;
            default: ;
        endcase
    end

    always @(*) begin
        read_address = pic_table_address | ({12'd0, index & pic_table_mask} << 32'd4);
        if ((state != State_Idle) && same_pair) begin
            read_address = line;
        end
    end

    always @(*) begin
        read_count = ENTRY_WORDS;
        if ((state != State_Idle) && same_pair) begin
            read_count = word[5:0];
        end
    end

    always @(*) begin
        then = state;
        case (state)
            State_Idle: begin
                if (start) begin
                    then = State_Compare;
                end
            end
            State_Compare: then = State_Decide;
            State_Decide: begin
                then = State_Key;
                if (found_valid) begin
                    then = State_Idle;
                end
            end
            State_Key: begin
                if (delivery_valid) begin
                    then = State_Type;
                end
            end
            State_Type: begin
                if (delivery_valid) begin
                    then = State_Line;
                end
            end
            State_Line: begin
                if (delivery_valid) begin
                    then = State_Length;
                end
            end
            State_Length: begin
                if (delivery_valid) begin
                    if (same_pair) begin
                        then = State_Body;
                    end else if (last_probe) begin
                        then = State_Idle;
                    end else begin
                        then = State_Key;
                    end
                end
            end
            State_Body: begin
                if (too_long) begin
                    then = State_Idle;
                end else if (delivery_valid || empty) begin
                    if (fill_last) begin
                        then = State_Seal;
                    end
                end
            end
            default: then = State_Idle;
        endcase
        if (delivery_error || abandon || reset) begin
            then = State_Idle;
        end
    end

    always @(*) begin
        index = next_index;
        if (state == State_Idle) begin
            index = term_0[19:0];
        end
    end

    initial begin
        state = 4'd0;
        next_index = 20'd0;
        probe = 4'd0;
        same_pair = 1'd0;
        last_probe = 1'd0;
        line = 32'd0;
        slot = 5'd0;
        empty = 1'd0;
        too_long = 1'd0;
        compares = 1'd0;
        decides = 1'd0;
        evicts = 1'd0;
        seals = 1'd0;
    end

    always @(posedge clock) begin
        empty <= 1'd0;
        too_long <= 1'd0;
        case (state)
            State_Idle: begin
                next_index <= index;
                probe <= 4'd0;
                slot <= 5'd0;
            end
            State_Key: begin
                same_pair <= word == (sought_pc | 32'd1);
                last_probe <= (word == 32'd0) || (probe == FINAL_PROBE);
                if (delivery_valid) begin
                    next_index <= next_index + 20'd1;
                    probe <= probe + 4'd1;
                end
            end
            State_Type: begin
                if (delivery_valid) begin
                    same_pair <= same_pair && (word == sought_ty);
                end
            end
            State_Line: line <= word & 32'hfffffffc;
            State_Length: begin
                if (delivery_valid) begin
                    if (same_pair) begin
                        empty <= word == 32'd0;
                        too_long <= (|word[31:6]) || (word[5:0] > LONGEST_LINE);
                    end
                end
            end
            State_Body: begin
                if (too_long) begin
                end else if (delivery_valid || empty) begin
                    slot <= slot + 5'd1;
                end
                empty <= empty;
            end
            default: ;
        endcase
        state <= then;
        compares <= then == State_Compare;
        decides <= then == State_Decide;
        seals <= then == State_Seal;
        evicts <= verdict_missed && !reset;
    end
endmodule

module picmode_lines_cache (
    input wire clock,
    input wire read_line,
    input wire [12:0] line_position,
    output reg [31:0] line_word_word,
    output reg line_word_last,
    output reg line_word_kind_jal,
    output reg line_word_kind_returns,
    output reg line_word_kind_reads_rs1,
    output reg line_word_kind_reads_rs2,
    output reg line_word_kind_needs_rs1,
    output reg line_word_kind_needs_rs2,
    output reg line_word_kind_float,
    output reg line_word_kind_float_store,
    output reg line_word_kind_has_halves,
    output wire [12:0] next_position,
    input wire [31:0] guessed_pc,
    input wire guessed_empty,
    output reg check_same_site,
    output wire [31:0] check_ty,
    input wire [31:0] sought_pc,
    input wire [31:0] sought_ty,
    output reg found_valid,
    output reg found_empty,
    output reg [12:0] found_entry,
    input wire fill_looks,
    input wire fill_compares,
    input wire fill_decides,
    input wire fill_evicts,
    input wire fill_writes,
    input wire [4:0] fill_slot,
    input wire [31:0] fill_word,
    input wire fill_last,
    input wire fill_seals,
    input wire fill_empty,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data
);
    localparam [3:0] SET_BITS = 4'd9;
    localparam [1:0] WAY_BITS = 2'd1;
    localparam [1:0] WAY_MASK = 2'd1;
    localparam [12:0] SET_MASK = 13'h1ff;
    localparam PREDICTS = 1'd1;
    wire [12:0] hash;
    reg [12:0] read_set;
    wire reads;
    reg [1:0] hit_way;
    reg [1:0] victim;
    reg [1:0] way;
    reg [31:0] wanted_pc;
    wire [31:0] wanted_ty;
    wire entry_valid;
    wire entry_empty;
    wire [31:0] entry_pair_pc;
    wire [31:0] entry_pair_ty;
    wire [4:0] entry_slot;
    wire [31:0] entry_content_word;
    wire entry_content_last;
    wire entry_content_kind_jal;
    wire entry_content_kind_returns;
    wire entry_content_kind_reads_rs1;
    wire entry_content_kind_reads_rs2;
    wire entry_content_kind_needs_rs1;
    wire entry_content_kind_needs_rs2;
    wire entry_content_kind_float;
    wire entry_content_kind_float_store;
    wire entry_content_kind_has_halves;
    wire [31:0] folded_pc;
    wire [31:0] folded_type;
    wire [31:0] ways_0_content_word;
    wire ways_0_content_last;
    wire ways_0_content_kind_jal;
    wire ways_0_content_kind_returns;
    wire ways_0_content_kind_reads_rs1;
    wire ways_0_content_kind_reads_rs2;
    wire ways_0_content_kind_needs_rs1;
    wire ways_0_content_kind_needs_rs2;
    wire ways_0_content_kind_float;
    wire ways_0_content_kind_float_store;
    wire ways_0_content_kind_has_halves;
    wire [31:0] ways_0_ty;
    wire ways_0_vacant;
    wire ways_0_empty;
    wire ways_0_same_pc;
    wire ways_0_same_type;
    wire [12:0] ways_0_slot;
    reg [31:0] ways_0_write_set;
    wire [31:0] ways_1_content_word;
    wire ways_1_content_last;
    wire ways_1_content_kind_jal;
    wire ways_1_content_kind_returns;
    wire ways_1_content_kind_reads_rs1;
    wire ways_1_content_kind_reads_rs2;
    wire ways_1_content_kind_needs_rs1;
    wire ways_1_content_kind_needs_rs2;
    wire ways_1_content_kind_float;
    wire ways_1_content_kind_float_store;
    wire ways_1_content_kind_has_halves;
    wire [31:0] ways_1_ty;
    wire ways_1_vacant;
    wire ways_1_empty;
    wire ways_1_same_pc;
    wire ways_1_same_type;
    wire [12:0] ways_1_slot;
    reg [31:0] ways_1_write_set;
    reg write_looks;
    reg write_compares;
    reg write_decides;
    reg write_evicts;
    reg write_writes;
    reg [4:0] write_slot;
    reg [31:0] write_word;
    reg write_last;
    reg write_seals;
    reg write_empty;
    wire predecode_kind_jal;
    wire predecode_kind_returns;
    wire predecode_kind_reads_rs1;
    wire predecode_kind_reads_rs2;
    wire predecode_kind_needs_rs1;
    wire predecode_kind_needs_rs2;
    wire predecode_kind_float;
    wire predecode_kind_float_store;
    wire predecode_kind_has_halves;
    wire predecode_skips;
    reg [12:0] shown_set;
    reg [1:0] shown_way;
    reg [1:0] checked_way;
    reg [31:0] checked_type;
    reg checked_empty;
    reg [12:0] home;
    reg [1:0] chosen;
    reg [12:0] cursor;
    reg [1:0] next_victim;
    wire [31:0] term_0 = (folded_pc << 32'd3) ^ ((folded_pc << 32'd3) >> SET_BITS) ^ ((folded_type << SET_BITS) >> 32'd4) ^ (folded_type >> 32'd4);

    picmode_lines_cache_ways ways_0 (
        .clock(clock),
        .read_enable(reads),
        .read_set({19'd0, read_set}),
        .content_word(ways_0_content_word),
        .content_last(ways_0_content_last),
        .content_kind_jal(ways_0_content_kind_jal),
        .content_kind_returns(ways_0_content_kind_returns),
        .content_kind_reads_rs1(ways_0_content_kind_reads_rs1),
        .content_kind_reads_rs2(ways_0_content_kind_reads_rs2),
        .content_kind_needs_rs1(ways_0_content_kind_needs_rs1),
        .content_kind_needs_rs2(ways_0_content_kind_needs_rs2),
        .content_kind_float(ways_0_content_kind_float),
        .content_kind_float_store(ways_0_content_kind_float_store),
        .content_kind_has_halves(ways_0_content_kind_has_halves),
        .ty(ways_0_ty),
        .wanted_pc(wanted_pc),
        .wanted_ty(wanted_ty),
        .vacant(ways_0_vacant),
        .empty(ways_0_empty),
        .same_pc(ways_0_same_pc),
        .same_type(ways_0_same_type),
        .slot(ways_0_slot),
        .write_tag(clear_guesses || ((write_evicts || write_writes || write_seals) && (chosen == 2'd0))),
        .write_slot(clear_guesses || (write_writes && (chosen == 2'd0))),
        .write_set(ways_0_write_set),
        .entry_valid(entry_valid),
        .entry_empty(entry_empty),
        .entry_pair_pc(entry_pair_pc),
        .entry_pair_ty(entry_pair_ty),
        .entry_slot(entry_slot),
        .entry_content_word(entry_content_word),
        .entry_content_last(entry_content_last),
        .entry_content_kind_jal(entry_content_kind_jal),
        .entry_content_kind_returns(entry_content_kind_returns),
        .entry_content_kind_reads_rs1(entry_content_kind_reads_rs1),
        .entry_content_kind_reads_rs2(entry_content_kind_reads_rs2),
        .entry_content_kind_needs_rs1(entry_content_kind_needs_rs1),
        .entry_content_kind_needs_rs2(entry_content_kind_needs_rs2),
        .entry_content_kind_float(entry_content_kind_float),
        .entry_content_kind_float_store(entry_content_kind_float_store),
        .entry_content_kind_has_halves(entry_content_kind_has_halves)
    );

    picmode_lines_cache_ways ways_1 (
        .clock(clock),
        .read_enable(reads),
        .read_set({19'd0, read_set}),
        .content_word(ways_1_content_word),
        .content_last(ways_1_content_last),
        .content_kind_jal(ways_1_content_kind_jal),
        .content_kind_returns(ways_1_content_kind_returns),
        .content_kind_reads_rs1(ways_1_content_kind_reads_rs1),
        .content_kind_reads_rs2(ways_1_content_kind_reads_rs2),
        .content_kind_needs_rs1(ways_1_content_kind_needs_rs1),
        .content_kind_needs_rs2(ways_1_content_kind_needs_rs2),
        .content_kind_float(ways_1_content_kind_float),
        .content_kind_float_store(ways_1_content_kind_float_store),
        .content_kind_has_halves(ways_1_content_kind_has_halves),
        .ty(ways_1_ty),
        .wanted_pc(wanted_pc),
        .wanted_ty(wanted_ty),
        .vacant(ways_1_vacant),
        .empty(ways_1_empty),
        .same_pc(ways_1_same_pc),
        .same_type(ways_1_same_type),
        .slot(ways_1_slot),
        .write_tag(clear_guesses || ((write_evicts || write_writes || write_seals) && (chosen == 2'd1))),
        .write_slot(clear_guesses || (write_writes && (chosen == 2'd1))),
        .write_set(ways_1_write_set),
        .entry_valid(entry_valid),
        .entry_empty(entry_empty),
        .entry_pair_pc(entry_pair_pc),
        .entry_pair_ty(entry_pair_ty),
        .entry_slot(entry_slot),
        .entry_content_word(entry_content_word),
        .entry_content_last(entry_content_last),
        .entry_content_kind_jal(entry_content_kind_jal),
        .entry_content_kind_returns(entry_content_kind_returns),
        .entry_content_kind_reads_rs1(entry_content_kind_reads_rs1),
        .entry_content_kind_reads_rs2(entry_content_kind_reads_rs2),
        .entry_content_kind_needs_rs1(entry_content_kind_needs_rs1),
        .entry_content_kind_needs_rs2(entry_content_kind_needs_rs2),
        .entry_content_kind_float(entry_content_kind_float),
        .entry_content_kind_float_store(entry_content_kind_float_store),
        .entry_content_kind_has_halves(entry_content_kind_has_halves)
    );

    picmode_fetch_predecode predecode (
        .word(write_word),
        .kind_jal(predecode_kind_jal),
        .kind_returns(predecode_kind_returns),
        .kind_reads_rs1(predecode_kind_reads_rs1),
        .kind_reads_rs2(predecode_kind_reads_rs2),
        .kind_needs_rs1(predecode_kind_needs_rs1),
        .kind_needs_rs2(predecode_kind_needs_rs2),
        .kind_float(predecode_kind_float),
        .kind_float_store(predecode_kind_float_store),
        .kind_has_halves(predecode_kind_has_halves),
        .skips(predecode_skips)
    );

    assign next_position = ((shown_set + 13'd1) << WAY_BITS) | {11'd0, way};
    assign check_ty = checked_type;
    assign hash = term_0[12:0] & SET_MASK;
    assign reads = fill_looks || (read_line && !fill_compares);
    assign wanted_ty = sought_ty;
    assign entry_valid = write_seals;
    assign entry_empty = write_empty;
    assign entry_pair_pc = sought_pc;
    assign entry_pair_ty = sought_ty;
    assign entry_slot = write_slot;
    assign entry_content_word = write_word;
    assign entry_content_last = write_last;
    assign entry_content_kind_jal = predecode_kind_jal;
    assign entry_content_kind_returns = predecode_kind_returns;
    assign entry_content_kind_reads_rs1 = predecode_kind_reads_rs1;
    assign entry_content_kind_reads_rs2 = predecode_kind_reads_rs2;
    assign entry_content_kind_needs_rs1 = predecode_kind_needs_rs1;
    assign entry_content_kind_needs_rs2 = predecode_kind_needs_rs2;
    assign entry_content_kind_float = predecode_kind_float;
    assign entry_content_kind_float_store = predecode_kind_float_store;
    assign entry_content_kind_has_halves = predecode_kind_has_halves;
    assign folded_pc = ((sought_pc ^ (sought_pc >> SET_BITS)) >> 32'd2) & {19'd0, SET_MASK};
    assign folded_type = (sought_ty ^ (sought_ty >> SET_BITS)) & {19'd0, SET_MASK};

    always @(*) begin
        line_word_word = ways_0_content_word;
        if (way == 2'd0) begin
            line_word_word = ways_0_content_word;
        end
        if (way == 2'd1) begin
            line_word_word = ways_1_content_word;
        end
    end

    always @(*) begin
        line_word_last = ways_0_content_last;
        if (way == 2'd0) begin
            line_word_last = ways_0_content_last;
        end
        if (way == 2'd1) begin
            line_word_last = ways_1_content_last;
        end
    end

    always @(*) begin
        line_word_kind_jal = ways_0_content_kind_jal;
        if (way == 2'd0) begin
            line_word_kind_jal = ways_0_content_kind_jal;
        end
        if (way == 2'd1) begin
            line_word_kind_jal = ways_1_content_kind_jal;
        end
    end

    always @(*) begin
        line_word_kind_returns = ways_0_content_kind_returns;
        if (way == 2'd0) begin
            line_word_kind_returns = ways_0_content_kind_returns;
        end
        if (way == 2'd1) begin
            line_word_kind_returns = ways_1_content_kind_returns;
        end
    end

    always @(*) begin
        line_word_kind_reads_rs1 = ways_0_content_kind_reads_rs1;
        if (way == 2'd0) begin
            line_word_kind_reads_rs1 = ways_0_content_kind_reads_rs1;
        end
        if (way == 2'd1) begin
            line_word_kind_reads_rs1 = ways_1_content_kind_reads_rs1;
        end
    end

    always @(*) begin
        line_word_kind_reads_rs2 = ways_0_content_kind_reads_rs2;
        if (way == 2'd0) begin
            line_word_kind_reads_rs2 = ways_0_content_kind_reads_rs2;
        end
        if (way == 2'd1) begin
            line_word_kind_reads_rs2 = ways_1_content_kind_reads_rs2;
        end
    end

    always @(*) begin
        line_word_kind_needs_rs1 = ways_0_content_kind_needs_rs1;
        if (way == 2'd0) begin
            line_word_kind_needs_rs1 = ways_0_content_kind_needs_rs1;
        end
        if (way == 2'd1) begin
            line_word_kind_needs_rs1 = ways_1_content_kind_needs_rs1;
        end
    end

    always @(*) begin
        line_word_kind_needs_rs2 = ways_0_content_kind_needs_rs2;
        if (way == 2'd0) begin
            line_word_kind_needs_rs2 = ways_0_content_kind_needs_rs2;
        end
        if (way == 2'd1) begin
            line_word_kind_needs_rs2 = ways_1_content_kind_needs_rs2;
        end
    end

    always @(*) begin
        line_word_kind_float = ways_0_content_kind_float;
        if (way == 2'd0) begin
            line_word_kind_float = ways_0_content_kind_float;
        end
        if (way == 2'd1) begin
            line_word_kind_float = ways_1_content_kind_float;
        end
    end

    always @(*) begin
        line_word_kind_float_store = ways_0_content_kind_float_store;
        if (way == 2'd0) begin
            line_word_kind_float_store = ways_0_content_kind_float_store;
        end
        if (way == 2'd1) begin
            line_word_kind_float_store = ways_1_content_kind_float_store;
        end
    end

    always @(*) begin
        line_word_kind_has_halves = ways_0_content_kind_has_halves;
        if (way == 2'd0) begin
            line_word_kind_has_halves = ways_0_content_kind_has_halves;
        end
        if (way == 2'd1) begin
            line_word_kind_has_halves = ways_1_content_kind_has_halves;
        end
    end

    always @(*) begin
        check_same_site = 1'd0;
        if (checked_way == 2'd0) begin
            check_same_site = ways_0_same_pc && (ways_0_empty == checked_empty);
        end
        if (checked_way == 2'd1) begin
            check_same_site = ways_1_same_pc && (ways_1_empty == checked_empty);
        end
    end

    always @(*) begin
        found_valid = 1'd0;
        if (ways_0_same_pc && ways_0_same_type) begin
            found_valid = 1'd1;
        end
        if (ways_1_same_pc && ways_1_same_type) begin
            found_valid = 1'd1;
        end
    end

    always @(*) begin
        found_empty = 1'd0;
        if (ways_0_same_pc && ways_0_same_type) begin
            found_empty = ways_0_empty;
        end
        if (ways_1_same_pc && ways_1_same_type) begin
            found_empty = ways_1_empty;
        end
    end

    always @(*) begin
        found_entry = (home << WAY_BITS) | {11'd0, chosen};
        if (fill_decides) begin
            found_entry = (home << WAY_BITS) | {11'd0, hit_way};
        end
    end

    always @(*) begin
        read_set = (line_position >> WAY_BITS) & SET_MASK;
        if (fill_looks) begin
            read_set = hash;
        end
    end

    always @(*) begin
        hit_way = 2'd0;
        if (ways_0_same_pc && ways_0_same_type) begin
            hit_way = 2'd0;
        end
        if (ways_1_same_pc && ways_1_same_type) begin
            hit_way = 2'd1;
        end
    end

    always @(*) begin
        victim = next_victim & WAY_MASK;
        if (ways_0_vacant) begin
            victim = 2'd0;
        end
        if (ways_1_vacant) begin
            victim = 2'd1;
        end
    end

    always @(*) begin
        way = shown_way;
        if (fill_decides) begin
            way = hit_way;
        end
    end

    always @(*) begin
        wanted_pc = sought_pc;
        if (!fill_compares && PREDICTS) begin
            wanted_pc = guessed_pc;
        end
    end

    always @(*) begin
        ways_0_write_set = {19'd0, cursor};
        if (clear_guesses) begin
            ways_0_write_set = {18'd0, clear_row};
        end
    end

    always @(*) begin
        ways_1_write_set = {19'd0, cursor};
        if (clear_guesses) begin
            ways_1_write_set = {18'd0, clear_row};
        end
    end

    initial begin
        write_looks = 1'd0;
        write_compares = 1'd0;
        write_decides = 1'd0;
        write_evicts = 1'd0;
        write_writes = 1'd0;
        write_slot = 5'd0;
        write_word = 32'd0;
        write_last = 1'd0;
        write_seals = 1'd0;
        write_empty = 1'd0;
        shown_set = 13'd0;
        shown_way = 2'd0;
        checked_way = 2'd0;
        checked_type = 32'd0;
        checked_empty = 1'd0;
        home = 13'd0;
        chosen = 2'd0;
        cursor = 13'd0;
        next_victim = 2'd0;
    end

    always @(posedge clock) begin
        write_looks <= fill_looks;
        write_compares <= fill_compares;
        write_decides <= fill_decides;
        write_evicts <= fill_evicts;
        write_writes <= fill_writes;
        write_slot <= fill_slot;
        write_word <= fill_word;
        write_last <= fill_last;
        write_seals <= fill_seals;
        write_empty <= fill_empty;
        home <= hash;
        if (fill_decides) begin
            chosen <= victim;
        end
        if (reads) begin
            shown_set <= read_set;
            shown_way <= line_position[1:0] & WAY_MASK;
        end
        checked_way <= shown_way;
        checked_empty <= guessed_empty;
        checked_type <= ways_0_ty;
        if (shown_way == 2'd0) begin
            checked_type <= ways_0_ty;
        end
        if (fill_decides && (victim == 2'd0)) begin
            cursor <= home - ways_0_slot;
        end
        if (shown_way == 2'd1) begin
            checked_type <= ways_1_ty;
        end
        if (fill_decides && (victim == 2'd1)) begin
            cursor <= home - ways_1_slot;
        end
        if (write_evicts || (write_writes && write_last)) begin
            cursor <= home;
        end else if (write_writes) begin
            cursor <= cursor + 13'd1;
        end
        if (write_seals) begin
            next_victim <= (next_victim + 2'd1) & WAY_MASK;
        end
    end
endmodule

module picmode_lines_cache_ways (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_set,
    output wire [31:0] content_word,
    output wire content_last,
    output wire content_kind_jal,
    output wire content_kind_returns,
    output wire content_kind_reads_rs1,
    output wire content_kind_reads_rs2,
    output wire content_kind_needs_rs1,
    output wire content_kind_needs_rs2,
    output wire content_kind_float,
    output wire content_kind_float_store,
    output wire content_kind_has_halves,
    output wire [31:0] ty,
    input wire [31:0] wanted_pc,
    input wire [31:0] wanted_ty,
    output wire vacant,
    output wire empty,
    output wire same_pc,
    output wire same_type,
    output wire [12:0] slot,
    input wire write_tag,
    input wire write_slot,
    input wire [31:0] write_set,
    input wire entry_valid,
    input wire entry_empty,
    input wire [31:0] entry_pair_pc,
    input wire [31:0] entry_pair_ty,
    input wire [4:0] entry_slot,
    input wire [31:0] entry_content_word,
    input wire entry_content_last,
    input wire entry_content_kind_jal,
    input wire entry_content_kind_returns,
    input wire entry_content_kind_reads_rs1,
    input wire entry_content_kind_reads_rs2,
    input wire entry_content_kind_needs_rs1,
    input wire entry_content_kind_needs_rs2,
    input wire entry_content_kind_float,
    input wire entry_content_kind_float_store,
    input wire entry_content_kind_has_halves
);
    localparam NO_KIND_FLOAT = 1'd0;
    localparam NO_KIND_FLOAT_STORE = 1'd0;
    localparam NO_KIND_HAS_HALVES = 1'd0;
    localparam [31:0] PC_MASK = 32'h7fffff;
    wire kind_jal;
    wire kind_returns;
    wire kind_reads_rs1;
    wire kind_reads_rs2;
    wire kind_needs_rs1;
    wire kind_needs_rs2;
    wire kind_float;
    wire kind_float_store;
    wire kind_has_halves;
    wire [33:0] tags_read_data;
    wire [35:0] words_read_data;
    wire [35:0] sites_read_data;
    wire pc_test_yes;
    wire type_test_yes;
    reg result_valid;
    reg result_empty;
    reg result_same_pc;
    reg result_same_type;
    reg [4:0] result_slot;

    picmode_lines_cache_ways_tags tags (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_set),
        .read_data(tags_read_data),
        .write_lanes(write_tag),
        .write_address(write_set),
        .write_data(({33'd0, entry_empty} << 32'd33) | ({33'd0, entry_valid} << 32'd32) | {2'd0, entry_pair_ty})
    );

    picmode_lines_cache_ways_words words (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_set),
        .read_data(words_read_data),
        .write_lanes(write_slot),
        .write_address(write_set),
        .write_data(({35'd0, kind_reads_rs1} << 32'd35) | ({35'd0, kind_reads_rs2} << 32'd34) | ({35'd0, kind_needs_rs1} << 32'd33) | ({35'd0, kind_needs_rs2} << 32'd32) | {4'd0, entry_content_word})
    );

    picmode_lines_cache_ways_words sites (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_set),
        .read_data(sites_read_data),
        .write_lanes(write_slot),
        .write_address(write_set),
        .write_data(({35'd0, entry_content_last} << 32'd35) | ({35'd0, kind_jal} << 32'd34) | ({35'd0, kind_returns} << 32'd33) | ({31'd0, entry_slot} << 32'd28) | {4'd0, (entry_pair_pc >> 32'd2) & PC_MASK})
    );

    picmode_lines_cache_ways_pc_test pc_test (
        .a(({31'd0, tags_read_data[32]} << 32'd31) | {4'd0, sites_read_data[27:0]}),
        .b((wanted_pc >> 32'd2) | 32'h80000000),
        .yes(pc_test_yes)
    );

    picmode_memory_confirm_loaded type_test (
        .a(ty),
        .b(wanted_ty),
        .yes(type_test_yes)
    );

    assign content_word = words_read_data[31:0];
    assign content_last = sites_read_data[35];
    assign content_kind_jal = sites_read_data[34];
    assign content_kind_returns = sites_read_data[33];
    assign content_kind_reads_rs1 = words_read_data[35];
    assign content_kind_reads_rs2 = words_read_data[34];
    assign content_kind_needs_rs1 = words_read_data[33];
    assign content_kind_needs_rs2 = words_read_data[32];
    assign content_kind_float = NO_KIND_FLOAT;
    assign content_kind_float_store = NO_KIND_FLOAT_STORE;
    assign content_kind_has_halves = NO_KIND_HAS_HALVES;
    assign ty = tags_read_data[31:0];
    assign vacant = !result_valid && (result_slot == 5'd0);
    assign empty = result_empty;
    assign same_pc = result_same_pc;
    assign same_type = result_same_type;
    assign slot = {8'd0, result_slot};
    assign kind_jal = entry_content_kind_jal;
    assign kind_returns = entry_content_kind_returns;
    assign kind_reads_rs1 = entry_content_kind_reads_rs1;
    assign kind_reads_rs2 = entry_content_kind_reads_rs2;
    assign kind_needs_rs1 = entry_content_kind_needs_rs1;
    assign kind_needs_rs2 = entry_content_kind_needs_rs2;
    assign kind_float = entry_content_kind_float;
    assign kind_float_store = entry_content_kind_float_store;
    assign kind_has_halves = entry_content_kind_has_halves;

    initial begin
        result_valid = 1'd0;
        result_empty = 1'd0;
        result_same_pc = 1'd0;
        result_same_type = 1'd0;
        result_slot = 5'd0;
    end

    always @(posedge clock) begin
        result_valid <= tags_read_data[32];
        result_empty <= tags_read_data[33];
        result_same_pc <= pc_test_yes;
        result_same_type <= type_test_yes;
        result_slot <= sites_read_data[32:28];
    end
endmodule

(* keep_hierarchy *)
module picmode_lines_cache_ways_pc_test (
    input wire [31:0] a,
    input wire [31:0] b,
    output wire yes
);
    localparam [31:0] MASK = 32'h807fffff;
    assign yes = (a & MASK) == (b & MASK);
endmodule

module picmode_lines_cache_ways_words (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [35:0] read_data,
    input wire write_lanes,
    input wire [31:0] write_address,
    input wire [35:0] write_data
);
    (* no_rw_check *) reg [35:0] words [0:511];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 512; i = i + 1) words[i] = 0;
    `endif
    reg [35:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes) words[write_address[8:0]] <= write_data;
        if (read_enable) word <= words[read_address[8:0]];
    end
endmodule

module picmode_lines_cache_ways_tags (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [33:0] read_data,
    input wire write_lanes,
    input wire [31:0] write_address,
    input wire [33:0] write_data
);
    (* no_rw_check *) reg [33:0] words [0:511];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 512; i = i + 1) words[i] = 0;
    `endif
    reg [33:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes) words[write_address[8:0]] <= write_data;
        if (read_enable) word <= words[read_address[8:0]];
    end
endmodule

module picmode_sequencer (
    input wire clock,
    input wire reset,
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire retiring_valid,
    input wire retiring_sent,
    input wire retiring_line_follows,
    input wire retiring_guessed_line,
    input wire [31:0] retiring_ty,
    output wire busy,
    output wire holds_fetch,
    output reg orders_refill,
    output reg orders_access,
    output reg orders_search,
    output reg orders_abandon,
    output reg orders_calculate,
    output reg orders_write_csr,
    output reg orders_mret,
    output reg orders_finish,
    output wire may_search,
    output wire accessing,
    output reg trap_valid,
    output wire trap_interrupt,
    output wire [4:0] trap_cause,
    output reg [31:0] trap_value,
    output wire [13:0] clear_row,
    output reg clear_instructions,
    output reg clear_guesses,
    output reg clear_evict_data,
    output reg clear_drop_data,
    output wire [31:0] replacement,
    output wire restart_valid,
    output wire [31:0] restart_pc,
    output wire restart_in_line,
    output reg [31:0] resume,
    output wire attention,
    input wire [31:0] status_mtvec,
    input wire [31:0] status_mepc,
    input wire status_interrupt,
    input wire status_external,
    input wire [31:0] status_value,
    input wire status_legal,
    input wire bus_reply_valid,
    input wire bus_reply_last,
    input wire bus_reply_error,
    input wire [31:0] bus_reply_address,
    input wire [31:0] bus_reply_data,
    input wire delivery_valid,
    input wire delivery_last,
    input wire [31:0] delivery_word,
    input wire delivery_error,
    input wire [31:0] delivery_address,
    input wire [31:0] arriving,
    input wire bus_free,
    input wire verdict_line_valid,
    input wire verdict_line_empty,
    input wire [12:0] verdict_line_entry,
    input wire verdict_cached,
    input wire verdict_absent,
    input wire verdict_too_long,
    input wire verdict_missed,
    input wire answer_done,
    input wire [31:0] answer_value,
    input wire evicted,
    input wire halt,
    input wire debug_evict,
    input wire debug_jump,
    input wire [31:0] debug_address,
    output wire halted,
    output wire debug_ready
);
    localparam [4:0] Task_None = 5'd0;
    localparam [4:0] Task_Attend = 5'd1;
    localparam [4:0] Task_Refill = 5'd2;
    localparam [4:0] Task_Raise = 5'd3;
    localparam [4:0] Task_Csr = 5'd4;
    localparam [4:0] Task_Calculate = 5'd5;
    localparam [4:0] Task_Fence = 5'd6;
    localparam [4:0] Task_Return = 5'd7;
    localparam [4:0] Task_Halted = 5'd8;
    localparam [4:0] Task_Refilling = 5'd9;
    localparam [4:0] Task_Trap = 5'd10;
    localparam [4:0] Task_Accessing = 5'd11;
    localparam [4:0] Task_Dispatching = 5'd12;
    localparam [4:0] Task_ReadCsr = 5'd13;
    localparam [4:0] Task_WriteCsr = 5'd14;
    localparam [4:0] Task_Returning = 5'd15;
    localparam [4:0] Task_Calculating = 5'd16;
    localparam [4:0] Task_Sweep = 5'd17;
    localparam [4:0] Task_Sweeping = 5'd18;
    localparam [4:0] Task_Finish = 5'd19;
    localparam NO_ORDERS_REFILL = 1'd0;
    localparam NO_ORDERS_ACCESS = 1'd0;
    localparam NO_ORDERS_SEARCH = 1'd0;
    localparam NO_ORDERS_ABANDON = 1'd0;
    localparam NO_ORDERS_CALCULATE = 1'd0;
    localparam NO_ORDERS_WRITE_CSR = 1'd0;
    localparam NO_ORDERS_MRET = 1'd0;
    localparam NO_ORDERS_FINISH = 1'd0;
    localparam [4:0] CAUSES_FETCH_MISALIGNED = 5'd0;
    localparam [4:0] CAUSES_FETCH_FAULT = 5'd1;
    localparam [4:0] CAUSES_ILLEGAL = 5'd2;
    localparam [4:0] CAUSES_LOAD_MISALIGNED = 5'd4;
    localparam [4:0] CAUSES_LOAD_FAULT = 5'd5;
    localparam [4:0] CAUSES_STORE_MISALIGNED = 5'd6;
    localparam [4:0] CAUSES_STORE_FAULT = 5'd7;
    localparam [4:0] CAUSES_PIC_MISS = 5'd24;
    localparam [4:0] CAUSES_LINE_TOO_LONG = 5'd25;
    localparam [4:0] CAUSES_FAILED_IN_LINE = 5'd26;
    localparam [4:0] CAUSES_TIMER = 5'd7;
    localparam [4:0] CAUSES_EXTERNAL = 5'd11;
    localparam [31:0] RAM_BASE = 32'h80000000;
    localparam [31:0] RAM_MASK = 32'hfe000000;
    localparam [13:0] LAST_ROW = 14'h3ff;
    localparam [13:0] BEYOND_DATA = 14'h3e00;
    localparam HAS_DATA_CACHE = 1'd1;
    localparam CAN_PASS = 1'd1;
    reg [31:0] onward;
    reg [31:0] skipped;
    reg [31:0] unless_loaded;
    reg [4:0] now;
    reg [4:0] then;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire evicts;
    reg [4:0] state;
    reg active;
    reg [4:0] cause;
    reg interrupting;
    reg halting;
    reg next_fetch_valid;
    reg [31:0] next_fetch_pc;
    reg into_line;
    reg [13:0] row;
    reg for_host;
    reg after_reset;
    reg has_type;
    reg searched;
    reg passes;
    wire [31:0] loaded_value;
    wire [31:0] value_chosen;

    picmode_memory_loaded loaded (
        .word(arriving),
        .lanes(outcome_lanes),
        .keeps_sign(!outcome_step_word[14]),
        .otherwise(32'd0),
        .value(loaded_value)
    );

    picmode_fetch_jump value (
        .when(accessing && !outcome_control_check_steps),
        .then(loaded_value),
        .otherwise(unless_loaded),
        .chosen(value_chosen)
    );

    assign busy = active || accessed_has_task || accessed_data_missed || accessed_line_unconfirmed;
    assign holds_fetch = busy && !(verdict_cached && !verdict_line_empty);
    assign may_search = accessed_line_unconfirmed || has_type;
    assign accessing = state == Task_Accessing;
    assign trap_interrupt = interrupting;
    assign trap_cause = cause;
    assign clear_row = row;
    assign replacement = value_chosen;
    assign restart_valid = next_fetch_valid;
    assign restart_pc = next_fetch_pc;
    assign restart_in_line = into_line;
    assign attention = halting || status_interrupt;
    assign halted = for_host;
    assign debug_ready = state == Task_Halted;
    assign outcome_step_pc = accessed_outcome_step_pc;
    assign outcome_step_word = accessed_outcome_step_word;
    assign outcome_step_in_line = accessed_outcome_step_in_line;
    assign outcome_step_last = accessed_outcome_step_last;
    assign outcome_step_guess_branch_taken = accessed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = accessed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = accessed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = accessed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = accessed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = accessed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = accessed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = accessed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = accessed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = accessed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = accessed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = accessed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = accessed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = accessed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = accessed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = accessed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = accessed_outcome_control_reads_rs2;
    assign outcome_control_writes = accessed_outcome_control_writes;
    assign outcome_control_late = accessed_outcome_control_late;
    assign outcome_control_deferred = accessed_outcome_control_deferred;
    assign outcome_control_alu_subtract = accessed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = accessed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = accessed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = accessed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = accessed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = accessed_outcome_control_load;
    assign outcome_control_store = accessed_outcome_control_store;
    assign outcome_control_byte = accessed_outcome_control_byte;
    assign outcome_control_half = accessed_outcome_control_half;
    assign outcome_control_multiply = accessed_outcome_control_multiply;
    assign outcome_control_branch = accessed_outcome_control_branch;
    assign outcome_control_jump = accessed_outcome_control_jump;
    assign outcome_control_indirect = accessed_outcome_control_indirect;
    assign outcome_control_call = accessed_outcome_control_call;
    assign outcome_control_returns = accessed_outcome_control_returns;
    assign outcome_control_skip = accessed_outcome_control_skip;
    assign outcome_control_may_send = accessed_outcome_control_may_send;
    assign outcome_control_send = accessed_outcome_control_send;
    assign outcome_control_tagged = accessed_outcome_control_tagged;
    assign outcome_control_check_expects = accessed_outcome_control_check_expects;
    assign outcome_control_check_index = accessed_outcome_control_check_index;
    assign outcome_control_check_barrier = accessed_outcome_control_check_barrier;
    assign outcome_control_check_enters = accessed_outcome_control_check_enters;
    assign outcome_control_check_leaves = accessed_outcome_control_check_leaves;
    assign outcome_control_check_steps = accessed_outcome_control_check_steps;
    assign outcome_control_float = accessed_outcome_control_float;
    assign outcome_control_writes_float = accessed_outcome_control_writes_float;
    assign outcome_control_float_store = accessed_outcome_control_float_store;
    assign outcome_control_first_half = accessed_outcome_control_first_half;
    assign outcome_control_second_half = accessed_outcome_control_second_half;
    assign outcome_annulled = accessed_outcome_annulled;
    assign outcome_result = accessed_outcome_result;
    assign outcome_address = accessed_outcome_address;
    assign outcome_lanes = accessed_outcome_lanes;
    assign outcome_rs1 = accessed_outcome_rs1;
    assign outcome_rs2 = accessed_outcome_rs2;
    assign outcome_next_pc = accessed_outcome_next_pc;
    assign outcome_taken = accessed_outcome_taken;
    assign outcome_mispredicted = accessed_outcome_mispredicted;
    assign outcome_failed = accessed_outcome_failed;
    assign outcome_expected = accessed_outcome_expected;
    assign evicts = HAS_DATA_CACHE && !after_reset && (for_host || ((row & BEYOND_DATA) == 14'd0));

    always @(*) begin
        orders_refill = NO_ORDERS_REFILL;
        case (now)
            Task_Refill: begin
                if ((outcome_step_pc & RAM_MASK) == RAM_BASE) begin
                    orders_refill = 1'd1;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        orders_access = NO_ORDERS_ACCESS;
        if (!accessed_has_task && accessed_data_missed) begin
            orders_access = 1'd1;
        end
    end

    always @(*) begin
        orders_search = NO_ORDERS_SEARCH;
        if (!accessed_has_task && accessed_data_missed) begin
        end else if ((!accessed_has_task && accessed_line_unconfirmed) || has_type) begin
            orders_search = 1'd1;
        end
    end

    always @(*) begin
        orders_abandon = NO_ORDERS_ABANDON;
        case (state)
            Task_Dispatching: begin
                if (passes) begin
                    orders_abandon = 1'd1;
                end else if (CAN_PASS && searched && outcome_step_in_line) begin
                    orders_abandon = 1'd1;
                end
            end
            default: ;
        endcase
    end

    always @(*) begin
        orders_calculate = NO_ORDERS_CALCULATE;
        case (now)
            Task_Calculate: orders_calculate = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        orders_write_csr = NO_ORDERS_WRITE_CSR;
        case (state)
            Task_WriteCsr: orders_write_csr = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        orders_mret = NO_ORDERS_MRET;
        case (state)
            Task_Returning: orders_mret = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        orders_finish = NO_ORDERS_FINISH;
        case (state)
            Task_Dispatching: begin
                if (passes) begin
                    orders_finish = 1'd1;
                end
            end
            Task_WriteCsr: orders_finish = 1'd1;
            Task_Finish: orders_finish = 1'd1;
            Task_Returning: orders_finish = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        trap_valid = 1'd0;
        case (state)
            Task_Trap: trap_valid = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        if (interrupting) begin
            trap_value = 32'd0;
        end else if (cause == CAUSES_FETCH_MISALIGNED) begin
            trap_value = outcome_next_pc;
        end else if (cause == CAUSES_FETCH_FAULT) begin
            trap_value = outcome_step_pc;
        end else if (cause == CAUSES_ILLEGAL) begin
            trap_value = outcome_step_word;
        end else if ((cause == CAUSES_LOAD_MISALIGNED) || (cause == CAUSES_STORE_MISALIGNED)) begin
            trap_value = outcome_address;
        end else if ((cause == CAUSES_LOAD_FAULT) || (cause == CAUSES_STORE_FAULT)) begin
            trap_value = delivery_address;
        end else if ((cause == CAUSES_PIC_MISS) || (cause == CAUSES_LINE_TOO_LONG)) begin
            trap_value = retiring_ty;
        end else begin
            trap_value = 32'd0;
        end
    end

    always @(*) begin
        clear_instructions = 1'd0;
        case (state)
            Task_Sweep: clear_instructions = 1'd1;
            default: ;
        endcase
    end

    always @(*) begin
        clear_guesses = 1'd0;
        case (state)
            Task_Sweep: clear_guesses = !for_host;
            default: ;
        endcase
    end

    always @(*) begin
        clear_evict_data = 1'd0;
        case (state)
            Task_Sweep: clear_evict_data = evicts;
            default: ;
        endcase
    end

    always @(*) begin
        clear_drop_data = 1'd0;
        case (state)
            Task_Sweep: clear_drop_data = after_reset;
            default: ;
        endcase
    end

    always @(*) begin
        resume = outcome_step_pc;
        if (orders_search) begin
            resume = onward;
        end
        case (state)
            Task_Dispatching: resume = onward;
            Task_WriteCsr: resume = onward;
            Task_Finish: resume = onward;
            Task_Returning: resume = status_mepc;
            Task_Trap: resume = status_mtvec;
            default: ;
        endcase
    end

    always @(*) begin
        onward = outcome_next_pc + skipped;
        if (outcome_control_check_leaves) begin
            onward = accessed_word & 32'hfffffffc;
        end
    end

    always @(*) begin
        skipped = 32'd0;
        if (outcome_control_check_expects && !passes) begin
            skipped = (outcome_step_word >> 32'd5) & 32'h7c;
        end
    end

    always @(*) begin
        unless_loaded = accessed_value;
        case (state)
            Task_ReadCsr: unless_loaded = status_value;
            Task_Calculating: unless_loaded = answer_value;
            default: ;
        endcase
    end

    always @(*) begin
        now = Task_None;
        if (accessed_has_task) begin
            now = accessed_task;
        end
    end

    always @(*) begin
        then = state;
        if (!accessed_has_task && accessed_data_missed) begin
            then = Task_Accessing;
        end else if ((!accessed_has_task && accessed_line_unconfirmed) || has_type) begin
            then = Task_Dispatching;
        end
        case (now)
            Task_Attend: begin
                if (halting && bus_free) begin
                    then = Task_Halted;
                end else if (!halting && status_interrupt) begin
                    then = Task_Trap;
                end else begin
                    then = Task_None;
                end
            end
            Task_Refill: begin
                then = Task_Trap;
                if ((outcome_step_pc & RAM_MASK) == RAM_BASE) begin
                    then = Task_Refilling;
                end
            end
            Task_Raise: then = Task_Trap;
            Task_Csr: then = Task_ReadCsr;
            Task_Calculate: then = Task_Calculating;
            Task_Fence: then = Task_Sweep;
            Task_Return: then = Task_Returning;
            default: ;
        endcase
        case (state)
            Task_Refilling: begin
                if (bus_reply_valid && bus_reply_error) begin
                    then = Task_Trap;
                end else if (bus_reply_valid && bus_reply_last) begin
                    then = Task_None;
                end
            end
            Task_Accessing: begin
                if (delivery_error) begin
                    then = Task_Trap;
                end else if (delivery_valid && (outcome_control_send || outcome_control_check_index)) begin
                    then = Task_Dispatching;
                end else if (delivery_valid) begin
                    then = Task_Finish;
                end
            end
            Task_Dispatching: begin
                if (passes) begin
                    then = Task_None;
                end else if (CAN_PASS && searched && outcome_step_in_line) begin
                    then = Task_Trap;
                end else if (verdict_line_valid) begin
                    then = Task_None;
                end else if (verdict_absent) begin
                    then = Task_Trap;
                end else if (verdict_too_long) begin
                    then = Task_Trap;
                end else if (delivery_error) begin
                    then = Task_Trap;
                end
            end
            Task_ReadCsr: begin
                then = Task_Trap;
                if (status_legal) begin
                    then = Task_WriteCsr;
                end
            end
            Task_WriteCsr: then = Task_None;
            Task_Calculating: begin
                if (answer_done) begin
                    then = Task_Finish;
                end
            end
            Task_Finish: then = Task_None;
            Task_Returning: then = Task_None;
            Task_Trap: then = Task_None;
            Task_Halted: begin
                if (debug_evict) begin
                    then = Task_Sweep;
                end else if (!halting) begin
                    then = Task_None;
                end
            end
            Task_Sweep: then = Task_Sweeping;
            Task_Sweeping: begin
                if (evicted || !evicts) begin
                    if (for_host) begin
                        then = Task_Halted;
                    end else if (row != LAST_ROW) begin
                        then = Task_Sweep;
                    end else if (after_reset) begin
                        then = Task_None;
                    end else begin
                        then = Task_Finish;
                    end
                end
            end
            default: ;
        endcase
    end

    initial begin
        state = 5'd0;
        active = 1'd0;
        cause = 5'd0;
        interrupting = 1'd0;
        halting = 1'd0;
        next_fetch_valid = 1'd0;
        next_fetch_pc = 32'd0;
        into_line = 1'd0;
        row = 14'd0;
        for_host = 1'd0;
        after_reset = 1'd0;
        has_type = 1'd0;
        searched = 1'd0;
        passes = 1'd0;
    end

    always @(posedge clock) begin
        halting <= halt;
        if (!accessed_has_task && accessed_data_missed) begin
            cause <= CAUSES_LOAD_FAULT;
            if (outcome_control_store) begin
                cause <= CAUSES_STORE_FAULT;
            end
        end else if ((!accessed_has_task && accessed_line_unconfirmed) || has_type) begin
            cause <= CAUSES_LOAD_FAULT;
        end
        has_type <= 1'd0;
        searched <= orders_search;
        if (!orders_search || !CAN_PASS) begin
            passes <= 1'd0;
        end else if (outcome_control_check_expects) begin
            passes <= accessed_value == (outcome_step_word >> 32'd20);
        end else if (outcome_control_check_index) begin
            passes <= !outcome_rs2[0] && (|outcome_rs2) && (accessed_word >= outcome_rs2);
        end else begin
            passes <= !outcome_control_send && !outcome_failed;
        end
        case (now)
            Task_Attend: begin
                interrupting <= !halting && status_interrupt;
                cause <= CAUSES_TIMER;
                if (status_external) begin
                    cause <= CAUSES_EXTERNAL;
                end
                if (halting && bus_free) begin
                    for_host <= 1'd1;
                end
            end
            Task_Refill: cause <= CAUSES_FETCH_FAULT;
            Task_Raise: cause <= accessed_cause;
            Task_Fence: row <= 14'd0;
            default: ;
        endcase
        case (state)
            Task_Accessing: begin
                if (delivery_error) begin
                end else if (delivery_valid && (outcome_control_send || outcome_control_check_index)) begin
                    has_type <= 1'd1;
                end
            end
            Task_Dispatching: begin
                if (passes) begin
                end else if (CAN_PASS && searched && outcome_step_in_line) begin
                    cause <= CAUSES_FAILED_IN_LINE;
                end else if (verdict_line_valid) begin
                end else if (verdict_absent) begin
                    cause <= CAUSES_PIC_MISS;
                end else if (verdict_too_long) begin
                    cause <= CAUSES_LINE_TOO_LONG;
                end
            end
            Task_ReadCsr: cause <= CAUSES_ILLEGAL;
            Task_Trap: interrupting <= 1'd0;
            Task_Halted: begin
                row <= debug_address[18:5];
                if (debug_evict) begin
                end else if (!halting) begin
                    for_host <= 1'd0;
                end
            end
            Task_Sweeping: begin
                if (evicted || !evicts) begin
                    row <= row + 14'd1;
                    if (for_host) begin
                    end else if (row != LAST_ROW) begin
                    end else if (after_reset) begin
                        after_reset <= 1'd0;
                    end
                end
            end
            default: ;
        endcase
        state <= then;
        active <= then != Task_None;
        next_fetch_valid <= holds_fetch && (!searched || orders_abandon);
        into_line <= orders_search || (retiring_valid && retiring_line_follows);
        if (!for_host && !after_reset) begin
            next_fetch_pc <= resume;
        end else if (debug_ready && debug_jump) begin
            next_fetch_pc <= debug_address;
        end
        if (reset) begin
            state <= Task_Sweep;
            active <= 1'd1;
            interrupting <= 1'd0;
            has_type <= 1'd0;
            searched <= 1'd0;
            passes <= 1'd0;
            for_host <= 1'd0;
            after_reset <= 1'd1;
            row <= 14'd0;
            next_fetch_valid <= 1'd0;
            next_fetch_pc <= RAM_BASE;
        end
    end
endmodule

module picmode_commit (
    input wire clock,
    input wire accessed_valid,
    input wire accessed_has_task,
    input wire accessed_data_missed,
    input wire accessed_line_unconfirmed,
    input wire [4:0] accessed_task,
    input wire [4:0] accessed_cause,
    input wire [31:0] accessed_outcome_step_pc,
    input wire [31:0] accessed_outcome_step_word,
    input wire accessed_outcome_step_in_line,
    input wire accessed_outcome_step_last,
    input wire accessed_outcome_step_guess_branch_taken,
    input wire accessed_outcome_step_guess_branch_known,
    input wire accessed_outcome_step_guess_branch_conditional,
    input wire accessed_outcome_step_guess_branch_sends,
    input wire accessed_outcome_step_guess_branch_varies,
    input wire [1:0] accessed_outcome_step_guess_branch_strength,
    input wire [1:0] accessed_outcome_step_guess_branch_trust,
    input wire [1:0] accessed_outcome_step_guess_branch_pattern,
    input wire [3:0] accessed_outcome_step_guess_branch_rival,
    input wire [12:0] accessed_outcome_step_guess_branch_row,
    input wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] accessed_outcome_step_guess_branch_target_row,
    input wire accessed_outcome_step_guess_line_valid,
    input wire accessed_outcome_step_guess_line_empty,
    input wire [12:0] accessed_outcome_step_guess_line_entry,
    input wire accessed_outcome_control_reads_rs1,
    input wire accessed_outcome_control_reads_rs2,
    input wire accessed_outcome_control_writes,
    input wire accessed_outcome_control_late,
    input wire accessed_outcome_control_deferred,
    input wire accessed_outcome_control_alu_subtract,
    input wire accessed_outcome_control_alu_bitwise,
    input wire accessed_outcome_control_alu_shift,
    input wire accessed_outcome_control_alu_set_if_less,
    input wire accessed_outcome_control_alu_compares_unsigned,
    input wire accessed_outcome_control_load,
    input wire accessed_outcome_control_store,
    input wire accessed_outcome_control_byte,
    input wire accessed_outcome_control_half,
    input wire accessed_outcome_control_multiply,
    input wire accessed_outcome_control_branch,
    input wire accessed_outcome_control_jump,
    input wire accessed_outcome_control_indirect,
    input wire accessed_outcome_control_call,
    input wire accessed_outcome_control_returns,
    input wire accessed_outcome_control_skip,
    input wire accessed_outcome_control_may_send,
    input wire accessed_outcome_control_send,
    input wire accessed_outcome_control_tagged,
    input wire accessed_outcome_control_check_expects,
    input wire accessed_outcome_control_check_index,
    input wire accessed_outcome_control_check_barrier,
    input wire accessed_outcome_control_check_enters,
    input wire accessed_outcome_control_check_leaves,
    input wire accessed_outcome_control_check_steps,
    input wire accessed_outcome_control_float,
    input wire accessed_outcome_control_writes_float,
    input wire accessed_outcome_control_float_store,
    input wire accessed_outcome_control_first_half,
    input wire accessed_outcome_control_second_half,
    input wire accessed_outcome_annulled,
    input wire [31:0] accessed_outcome_result,
    input wire [31:0] accessed_outcome_address,
    input wire [3:0] accessed_outcome_lanes,
    input wire [31:0] accessed_outcome_rs1,
    input wire [31:0] accessed_outcome_rs2,
    input wire [31:0] accessed_outcome_next_pc,
    input wire accessed_outcome_taken,
    input wire accessed_outcome_mispredicted,
    input wire accessed_outcome_failed,
    input wire [31:0] accessed_outcome_expected,
    input wire [31:0] accessed_value,
    input wire [31:0] accessed_word,
    input wire accessed_has_line,
    input wire [1:0] accessed_way,
    input wire [31:0] product,
    input wire busy,
    input wire finish,
    input wire found_valid,
    input wire found_empty,
    input wire [12:0] found_entry,
    input wire cached,
    output wire retiring_valid,
    output wire retiring_sent,
    output wire retiring_line_follows,
    output wire retiring_guessed_line,
    output reg [31:0] retiring_ty,
    output wire forward_writes,
    output wire [4:0] forward_rd,
    output wire forward_pending,
    output reg [31:0] forward_value,
    output wire [31:0] store_address,
    output reg [3:0] store_lanes,
    output reg [31:0] store_data,
    output wire [12:0] position_entry,
    output wire [4:0] position_slot,
    output wire stack_move_push,
    output wire stack_move_pop,
    output wire [31:0] stack_move_link,
    output wire branch_lesson_valid,
    output wire [31:0] branch_lesson_pc,
    output wire branch_lesson_guess_taken,
    output wire branch_lesson_guess_known,
    output wire branch_lesson_guess_conditional,
    output wire branch_lesson_guess_sends,
    output wire branch_lesson_guess_varies,
    output wire [1:0] branch_lesson_guess_strength,
    output wire [1:0] branch_lesson_guess_trust,
    output wire [1:0] branch_lesson_guess_pattern,
    output wire [3:0] branch_lesson_guess_rival,
    output wire [12:0] branch_lesson_guess_row,
    output wire [13:0] branch_lesson_guess_pattern_row,
    output wire [12:0] branch_lesson_guess_target_row,
    output wire branch_lesson_transfers,
    output wire branch_lesson_conditional,
    output wire branch_lesson_indirect,
    output wire branch_lesson_returns,
    output wire branch_lesson_taken,
    output wire [31:0] branch_lesson_target,
    output wire branch_lesson_sends,
    output wire branch_lesson_is_check,
    output wire branch_lesson_line_valid,
    output wire branch_lesson_line_empty,
    output wire [12:0] branch_lesson_line_entry,
    output wire branch_lesson_was_right
);
    localparam [12:0] WAYS = 13'd2;
    localparam HAS_CHECKS = 1'd1;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire control_reads_rs1;
    wire control_reads_rs2;
    wire control_writes;
    wire control_late;
    wire control_deferred;
    wire control_alu_subtract;
    wire control_alu_bitwise;
    wire control_alu_shift;
    wire control_alu_set_if_less;
    wire control_alu_compares_unsigned;
    wire control_load;
    wire control_store;
    wire control_byte;
    wire control_half;
    wire control_multiply;
    wire control_branch;
    wire control_jump;
    wire control_indirect;
    wire control_call;
    wire control_returns;
    wire control_skip;
    wire control_may_send;
    wire control_send;
    wire control_tagged;
    wire control_check_expects;
    wire control_check_index;
    wire control_check_barrier;
    wire control_check_enters;
    wire control_check_leaves;
    wire control_check_steps;
    wire control_float;
    wire control_writes_float;
    wire control_float_store;
    wire control_first_half;
    wire control_second_half;
    wire [31:0] step_pc;
    wire [31:0] step_word;
    wire step_in_line;
    wire step_last;
    wire step_guess_branch_taken;
    wire step_guess_branch_known;
    wire step_guess_branch_conditional;
    wire step_guess_branch_sends;
    wire step_guess_branch_varies;
    wire [1:0] step_guess_branch_strength;
    wire [1:0] step_guess_branch_trust;
    wire [1:0] step_guess_branch_pattern;
    wire [3:0] step_guess_branch_rival;
    wire [12:0] step_guess_branch_row;
    wire [13:0] step_guess_branch_pattern_row;
    wire [12:0] step_guess_branch_target_row;
    wire step_guess_line_valid;
    wire step_guess_line_empty;
    wire [12:0] step_guess_line_entry;
    reg line_valid;
    reg line_empty;
    reg [12:0] line_entry;
    wire guess_valid;
    wire guess_empty;
    wire [12:0] guess_entry;
    wire quick;
    reg [31:0] low_half;
    reg [12:0] next_slot_entry;
    reg [4:0] next_slot_slot;

    assign retiring_valid = quick || finish || found_valid;
    assign retiring_sent = retiring_valid && line_valid;
    assign retiring_line_follows = (line_valid && !line_empty) || (step_in_line && !step_last && !control_branch && !control_jump);
    assign retiring_guessed_line = accessed_valid || (finish && !guess_valid) || (cached && guess_valid && (guess_entry == found_entry) && (guess_empty == found_empty));
    assign forward_writes = control_writes && !outcome_failed && (accessed_valid || busy);
    assign forward_rd = step_word[11:7];
    assign forward_pending = !quick && !finish;
    assign store_address = outcome_address;
    assign position_entry = next_slot_entry;
    assign position_slot = next_slot_slot;
    assign stack_move_push = quick && control_call;
    assign stack_move_pop = (quick || finish) && control_returns;
    assign stack_move_link = outcome_result;
    assign branch_lesson_valid = retiring_valid && !step_in_line;
    assign branch_lesson_pc = step_pc;
    assign branch_lesson_guess_taken = step_guess_branch_taken;
    assign branch_lesson_guess_known = step_guess_branch_known;
    assign branch_lesson_guess_conditional = step_guess_branch_conditional;
    assign branch_lesson_guess_sends = step_guess_branch_sends;
    assign branch_lesson_guess_varies = step_guess_branch_varies;
    assign branch_lesson_guess_strength = step_guess_branch_strength;
    assign branch_lesson_guess_trust = step_guess_branch_trust;
    assign branch_lesson_guess_pattern = step_guess_branch_pattern;
    assign branch_lesson_guess_rival = step_guess_branch_rival;
    assign branch_lesson_guess_row = step_guess_branch_row;
    assign branch_lesson_guess_pattern_row = step_guess_branch_pattern_row;
    assign branch_lesson_guess_target_row = step_guess_branch_target_row;
    assign branch_lesson_transfers = control_branch || control_jump;
    assign branch_lesson_conditional = control_branch;
    assign branch_lesson_indirect = control_indirect;
    assign branch_lesson_returns = control_returns;
    assign branch_lesson_taken = outcome_taken || control_check_leaves;
    assign branch_lesson_target = outcome_next_pc;
    assign branch_lesson_sends = line_valid || (control_may_send && !control_branch);
    assign branch_lesson_is_check = !control_send;
    assign branch_lesson_line_valid = line_valid;
    assign branch_lesson_line_empty = line_empty;
    assign branch_lesson_line_entry = line_entry;
    assign branch_lesson_was_right = retiring_guessed_line && !outcome_mispredicted;
    assign outcome_step_pc = accessed_outcome_step_pc;
    assign outcome_step_word = accessed_outcome_step_word;
    assign outcome_step_in_line = accessed_outcome_step_in_line;
    assign outcome_step_last = accessed_outcome_step_last;
    assign outcome_step_guess_branch_taken = accessed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = accessed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = accessed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = accessed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = accessed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = accessed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = accessed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = accessed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = accessed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = accessed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = accessed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = accessed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = accessed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = accessed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = accessed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = accessed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = accessed_outcome_control_reads_rs2;
    assign outcome_control_writes = accessed_outcome_control_writes;
    assign outcome_control_late = accessed_outcome_control_late;
    assign outcome_control_deferred = accessed_outcome_control_deferred;
    assign outcome_control_alu_subtract = accessed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = accessed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = accessed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = accessed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = accessed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = accessed_outcome_control_load;
    assign outcome_control_store = accessed_outcome_control_store;
    assign outcome_control_byte = accessed_outcome_control_byte;
    assign outcome_control_half = accessed_outcome_control_half;
    assign outcome_control_multiply = accessed_outcome_control_multiply;
    assign outcome_control_branch = accessed_outcome_control_branch;
    assign outcome_control_jump = accessed_outcome_control_jump;
    assign outcome_control_indirect = accessed_outcome_control_indirect;
    assign outcome_control_call = accessed_outcome_control_call;
    assign outcome_control_returns = accessed_outcome_control_returns;
    assign outcome_control_skip = accessed_outcome_control_skip;
    assign outcome_control_may_send = accessed_outcome_control_may_send;
    assign outcome_control_send = accessed_outcome_control_send;
    assign outcome_control_tagged = accessed_outcome_control_tagged;
    assign outcome_control_check_expects = accessed_outcome_control_check_expects;
    assign outcome_control_check_index = accessed_outcome_control_check_index;
    assign outcome_control_check_barrier = accessed_outcome_control_check_barrier;
    assign outcome_control_check_enters = accessed_outcome_control_check_enters;
    assign outcome_control_check_leaves = accessed_outcome_control_check_leaves;
    assign outcome_control_check_steps = accessed_outcome_control_check_steps;
    assign outcome_control_float = accessed_outcome_control_float;
    assign outcome_control_writes_float = accessed_outcome_control_writes_float;
    assign outcome_control_float_store = accessed_outcome_control_float_store;
    assign outcome_control_first_half = accessed_outcome_control_first_half;
    assign outcome_control_second_half = accessed_outcome_control_second_half;
    assign outcome_annulled = accessed_outcome_annulled;
    assign outcome_result = accessed_outcome_result;
    assign outcome_address = accessed_outcome_address;
    assign outcome_lanes = accessed_outcome_lanes;
    assign outcome_rs1 = accessed_outcome_rs1;
    assign outcome_rs2 = accessed_outcome_rs2;
    assign outcome_next_pc = accessed_outcome_next_pc;
    assign outcome_taken = accessed_outcome_taken;
    assign outcome_mispredicted = accessed_outcome_mispredicted;
    assign outcome_failed = accessed_outcome_failed;
    assign outcome_expected = accessed_outcome_expected;
    assign control_reads_rs1 = outcome_control_reads_rs1;
    assign control_reads_rs2 = outcome_control_reads_rs2;
    assign control_writes = outcome_control_writes;
    assign control_late = outcome_control_late;
    assign control_deferred = outcome_control_deferred;
    assign control_alu_subtract = outcome_control_alu_subtract;
    assign control_alu_bitwise = outcome_control_alu_bitwise;
    assign control_alu_shift = outcome_control_alu_shift;
    assign control_alu_set_if_less = outcome_control_alu_set_if_less;
    assign control_alu_compares_unsigned = outcome_control_alu_compares_unsigned;
    assign control_load = outcome_control_load;
    assign control_store = outcome_control_store;
    assign control_byte = outcome_control_byte;
    assign control_half = outcome_control_half;
    assign control_multiply = outcome_control_multiply;
    assign control_branch = outcome_control_branch;
    assign control_jump = outcome_control_jump;
    assign control_indirect = outcome_control_indirect;
    assign control_call = outcome_control_call;
    assign control_returns = outcome_control_returns;
    assign control_skip = outcome_control_skip;
    assign control_may_send = outcome_control_may_send;
    assign control_send = outcome_control_send;
    assign control_tagged = outcome_control_tagged;
    assign control_check_expects = outcome_control_check_expects;
    assign control_check_index = outcome_control_check_index;
    assign control_check_barrier = outcome_control_check_barrier;
    assign control_check_enters = outcome_control_check_enters;
    assign control_check_leaves = outcome_control_check_leaves;
    assign control_check_steps = outcome_control_check_steps;
    assign control_float = outcome_control_float;
    assign control_writes_float = outcome_control_writes_float;
    assign control_float_store = outcome_control_float_store;
    assign control_first_half = outcome_control_first_half;
    assign control_second_half = outcome_control_second_half;
    assign step_pc = outcome_step_pc;
    assign step_word = outcome_step_word;
    assign step_in_line = outcome_step_in_line;
    assign step_last = outcome_step_last;
    assign step_guess_branch_taken = outcome_step_guess_branch_taken;
    assign step_guess_branch_known = outcome_step_guess_branch_known;
    assign step_guess_branch_conditional = outcome_step_guess_branch_conditional;
    assign step_guess_branch_sends = outcome_step_guess_branch_sends;
    assign step_guess_branch_varies = outcome_step_guess_branch_varies;
    assign step_guess_branch_strength = outcome_step_guess_branch_strength;
    assign step_guess_branch_trust = outcome_step_guess_branch_trust;
    assign step_guess_branch_pattern = outcome_step_guess_branch_pattern;
    assign step_guess_branch_rival = outcome_step_guess_branch_rival;
    assign step_guess_branch_row = outcome_step_guess_branch_row;
    assign step_guess_branch_pattern_row = outcome_step_guess_branch_pattern_row;
    assign step_guess_branch_target_row = outcome_step_guess_branch_target_row;
    assign step_guess_line_valid = outcome_step_guess_line_valid;
    assign step_guess_line_empty = outcome_step_guess_line_empty;
    assign step_guess_line_entry = outcome_step_guess_line_entry;
    assign guess_valid = step_guess_line_valid;
    assign guess_empty = step_guess_line_empty;
    assign guess_entry = step_guess_line_entry;
    assign quick = accessed_valid && !busy;

    always @(*) begin
        retiring_ty = accessed_value;
        if (HAS_CHECKS && !control_send) begin
            retiring_ty = 32'd0;
        end
    end

    always @(*) begin
        forward_value = accessed_value;
        if (control_late) begin
            forward_value = product;
        end
    end

    always @(*) begin
        store_lanes = 4'd0;
        if (control_store && !(HAS_CHECKS && outcome_failed) && (accessed_valid || busy)) begin
            store_lanes = outcome_lanes;
        end
    end

    always @(*) begin
        store_data = outcome_rs2;
        if (control_byte || control_half) begin
            store_data = (low_half << 32'd16) | low_half;
        end
    end

    always @(*) begin
        line_valid = found_valid;
        if (accessed_valid) begin
            line_valid = guess_valid;
            line_valid = guess_valid && control_may_send;
        end
    end

    always @(*) begin
        line_empty = found_empty;
        if (accessed_valid) begin
            line_empty = guess_empty;
        end
    end

    always @(*) begin
        line_entry = found_entry;
        if (accessed_valid) begin
            line_entry = guess_entry;
        end
    end

    always @(*) begin
        low_half = outcome_rs2 & 32'hffff;
        if (control_byte) begin
            low_half = ((outcome_rs2 & 32'hff) << 32'd8) | (outcome_rs2 & 32'hff);
        end
    end

    initial begin
        next_slot_entry = 13'd0;
        next_slot_slot = 5'd0;
    end

    always @(posedge clock) begin
        if (retiring_valid) begin
            next_slot_entry <= next_slot_entry + WAYS;
            next_slot_slot <= next_slot_slot + 5'd1;
            if (line_valid) begin
                next_slot_entry <= line_entry;
                next_slot_slot <= 5'd0;
            end
        end
    end
endmodule

module picmode_memory (
    input wire clock,
    input wire executed_valid,
    input wire [31:0] executed_outcome_step_pc,
    input wire [31:0] executed_outcome_step_word,
    input wire executed_outcome_step_in_line,
    input wire executed_outcome_step_last,
    input wire executed_outcome_step_guess_branch_taken,
    input wire executed_outcome_step_guess_branch_known,
    input wire executed_outcome_step_guess_branch_conditional,
    input wire executed_outcome_step_guess_branch_sends,
    input wire executed_outcome_step_guess_branch_varies,
    input wire [1:0] executed_outcome_step_guess_branch_strength,
    input wire [1:0] executed_outcome_step_guess_branch_trust,
    input wire [1:0] executed_outcome_step_guess_branch_pattern,
    input wire [3:0] executed_outcome_step_guess_branch_rival,
    input wire [12:0] executed_outcome_step_guess_branch_row,
    input wire [13:0] executed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] executed_outcome_step_guess_branch_target_row,
    input wire executed_outcome_step_guess_line_valid,
    input wire executed_outcome_step_guess_line_empty,
    input wire [12:0] executed_outcome_step_guess_line_entry,
    input wire executed_outcome_control_reads_rs1,
    input wire executed_outcome_control_reads_rs2,
    input wire executed_outcome_control_writes,
    input wire executed_outcome_control_late,
    input wire executed_outcome_control_deferred,
    input wire executed_outcome_control_alu_subtract,
    input wire executed_outcome_control_alu_bitwise,
    input wire executed_outcome_control_alu_shift,
    input wire executed_outcome_control_alu_set_if_less,
    input wire executed_outcome_control_alu_compares_unsigned,
    input wire executed_outcome_control_load,
    input wire executed_outcome_control_store,
    input wire executed_outcome_control_byte,
    input wire executed_outcome_control_half,
    input wire executed_outcome_control_multiply,
    input wire executed_outcome_control_branch,
    input wire executed_outcome_control_jump,
    input wire executed_outcome_control_indirect,
    input wire executed_outcome_control_call,
    input wire executed_outcome_control_returns,
    input wire executed_outcome_control_skip,
    input wire executed_outcome_control_may_send,
    input wire executed_outcome_control_send,
    input wire executed_outcome_control_tagged,
    input wire executed_outcome_control_check_expects,
    input wire executed_outcome_control_check_index,
    input wire executed_outcome_control_check_barrier,
    input wire executed_outcome_control_check_enters,
    input wire executed_outcome_control_check_leaves,
    input wire executed_outcome_control_check_steps,
    input wire executed_outcome_control_float,
    input wire executed_outcome_control_writes_float,
    input wire executed_outcome_control_float_store,
    input wire executed_outcome_control_first_half,
    input wire executed_outcome_control_second_half,
    input wire executed_outcome_annulled,
    input wire [31:0] executed_outcome_result,
    input wire [31:0] executed_outcome_address,
    input wire [3:0] executed_outcome_lanes,
    input wire [31:0] executed_outcome_rs1,
    input wire [31:0] executed_outcome_rs2,
    input wire [31:0] executed_outcome_next_pc,
    input wire executed_outcome_taken,
    input wire executed_outcome_mispredicted,
    input wire executed_outcome_failed,
    input wire [31:0] executed_outcome_expected,
    input wire [4:0] executed_task,
    input wire [4:0] executed_cause,
    input wire executed_to_integer,
    input wire executed_doubted,
    input wire executed_wrong_if_taken,
    input wire executed_wrong_unless_taken,
    output wire accessed_valid,
    output wire accessed_has_task,
    output wire accessed_data_missed,
    output wire accessed_line_unconfirmed,
    output wire [4:0] accessed_task,
    output wire [4:0] accessed_cause,
    output wire [31:0] accessed_outcome_step_pc,
    output wire [31:0] accessed_outcome_step_word,
    output wire accessed_outcome_step_in_line,
    output wire accessed_outcome_step_last,
    output wire accessed_outcome_step_guess_branch_taken,
    output wire accessed_outcome_step_guess_branch_known,
    output wire accessed_outcome_step_guess_branch_conditional,
    output wire accessed_outcome_step_guess_branch_sends,
    output wire accessed_outcome_step_guess_branch_varies,
    output wire [1:0] accessed_outcome_step_guess_branch_strength,
    output wire [1:0] accessed_outcome_step_guess_branch_trust,
    output wire [1:0] accessed_outcome_step_guess_branch_pattern,
    output wire [3:0] accessed_outcome_step_guess_branch_rival,
    output wire [12:0] accessed_outcome_step_guess_branch_row,
    output wire [13:0] accessed_outcome_step_guess_branch_pattern_row,
    output wire [12:0] accessed_outcome_step_guess_branch_target_row,
    output wire accessed_outcome_step_guess_line_valid,
    output wire accessed_outcome_step_guess_line_empty,
    output wire [12:0] accessed_outcome_step_guess_line_entry,
    output wire accessed_outcome_control_reads_rs1,
    output wire accessed_outcome_control_reads_rs2,
    output wire accessed_outcome_control_writes,
    output wire accessed_outcome_control_late,
    output wire accessed_outcome_control_deferred,
    output wire accessed_outcome_control_alu_subtract,
    output wire accessed_outcome_control_alu_bitwise,
    output wire accessed_outcome_control_alu_shift,
    output wire accessed_outcome_control_alu_set_if_less,
    output wire accessed_outcome_control_alu_compares_unsigned,
    output wire accessed_outcome_control_load,
    output wire accessed_outcome_control_store,
    output wire accessed_outcome_control_byte,
    output wire accessed_outcome_control_half,
    output wire accessed_outcome_control_multiply,
    output wire accessed_outcome_control_branch,
    output wire accessed_outcome_control_jump,
    output wire accessed_outcome_control_indirect,
    output wire accessed_outcome_control_call,
    output wire accessed_outcome_control_returns,
    output wire accessed_outcome_control_skip,
    output wire accessed_outcome_control_may_send,
    output wire accessed_outcome_control_send,
    output wire accessed_outcome_control_tagged,
    output wire accessed_outcome_control_check_expects,
    output wire accessed_outcome_control_check_index,
    output wire accessed_outcome_control_check_barrier,
    output wire accessed_outcome_control_check_enters,
    output wire accessed_outcome_control_check_leaves,
    output wire accessed_outcome_control_check_steps,
    output wire accessed_outcome_control_float,
    output wire accessed_outcome_control_writes_float,
    output wire accessed_outcome_control_float_store,
    output wire accessed_outcome_control_first_half,
    output wire accessed_outcome_control_second_half,
    output wire accessed_outcome_annulled,
    output wire [31:0] accessed_outcome_result,
    output wire [31:0] accessed_outcome_address,
    output wire [3:0] accessed_outcome_lanes,
    output wire [31:0] accessed_outcome_rs1,
    output wire [31:0] accessed_outcome_rs2,
    output wire [31:0] accessed_outcome_next_pc,
    output wire accessed_outcome_taken,
    output wire accessed_outcome_mispredicted,
    output wire accessed_outcome_failed,
    output wire [31:0] accessed_outcome_expected,
    output wire [31:0] accessed_value,
    output wire [31:0] accessed_word,
    output wire accessed_has_line,
    output wire [1:0] accessed_way,
    output wire correction_valid,
    output reg [31:0] correction_pc,
    output wire forward_writes,
    output wire [4:0] forward_rd,
    output wire forward_pending,
    output wire [31:0] forward_value,
    input wire lookup_hit,
    input wire [1:0] lookup_way,
    input wire [31:0] lookup_word,
    input wire [3:0] lookup_present,
    input wire [31:0] product,
    input wire [31:0] next_address,
    input wire [3:0] next_lanes,
    input wire [31:0] limits_old,
    input wire [31:0] limits_stack,
    input wire busy,
    input wire [31:0] replacement,
    input wire accessing,
    input wire [31:0] arriving
);
    localparam [4:0] Task_None = 5'd0;
    localparam [4:0] Task_Raise = 5'd3;
    localparam HAS_CHECKS = 1'd1;
    localparam [4:0] CAUSES_FETCH_MISALIGNED = 5'd0;
    localparam [4:0] CAUSES_LOAD_MISALIGNED = 5'd4;
    localparam [4:0] CAUSES_STORE_MISALIGNED = 5'd6;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire [31:0] settled_step_pc;
    wire [31:0] settled_step_word;
    wire settled_step_in_line;
    wire settled_step_last;
    wire settled_step_guess_branch_taken;
    wire settled_step_guess_branch_known;
    wire settled_step_guess_branch_conditional;
    wire settled_step_guess_branch_sends;
    wire settled_step_guess_branch_varies;
    wire [1:0] settled_step_guess_branch_strength;
    wire [1:0] settled_step_guess_branch_trust;
    wire [1:0] settled_step_guess_branch_pattern;
    wire [3:0] settled_step_guess_branch_rival;
    wire [12:0] settled_step_guess_branch_row;
    wire [13:0] settled_step_guess_branch_pattern_row;
    wire [12:0] settled_step_guess_branch_target_row;
    wire settled_step_guess_line_valid;
    wire settled_step_guess_line_empty;
    wire [12:0] settled_step_guess_line_entry;
    wire settled_control_reads_rs1;
    wire settled_control_reads_rs2;
    wire settled_control_writes;
    wire settled_control_late;
    wire settled_control_deferred;
    wire settled_control_alu_subtract;
    wire settled_control_alu_bitwise;
    wire settled_control_alu_shift;
    wire settled_control_alu_set_if_less;
    wire settled_control_alu_compares_unsigned;
    wire settled_control_load;
    wire settled_control_store;
    wire settled_control_byte;
    wire settled_control_half;
    wire settled_control_multiply;
    wire settled_control_branch;
    wire settled_control_jump;
    wire settled_control_indirect;
    wire settled_control_call;
    wire settled_control_returns;
    wire settled_control_skip;
    wire settled_control_may_send;
    wire settled_control_send;
    wire settled_control_tagged;
    wire settled_control_check_expects;
    wire settled_control_check_index;
    wire settled_control_check_barrier;
    wire settled_control_check_enters;
    wire settled_control_check_leaves;
    wire settled_control_check_steps;
    wire settled_control_float;
    wire settled_control_writes_float;
    wire settled_control_float_store;
    wire settled_control_first_half;
    wire settled_control_second_half;
    wire settled_annulled;
    wire [31:0] settled_result;
    wire [31:0] settled_address;
    wire [3:0] settled_lanes;
    wire [31:0] settled_rs1;
    wire [31:0] settled_rs2;
    reg [31:0] settled_next_pc;
    reg settled_taken;
    reg settled_mispredicted;
    reg settled_failed;
    wire [31:0] settled_expected;
    wire control_reads_rs1;
    wire control_reads_rs2;
    wire control_writes;
    wire control_late;
    wire control_deferred;
    wire control_alu_subtract;
    wire control_alu_bitwise;
    wire control_alu_shift;
    wire control_alu_set_if_less;
    wire control_alu_compares_unsigned;
    wire control_load;
    wire control_store;
    wire control_byte;
    wire control_half;
    wire control_multiply;
    wire control_branch;
    wire control_jump;
    wire control_indirect;
    wire control_call;
    wire control_returns;
    wire control_skip;
    wire control_may_send;
    wire control_send;
    wire control_tagged;
    wire control_check_expects;
    wire control_check_index;
    wire control_check_barrier;
    wire control_check_enters;
    wire control_check_leaves;
    wire control_check_steps;
    wire control_float;
    wire control_writes_float;
    wire control_float_store;
    wire control_first_half;
    wire control_second_half;
    wire live;
    wire [1:0] offset;
    wire misaligned;
    wire asks;
    reg [31:0] early;
    wire [31:0] computed;
    reg lacks_bytes;
    wire takes_word;
    wire refused;
    wire cannot_branch;
    wire bypass_stale;
    wire bypass_supplies;
    wire [31:0] bypass_data;
    wire [31:0] alu_0_result;
    wire [31:0] alu_0_sum;
    wire alu_0_overflow;
    wire alu_0_condition;
    reg out_valid;
    reg out_has_task;
    reg out_data_missed;
    reg out_line_unconfirmed;
    reg [4:0] out_task;
    reg [4:0] out_cause;
    reg [31:0] out_outcome_step_pc;
    reg [31:0] out_outcome_step_word;
    reg out_outcome_step_in_line;
    reg out_outcome_step_last;
    reg out_outcome_step_guess_branch_taken;
    reg out_outcome_step_guess_branch_known;
    reg out_outcome_step_guess_branch_conditional;
    reg out_outcome_step_guess_branch_sends;
    reg out_outcome_step_guess_branch_varies;
    reg [1:0] out_outcome_step_guess_branch_strength;
    reg [1:0] out_outcome_step_guess_branch_trust;
    reg [1:0] out_outcome_step_guess_branch_pattern;
    reg [3:0] out_outcome_step_guess_branch_rival;
    reg [12:0] out_outcome_step_guess_branch_row;
    reg [13:0] out_outcome_step_guess_branch_pattern_row;
    reg [12:0] out_outcome_step_guess_branch_target_row;
    reg out_outcome_step_guess_line_valid;
    reg out_outcome_step_guess_line_empty;
    reg [12:0] out_outcome_step_guess_line_entry;
    reg out_outcome_control_reads_rs1;
    reg out_outcome_control_reads_rs2;
    reg out_outcome_control_writes;
    reg out_outcome_control_late;
    reg out_outcome_control_deferred;
    reg out_outcome_control_alu_subtract;
    reg out_outcome_control_alu_bitwise;
    reg out_outcome_control_alu_shift;
    reg out_outcome_control_alu_set_if_less;
    reg out_outcome_control_alu_compares_unsigned;
    reg out_outcome_control_load;
    reg out_outcome_control_store;
    reg out_outcome_control_byte;
    reg out_outcome_control_half;
    reg out_outcome_control_multiply;
    reg out_outcome_control_branch;
    reg out_outcome_control_jump;
    reg out_outcome_control_indirect;
    reg out_outcome_control_call;
    reg out_outcome_control_returns;
    reg out_outcome_control_skip;
    reg out_outcome_control_may_send;
    reg out_outcome_control_send;
    reg out_outcome_control_tagged;
    reg out_outcome_control_check_expects;
    reg out_outcome_control_check_index;
    reg out_outcome_control_check_barrier;
    reg out_outcome_control_check_enters;
    reg out_outcome_control_check_leaves;
    reg out_outcome_control_check_steps;
    reg out_outcome_control_float;
    reg out_outcome_control_writes_float;
    reg out_outcome_control_float_store;
    reg out_outcome_control_first_half;
    reg out_outcome_control_second_half;
    reg out_outcome_annulled;
    reg [31:0] out_outcome_result;
    reg [31:0] out_outcome_address;
    reg [3:0] out_outcome_lanes;
    reg [31:0] out_outcome_rs1;
    reg [31:0] out_outcome_rs2;
    reg [31:0] out_outcome_next_pc;
    reg out_outcome_taken;
    reg out_outcome_mispredicted;
    reg out_outcome_failed;
    reg [31:0] out_outcome_expected;
    reg [31:0] out_value;
    reg [31:0] out_word;
    reg out_has_line;
    reg [1:0] out_way;
    reg corrects;
    wire has_task_chosen;
    reg [3:0] loaded_lanes;
    wire [31:0] loaded_value;
    wire [31:0] value_chosen;
    wire data_missed_chosen;
    wire confirm_0_unconfirmed;

    picmode_memory_bypass bypass (
        .clock(clock),
        .address(next_address),
        .lanes(next_lanes),
        .newer_step_pc(outcome_step_pc),
        .newer_step_word(outcome_step_word),
        .newer_step_in_line(outcome_step_in_line),
        .newer_step_last(outcome_step_last),
        .newer_step_guess_branch_taken(outcome_step_guess_branch_taken),
        .newer_step_guess_branch_known(outcome_step_guess_branch_known),
        .newer_step_guess_branch_conditional(outcome_step_guess_branch_conditional),
        .newer_step_guess_branch_sends(outcome_step_guess_branch_sends),
        .newer_step_guess_branch_varies(outcome_step_guess_branch_varies),
        .newer_step_guess_branch_strength(outcome_step_guess_branch_strength),
        .newer_step_guess_branch_trust(outcome_step_guess_branch_trust),
        .newer_step_guess_branch_pattern(outcome_step_guess_branch_pattern),
        .newer_step_guess_branch_rival(outcome_step_guess_branch_rival),
        .newer_step_guess_branch_row(outcome_step_guess_branch_row),
        .newer_step_guess_branch_pattern_row(outcome_step_guess_branch_pattern_row),
        .newer_step_guess_branch_target_row(outcome_step_guess_branch_target_row),
        .newer_step_guess_line_valid(outcome_step_guess_line_valid),
        .newer_step_guess_line_empty(outcome_step_guess_line_empty),
        .newer_step_guess_line_entry(outcome_step_guess_line_entry),
        .newer_control_reads_rs1(outcome_control_reads_rs1),
        .newer_control_reads_rs2(outcome_control_reads_rs2),
        .newer_control_writes(outcome_control_writes),
        .newer_control_late(outcome_control_late),
        .newer_control_deferred(outcome_control_deferred),
        .newer_control_alu_subtract(outcome_control_alu_subtract),
        .newer_control_alu_bitwise(outcome_control_alu_bitwise),
        .newer_control_alu_shift(outcome_control_alu_shift),
        .newer_control_alu_set_if_less(outcome_control_alu_set_if_less),
        .newer_control_alu_compares_unsigned(outcome_control_alu_compares_unsigned),
        .newer_control_load(outcome_control_load),
        .newer_control_store(outcome_control_store),
        .newer_control_byte(outcome_control_byte),
        .newer_control_half(outcome_control_half),
        .newer_control_multiply(outcome_control_multiply),
        .newer_control_branch(outcome_control_branch),
        .newer_control_jump(outcome_control_jump),
        .newer_control_indirect(outcome_control_indirect),
        .newer_control_call(outcome_control_call),
        .newer_control_returns(outcome_control_returns),
        .newer_control_skip(outcome_control_skip),
        .newer_control_may_send(outcome_control_may_send),
        .newer_control_send(outcome_control_send),
        .newer_control_tagged(outcome_control_tagged),
        .newer_control_check_expects(outcome_control_check_expects),
        .newer_control_check_index(outcome_control_check_index),
        .newer_control_check_barrier(outcome_control_check_barrier),
        .newer_control_check_enters(outcome_control_check_enters),
        .newer_control_check_leaves(outcome_control_check_leaves),
        .newer_control_check_steps(outcome_control_check_steps),
        .newer_control_float(outcome_control_float),
        .newer_control_writes_float(outcome_control_writes_float),
        .newer_control_float_store(outcome_control_float_store),
        .newer_control_first_half(outcome_control_first_half),
        .newer_control_second_half(outcome_control_second_half),
        .newer_annulled(outcome_annulled),
        .newer_result(outcome_result),
        .newer_address(outcome_address),
        .newer_lanes(outcome_lanes),
        .newer_rs1(outcome_rs1),
        .newer_rs2(outcome_rs2),
        .newer_next_pc(outcome_next_pc),
        .newer_taken(outcome_taken),
        .newer_mispredicted(outcome_mispredicted),
        .newer_failed(outcome_failed),
        .newer_expected(outcome_expected),
        .newer_valid(executed_valid),
        .older_step_pc(out_outcome_step_pc),
        .older_step_word(out_outcome_step_word),
        .older_step_in_line(out_outcome_step_in_line),
        .older_step_last(out_outcome_step_last),
        .older_step_guess_branch_taken(out_outcome_step_guess_branch_taken),
        .older_step_guess_branch_known(out_outcome_step_guess_branch_known),
        .older_step_guess_branch_conditional(out_outcome_step_guess_branch_conditional),
        .older_step_guess_branch_sends(out_outcome_step_guess_branch_sends),
        .older_step_guess_branch_varies(out_outcome_step_guess_branch_varies),
        .older_step_guess_branch_strength(out_outcome_step_guess_branch_strength),
        .older_step_guess_branch_trust(out_outcome_step_guess_branch_trust),
        .older_step_guess_branch_pattern(out_outcome_step_guess_branch_pattern),
        .older_step_guess_branch_rival(out_outcome_step_guess_branch_rival),
        .older_step_guess_branch_row(out_outcome_step_guess_branch_row),
        .older_step_guess_branch_pattern_row(out_outcome_step_guess_branch_pattern_row),
        .older_step_guess_branch_target_row(out_outcome_step_guess_branch_target_row),
        .older_step_guess_line_valid(out_outcome_step_guess_line_valid),
        .older_step_guess_line_empty(out_outcome_step_guess_line_empty),
        .older_step_guess_line_entry(out_outcome_step_guess_line_entry),
        .older_control_reads_rs1(out_outcome_control_reads_rs1),
        .older_control_reads_rs2(out_outcome_control_reads_rs2),
        .older_control_writes(out_outcome_control_writes),
        .older_control_late(out_outcome_control_late),
        .older_control_deferred(out_outcome_control_deferred),
        .older_control_alu_subtract(out_outcome_control_alu_subtract),
        .older_control_alu_bitwise(out_outcome_control_alu_bitwise),
        .older_control_alu_shift(out_outcome_control_alu_shift),
        .older_control_alu_set_if_less(out_outcome_control_alu_set_if_less),
        .older_control_alu_compares_unsigned(out_outcome_control_alu_compares_unsigned),
        .older_control_load(out_outcome_control_load),
        .older_control_store(out_outcome_control_store),
        .older_control_byte(out_outcome_control_byte),
        .older_control_half(out_outcome_control_half),
        .older_control_multiply(out_outcome_control_multiply),
        .older_control_branch(out_outcome_control_branch),
        .older_control_jump(out_outcome_control_jump),
        .older_control_indirect(out_outcome_control_indirect),
        .older_control_call(out_outcome_control_call),
        .older_control_returns(out_outcome_control_returns),
        .older_control_skip(out_outcome_control_skip),
        .older_control_may_send(out_outcome_control_may_send),
        .older_control_send(out_outcome_control_send),
        .older_control_tagged(out_outcome_control_tagged),
        .older_control_check_expects(out_outcome_control_check_expects),
        .older_control_check_index(out_outcome_control_check_index),
        .older_control_check_barrier(out_outcome_control_check_barrier),
        .older_control_check_enters(out_outcome_control_check_enters),
        .older_control_check_leaves(out_outcome_control_check_leaves),
        .older_control_check_steps(out_outcome_control_check_steps),
        .older_control_float(out_outcome_control_float),
        .older_control_writes_float(out_outcome_control_writes_float),
        .older_control_float_store(out_outcome_control_float_store),
        .older_control_first_half(out_outcome_control_first_half),
        .older_control_second_half(out_outcome_control_second_half),
        .older_annulled(out_outcome_annulled),
        .older_result(out_outcome_result),
        .older_address(out_outcome_address),
        .older_lanes(out_outcome_lanes),
        .older_rs1(out_outcome_rs1),
        .older_rs2(out_outcome_rs2),
        .older_next_pc(out_outcome_next_pc),
        .older_taken(out_outcome_taken),
        .older_mispredicted(out_outcome_mispredicted),
        .older_failed(out_outcome_failed),
        .older_expected(out_outcome_expected),
        .older_valid(out_valid),
        .stale(bypass_stale),
        .supplies(bypass_supplies),
        .data(bypass_data)
    );

    picmode_execute_alu alu_0 (
        .control_subtract(control_alu_subtract),
        .control_bitwise(control_alu_bitwise),
        .control_shift(control_alu_shift),
        .control_set_if_less(control_alu_set_if_less),
        .control_compares_unsigned(control_alu_compares_unsigned),
        .word(outcome_step_word),
        .a(outcome_rs1),
        .b(outcome_rs2),
        .used(control_deferred),
        .otherwise(early),
        .passes(control_multiply),
        .passed(product),
        .result(alu_0_result),
        .sum(alu_0_sum),
        .overflow(alu_0_overflow),
        .condition(alu_0_condition)
    );

    picmode_fetch_moves has_task (
        .when(alu_0_condition),
        .then(live && (asks || outcome_next_pc[1])),
        .otherwise(live && (asks || (outcome_next_pc[1] && !control_deferred))),
        .chosen(has_task_chosen)
    );

    picmode_memory_loaded loaded (
        .word(lookup_word),
        .lanes(loaded_lanes),
        .keeps_sign(!outcome_step_word[14]),
        .otherwise(computed),
        .value(loaded_value)
    );

    picmode_execute_alu_total value (
        .takes_a(busy),
        .a(replacement),
        .takes_b(HAS_CHECKS || !settled_failed),
        .b(forward_value),
        .chosen(value_chosen)
    );

    picmode_fetch_moves data_missed (
        .when(lookup_hit),
        .then(live && control_load && lacks_bytes),
        .otherwise(live && (control_load || (control_store && !refused))),
        .chosen(data_missed_chosen)
    );

    picmode_memory_confirm confirm_0 (
        .live(live),
        .executed_valid(executed_valid),
        .executed_outcome_step_pc(executed_outcome_step_pc),
        .executed_outcome_step_word(executed_outcome_step_word),
        .executed_outcome_step_in_line(executed_outcome_step_in_line),
        .executed_outcome_step_last(executed_outcome_step_last),
        .executed_outcome_step_guess_branch_taken(executed_outcome_step_guess_branch_taken),
        .executed_outcome_step_guess_branch_known(executed_outcome_step_guess_branch_known),
        .executed_outcome_step_guess_branch_conditional(executed_outcome_step_guess_branch_conditional),
        .executed_outcome_step_guess_branch_sends(executed_outcome_step_guess_branch_sends),
        .executed_outcome_step_guess_branch_varies(executed_outcome_step_guess_branch_varies),
        .executed_outcome_step_guess_branch_strength(executed_outcome_step_guess_branch_strength),
        .executed_outcome_step_guess_branch_trust(executed_outcome_step_guess_branch_trust),
        .executed_outcome_step_guess_branch_pattern(executed_outcome_step_guess_branch_pattern),
        .executed_outcome_step_guess_branch_rival(executed_outcome_step_guess_branch_rival),
        .executed_outcome_step_guess_branch_row(executed_outcome_step_guess_branch_row),
        .executed_outcome_step_guess_branch_pattern_row(executed_outcome_step_guess_branch_pattern_row),
        .executed_outcome_step_guess_branch_target_row(executed_outcome_step_guess_branch_target_row),
        .executed_outcome_step_guess_line_valid(executed_outcome_step_guess_line_valid),
        .executed_outcome_step_guess_line_empty(executed_outcome_step_guess_line_empty),
        .executed_outcome_step_guess_line_entry(executed_outcome_step_guess_line_entry),
        .executed_outcome_control_reads_rs1(executed_outcome_control_reads_rs1),
        .executed_outcome_control_reads_rs2(executed_outcome_control_reads_rs2),
        .executed_outcome_control_writes(executed_outcome_control_writes),
        .executed_outcome_control_late(executed_outcome_control_late),
        .executed_outcome_control_deferred(executed_outcome_control_deferred),
        .executed_outcome_control_alu_subtract(executed_outcome_control_alu_subtract),
        .executed_outcome_control_alu_bitwise(executed_outcome_control_alu_bitwise),
        .executed_outcome_control_alu_shift(executed_outcome_control_alu_shift),
        .executed_outcome_control_alu_set_if_less(executed_outcome_control_alu_set_if_less),
        .executed_outcome_control_alu_compares_unsigned(executed_outcome_control_alu_compares_unsigned),
        .executed_outcome_control_load(executed_outcome_control_load),
        .executed_outcome_control_store(executed_outcome_control_store),
        .executed_outcome_control_byte(executed_outcome_control_byte),
        .executed_outcome_control_half(executed_outcome_control_half),
        .executed_outcome_control_multiply(executed_outcome_control_multiply),
        .executed_outcome_control_branch(executed_outcome_control_branch),
        .executed_outcome_control_jump(executed_outcome_control_jump),
        .executed_outcome_control_indirect(executed_outcome_control_indirect),
        .executed_outcome_control_call(executed_outcome_control_call),
        .executed_outcome_control_returns(executed_outcome_control_returns),
        .executed_outcome_control_skip(executed_outcome_control_skip),
        .executed_outcome_control_may_send(executed_outcome_control_may_send),
        .executed_outcome_control_send(executed_outcome_control_send),
        .executed_outcome_control_tagged(executed_outcome_control_tagged),
        .executed_outcome_control_check_expects(executed_outcome_control_check_expects),
        .executed_outcome_control_check_index(executed_outcome_control_check_index),
        .executed_outcome_control_check_barrier(executed_outcome_control_check_barrier),
        .executed_outcome_control_check_enters(executed_outcome_control_check_enters),
        .executed_outcome_control_check_leaves(executed_outcome_control_check_leaves),
        .executed_outcome_control_check_steps(executed_outcome_control_check_steps),
        .executed_outcome_control_float(executed_outcome_control_float),
        .executed_outcome_control_writes_float(executed_outcome_control_writes_float),
        .executed_outcome_control_float_store(executed_outcome_control_float_store),
        .executed_outcome_control_first_half(executed_outcome_control_first_half),
        .executed_outcome_control_second_half(executed_outcome_control_second_half),
        .executed_outcome_annulled(executed_outcome_annulled),
        .executed_outcome_result(executed_outcome_result),
        .executed_outcome_address(executed_outcome_address),
        .executed_outcome_lanes(executed_outcome_lanes),
        .executed_outcome_rs1(executed_outcome_rs1),
        .executed_outcome_rs2(executed_outcome_rs2),
        .executed_outcome_next_pc(executed_outcome_next_pc),
        .executed_outcome_taken(executed_outcome_taken),
        .executed_outcome_mispredicted(executed_outcome_mispredicted),
        .executed_outcome_failed(executed_outcome_failed),
        .executed_outcome_expected(executed_outcome_expected),
        .executed_task(executed_task),
        .executed_cause(executed_cause),
        .executed_to_integer(executed_to_integer),
        .executed_doubted(executed_doubted),
        .executed_wrong_if_taken(executed_wrong_if_taken),
        .executed_wrong_unless_taken(executed_wrong_unless_taken),
        .failed(settled_failed),
        .word(lookup_word),
        .stale(bypass_stale),
        .unconfirmed(confirm_0_unconfirmed)
    );

    assign accessed_valid = out_valid;
    assign accessed_has_task = out_has_task;
    assign accessed_data_missed = out_data_missed;
    assign accessed_line_unconfirmed = out_line_unconfirmed;
    assign accessed_task = out_task;
    assign accessed_cause = out_cause;
    assign accessed_outcome_step_pc = out_outcome_step_pc;
    assign accessed_outcome_step_word = out_outcome_step_word;
    assign accessed_outcome_step_in_line = out_outcome_step_in_line;
    assign accessed_outcome_step_last = out_outcome_step_last;
    assign accessed_outcome_step_guess_branch_taken = out_outcome_step_guess_branch_taken;
    assign accessed_outcome_step_guess_branch_known = out_outcome_step_guess_branch_known;
    assign accessed_outcome_step_guess_branch_conditional = out_outcome_step_guess_branch_conditional;
    assign accessed_outcome_step_guess_branch_sends = out_outcome_step_guess_branch_sends;
    assign accessed_outcome_step_guess_branch_varies = out_outcome_step_guess_branch_varies;
    assign accessed_outcome_step_guess_branch_strength = out_outcome_step_guess_branch_strength;
    assign accessed_outcome_step_guess_branch_trust = out_outcome_step_guess_branch_trust;
    assign accessed_outcome_step_guess_branch_pattern = out_outcome_step_guess_branch_pattern;
    assign accessed_outcome_step_guess_branch_rival = out_outcome_step_guess_branch_rival;
    assign accessed_outcome_step_guess_branch_row = out_outcome_step_guess_branch_row;
    assign accessed_outcome_step_guess_branch_pattern_row = out_outcome_step_guess_branch_pattern_row;
    assign accessed_outcome_step_guess_branch_target_row = out_outcome_step_guess_branch_target_row;
    assign accessed_outcome_step_guess_line_valid = out_outcome_step_guess_line_valid;
    assign accessed_outcome_step_guess_line_empty = out_outcome_step_guess_line_empty;
    assign accessed_outcome_step_guess_line_entry = out_outcome_step_guess_line_entry;
    assign accessed_outcome_control_reads_rs1 = out_outcome_control_reads_rs1;
    assign accessed_outcome_control_reads_rs2 = out_outcome_control_reads_rs2;
    assign accessed_outcome_control_writes = out_outcome_control_writes;
    assign accessed_outcome_control_late = out_outcome_control_late;
    assign accessed_outcome_control_deferred = out_outcome_control_deferred;
    assign accessed_outcome_control_alu_subtract = out_outcome_control_alu_subtract;
    assign accessed_outcome_control_alu_bitwise = out_outcome_control_alu_bitwise;
    assign accessed_outcome_control_alu_shift = out_outcome_control_alu_shift;
    assign accessed_outcome_control_alu_set_if_less = out_outcome_control_alu_set_if_less;
    assign accessed_outcome_control_alu_compares_unsigned = out_outcome_control_alu_compares_unsigned;
    assign accessed_outcome_control_load = out_outcome_control_load;
    assign accessed_outcome_control_store = out_outcome_control_store;
    assign accessed_outcome_control_byte = out_outcome_control_byte;
    assign accessed_outcome_control_half = out_outcome_control_half;
    assign accessed_outcome_control_multiply = out_outcome_control_multiply;
    assign accessed_outcome_control_branch = out_outcome_control_branch;
    assign accessed_outcome_control_jump = out_outcome_control_jump;
    assign accessed_outcome_control_indirect = out_outcome_control_indirect;
    assign accessed_outcome_control_call = out_outcome_control_call;
    assign accessed_outcome_control_returns = out_outcome_control_returns;
    assign accessed_outcome_control_skip = out_outcome_control_skip;
    assign accessed_outcome_control_may_send = out_outcome_control_may_send;
    assign accessed_outcome_control_send = out_outcome_control_send;
    assign accessed_outcome_control_tagged = out_outcome_control_tagged;
    assign accessed_outcome_control_check_expects = out_outcome_control_check_expects;
    assign accessed_outcome_control_check_index = out_outcome_control_check_index;
    assign accessed_outcome_control_check_barrier = out_outcome_control_check_barrier;
    assign accessed_outcome_control_check_enters = out_outcome_control_check_enters;
    assign accessed_outcome_control_check_leaves = out_outcome_control_check_leaves;
    assign accessed_outcome_control_check_steps = out_outcome_control_check_steps;
    assign accessed_outcome_control_float = out_outcome_control_float;
    assign accessed_outcome_control_writes_float = out_outcome_control_writes_float;
    assign accessed_outcome_control_float_store = out_outcome_control_float_store;
    assign accessed_outcome_control_first_half = out_outcome_control_first_half;
    assign accessed_outcome_control_second_half = out_outcome_control_second_half;
    assign accessed_outcome_annulled = out_outcome_annulled;
    assign accessed_outcome_result = out_outcome_result;
    assign accessed_outcome_address = out_outcome_address;
    assign accessed_outcome_lanes = out_outcome_lanes;
    assign accessed_outcome_rs1 = out_outcome_rs1;
    assign accessed_outcome_rs2 = out_outcome_rs2;
    assign accessed_outcome_next_pc = out_outcome_next_pc;
    assign accessed_outcome_taken = out_outcome_taken;
    assign accessed_outcome_mispredicted = out_outcome_mispredicted;
    assign accessed_outcome_failed = out_outcome_failed;
    assign accessed_outcome_expected = out_outcome_expected;
    assign accessed_value = out_value;
    assign accessed_word = out_word;
    assign accessed_has_line = out_has_line;
    assign accessed_way = out_way;
    assign correction_valid = corrects || (executed_valid && outcome_mispredicted);
    assign forward_writes = executed_valid && control_writes && !outcome_step_guess_line_valid;
    assign forward_rd = outcome_step_word[11:7];
    assign forward_pending = forward_writes && control_late;
    assign forward_value = loaded_value;
    assign outcome_step_pc = executed_outcome_step_pc;
    assign outcome_step_word = executed_outcome_step_word;
    assign outcome_step_in_line = executed_outcome_step_in_line;
    assign outcome_step_last = executed_outcome_step_last;
    assign outcome_step_guess_branch_taken = executed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = executed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = executed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = executed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = executed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = executed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = executed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = executed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = executed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = executed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = executed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = executed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = executed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = executed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = executed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = executed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = executed_outcome_control_reads_rs2;
    assign outcome_control_writes = executed_outcome_control_writes;
    assign outcome_control_late = executed_outcome_control_late;
    assign outcome_control_deferred = executed_outcome_control_deferred;
    assign outcome_control_alu_subtract = executed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = executed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = executed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = executed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = executed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = executed_outcome_control_load;
    assign outcome_control_store = executed_outcome_control_store;
    assign outcome_control_byte = executed_outcome_control_byte;
    assign outcome_control_half = executed_outcome_control_half;
    assign outcome_control_multiply = executed_outcome_control_multiply;
    assign outcome_control_branch = executed_outcome_control_branch;
    assign outcome_control_jump = executed_outcome_control_jump;
    assign outcome_control_indirect = executed_outcome_control_indirect;
    assign outcome_control_call = executed_outcome_control_call;
    assign outcome_control_returns = executed_outcome_control_returns;
    assign outcome_control_skip = executed_outcome_control_skip;
    assign outcome_control_may_send = executed_outcome_control_may_send;
    assign outcome_control_send = executed_outcome_control_send;
    assign outcome_control_tagged = executed_outcome_control_tagged;
    assign outcome_control_check_expects = executed_outcome_control_check_expects;
    assign outcome_control_check_index = executed_outcome_control_check_index;
    assign outcome_control_check_barrier = executed_outcome_control_check_barrier;
    assign outcome_control_check_enters = executed_outcome_control_check_enters;
    assign outcome_control_check_leaves = executed_outcome_control_check_leaves;
    assign outcome_control_check_steps = executed_outcome_control_check_steps;
    assign outcome_control_float = executed_outcome_control_float;
    assign outcome_control_writes_float = executed_outcome_control_writes_float;
    assign outcome_control_float_store = executed_outcome_control_float_store;
    assign outcome_control_first_half = executed_outcome_control_first_half;
    assign outcome_control_second_half = executed_outcome_control_second_half;
    assign outcome_annulled = executed_outcome_annulled;
    assign outcome_result = executed_outcome_result;
    assign outcome_address = executed_outcome_address;
    assign outcome_lanes = executed_outcome_lanes;
    assign outcome_rs1 = executed_outcome_rs1;
    assign outcome_rs2 = executed_outcome_rs2;
    assign outcome_next_pc = executed_outcome_next_pc;
    assign outcome_taken = executed_outcome_taken;
    assign outcome_mispredicted = executed_outcome_mispredicted;
    assign outcome_failed = executed_outcome_failed;
    assign outcome_expected = executed_outcome_expected;
    assign settled_step_pc = outcome_step_pc;
    assign settled_step_word = outcome_step_word;
    assign settled_step_in_line = outcome_step_in_line;
    assign settled_step_last = outcome_step_last;
    assign settled_step_guess_branch_taken = outcome_step_guess_branch_taken;
    assign settled_step_guess_branch_known = outcome_step_guess_branch_known;
    assign settled_step_guess_branch_conditional = outcome_step_guess_branch_conditional;
    assign settled_step_guess_branch_sends = outcome_step_guess_branch_sends;
    assign settled_step_guess_branch_varies = outcome_step_guess_branch_varies;
    assign settled_step_guess_branch_strength = outcome_step_guess_branch_strength;
    assign settled_step_guess_branch_trust = outcome_step_guess_branch_trust;
    assign settled_step_guess_branch_pattern = outcome_step_guess_branch_pattern;
    assign settled_step_guess_branch_rival = outcome_step_guess_branch_rival;
    assign settled_step_guess_branch_row = outcome_step_guess_branch_row;
    assign settled_step_guess_branch_pattern_row = outcome_step_guess_branch_pattern_row;
    assign settled_step_guess_branch_target_row = outcome_step_guess_branch_target_row;
    assign settled_step_guess_line_valid = outcome_step_guess_line_valid;
    assign settled_step_guess_line_empty = outcome_step_guess_line_empty;
    assign settled_step_guess_line_entry = outcome_step_guess_line_entry;
    assign settled_control_reads_rs1 = outcome_control_reads_rs1;
    assign settled_control_reads_rs2 = outcome_control_reads_rs2;
    assign settled_control_writes = outcome_control_writes;
    assign settled_control_late = outcome_control_late;
    assign settled_control_deferred = outcome_control_deferred;
    assign settled_control_alu_subtract = outcome_control_alu_subtract;
    assign settled_control_alu_bitwise = outcome_control_alu_bitwise;
    assign settled_control_alu_shift = outcome_control_alu_shift;
    assign settled_control_alu_set_if_less = outcome_control_alu_set_if_less;
    assign settled_control_alu_compares_unsigned = outcome_control_alu_compares_unsigned;
    assign settled_control_load = outcome_control_load;
    assign settled_control_store = outcome_control_store;
    assign settled_control_byte = outcome_control_byte;
    assign settled_control_half = outcome_control_half;
    assign settled_control_multiply = outcome_control_multiply;
    assign settled_control_branch = outcome_control_branch;
    assign settled_control_jump = outcome_control_jump;
    assign settled_control_indirect = outcome_control_indirect;
    assign settled_control_call = outcome_control_call;
    assign settled_control_returns = outcome_control_returns;
    assign settled_control_skip = outcome_control_skip;
    assign settled_control_may_send = outcome_control_may_send;
    assign settled_control_send = outcome_control_send;
    assign settled_control_tagged = outcome_control_tagged;
    assign settled_control_check_expects = outcome_control_check_expects;
    assign settled_control_check_index = outcome_control_check_index;
    assign settled_control_check_barrier = outcome_control_check_barrier;
    assign settled_control_check_enters = outcome_control_check_enters;
    assign settled_control_check_leaves = outcome_control_check_leaves;
    assign settled_control_check_steps = outcome_control_check_steps;
    assign settled_control_float = outcome_control_float;
    assign settled_control_writes_float = outcome_control_writes_float;
    assign settled_control_float_store = outcome_control_float_store;
    assign settled_control_first_half = outcome_control_first_half;
    assign settled_control_second_half = outcome_control_second_half;
    assign settled_annulled = outcome_annulled;
    assign settled_result = outcome_result;
    assign settled_address = outcome_address;
    assign settled_lanes = outcome_lanes;
    assign settled_rs1 = outcome_rs1;
    assign settled_rs2 = outcome_rs2;
    assign settled_expected = outcome_expected;
    assign control_reads_rs1 = outcome_control_reads_rs1;
    assign control_reads_rs2 = outcome_control_reads_rs2;
    assign control_writes = outcome_control_writes;
    assign control_late = outcome_control_late;
    assign control_deferred = outcome_control_deferred;
    assign control_alu_subtract = outcome_control_alu_subtract;
    assign control_alu_bitwise = outcome_control_alu_bitwise;
    assign control_alu_shift = outcome_control_alu_shift;
    assign control_alu_set_if_less = outcome_control_alu_set_if_less;
    assign control_alu_compares_unsigned = outcome_control_alu_compares_unsigned;
    assign control_load = outcome_control_load;
    assign control_store = outcome_control_store;
    assign control_byte = outcome_control_byte;
    assign control_half = outcome_control_half;
    assign control_multiply = outcome_control_multiply;
    assign control_branch = outcome_control_branch;
    assign control_jump = outcome_control_jump;
    assign control_indirect = outcome_control_indirect;
    assign control_call = outcome_control_call;
    assign control_returns = outcome_control_returns;
    assign control_skip = outcome_control_skip;
    assign control_may_send = outcome_control_may_send;
    assign control_send = outcome_control_send;
    assign control_tagged = outcome_control_tagged;
    assign control_check_expects = outcome_control_check_expects;
    assign control_check_index = outcome_control_check_index;
    assign control_check_barrier = outcome_control_check_barrier;
    assign control_check_enters = outcome_control_check_enters;
    assign control_check_leaves = outcome_control_check_leaves;
    assign control_check_steps = outcome_control_check_steps;
    assign control_float = outcome_control_float;
    assign control_writes_float = outcome_control_writes_float;
    assign control_float_store = outcome_control_float_store;
    assign control_first_half = outcome_control_first_half;
    assign control_second_half = outcome_control_second_half;
    assign live = executed_valid && !busy && !corrects;
    assign offset = outcome_address[1:0];
    assign misaligned = !control_byte && (offset[0] || (offset[1] && !control_half));
    assign asks = (executed_task != Task_None) || (misaligned && (control_load || control_store));
    assign computed = alu_0_result;
    assign takes_word = control_load && !control_check_steps;
    assign refused = (control_check_enters && (outcome_result < limits_stack)) || (control_check_barrier && outcome_rs2[0] && (outcome_rs2 < limits_old) && (outcome_rs1 >= limits_old));
    assign cannot_branch = HAS_CHECKS && control_tagged && control_branch && (outcome_rs1[0] || outcome_rs2[0]);

    always @(*) begin
        correction_pc = outcome_next_pc;
        if (corrects) begin
            correction_pc = out_outcome_next_pc;
        end
    end

    always @(*) begin
        settled_next_pc = outcome_next_pc;
        if (control_deferred && control_branch) begin
            if (!alu_0_condition) begin
                settled_next_pc = outcome_result;
            end
        end
        if (cannot_branch) begin
            settled_next_pc = outcome_result;
        end
    end

    always @(*) begin
        settled_taken = outcome_taken;
        if (control_deferred && control_branch) begin
            if (!alu_0_condition) begin
                settled_taken = 1'd0;
            end
        end
        if (cannot_branch) begin
            settled_taken = 1'd0;
        end
    end

    always @(*) begin
        settled_mispredicted = outcome_mispredicted;
        if (control_deferred && control_branch) begin
            settled_mispredicted = executed_wrong_if_taken;
            if (!alu_0_condition) begin
                settled_mispredicted = executed_wrong_unless_taken;
            end
        end
        if (cannot_branch) begin
            settled_mispredicted = 1'd0;
        end
    end

    always @(*) begin
        settled_failed = outcome_failed;
        if (control_deferred) begin
            settled_failed = control_tagged && (outcome_rs1[0] || outcome_rs2[0] || (alu_0_overflow && !(HAS_CHECKS && control_branch)));
        end
        if (refused) begin
            settled_failed = 1'd1;
        end
    end

    always @(*) begin
        if (takes_word && bypass_stale) begin
            early = bypass_data;
        end else if (takes_word || executed_to_integer || control_multiply) begin
            early = 32'd0;
        end else begin
            early = outcome_result;
        end
    end

    always @(*) begin
        lacks_bytes = |(outcome_lanes & ~lookup_present);
        if (bypass_stale) begin
            lacks_bytes = !bypass_supplies || control_check_steps;
        end
    end

    always @(*) begin
        loaded_lanes = 4'd0;
        if (takes_word && !bypass_stale) begin
            loaded_lanes = outcome_lanes;
        end
    end

    initial begin
        out_valid = 1'd0;
        out_has_task = 1'd0;
        out_data_missed = 1'd0;
        out_line_unconfirmed = 1'd0;
        out_task = 5'd0;
        out_cause = 5'd0;
        out_outcome_step_pc = 32'd0;
        out_outcome_step_word = 32'd0;
        out_outcome_step_in_line = 1'd0;
        out_outcome_step_last = 1'd0;
        out_outcome_step_guess_branch_taken = 1'd0;
        out_outcome_step_guess_branch_known = 1'd0;
        out_outcome_step_guess_branch_conditional = 1'd0;
        out_outcome_step_guess_branch_sends = 1'd0;
        out_outcome_step_guess_branch_varies = 1'd0;
        out_outcome_step_guess_branch_strength = 2'd0;
        out_outcome_step_guess_branch_trust = 2'd0;
        out_outcome_step_guess_branch_pattern = 2'd0;
        out_outcome_step_guess_branch_rival = 4'd0;
        out_outcome_step_guess_branch_row = 13'd0;
        out_outcome_step_guess_branch_pattern_row = 14'd0;
        out_outcome_step_guess_branch_target_row = 13'd0;
        out_outcome_step_guess_line_valid = 1'd0;
        out_outcome_step_guess_line_empty = 1'd0;
        out_outcome_step_guess_line_entry = 13'd0;
        out_outcome_control_reads_rs1 = 1'd0;
        out_outcome_control_reads_rs2 = 1'd0;
        out_outcome_control_writes = 1'd0;
        out_outcome_control_late = 1'd0;
        out_outcome_control_deferred = 1'd0;
        out_outcome_control_alu_subtract = 1'd0;
        out_outcome_control_alu_bitwise = 1'd0;
        out_outcome_control_alu_shift = 1'd0;
        out_outcome_control_alu_set_if_less = 1'd0;
        out_outcome_control_alu_compares_unsigned = 1'd0;
        out_outcome_control_load = 1'd0;
        out_outcome_control_store = 1'd0;
        out_outcome_control_byte = 1'd0;
        out_outcome_control_half = 1'd0;
        out_outcome_control_multiply = 1'd0;
        out_outcome_control_branch = 1'd0;
        out_outcome_control_jump = 1'd0;
        out_outcome_control_indirect = 1'd0;
        out_outcome_control_call = 1'd0;
        out_outcome_control_returns = 1'd0;
        out_outcome_control_skip = 1'd0;
        out_outcome_control_may_send = 1'd0;
        out_outcome_control_send = 1'd0;
        out_outcome_control_tagged = 1'd0;
        out_outcome_control_check_expects = 1'd0;
        out_outcome_control_check_index = 1'd0;
        out_outcome_control_check_barrier = 1'd0;
        out_outcome_control_check_enters = 1'd0;
        out_outcome_control_check_leaves = 1'd0;
        out_outcome_control_check_steps = 1'd0;
        out_outcome_control_float = 1'd0;
        out_outcome_control_writes_float = 1'd0;
        out_outcome_control_float_store = 1'd0;
        out_outcome_control_first_half = 1'd0;
        out_outcome_control_second_half = 1'd0;
        out_outcome_annulled = 1'd0;
        out_outcome_result = 32'd0;
        out_outcome_address = 32'd0;
        out_outcome_lanes = 4'd0;
        out_outcome_rs1 = 32'd0;
        out_outcome_rs2 = 32'd0;
        out_outcome_next_pc = 32'd0;
        out_outcome_taken = 1'd0;
        out_outcome_mispredicted = 1'd0;
        out_outcome_failed = 1'd0;
        out_outcome_expected = 32'd0;
        out_value = 32'd0;
        out_word = 32'd0;
        out_has_line = 1'd0;
        out_way = 2'd0;
        corrects = 1'd0;
    end

    always @(posedge clock) begin
        corrects <= 1'd0;
        if (control_deferred && control_branch) begin
            corrects <= live && settled_mispredicted;
        end
        out_valid <= live;
        out_has_task <= has_task_chosen;
        out_data_missed <= data_missed_chosen;
        out_line_unconfirmed <= 1'd0;
        out_line_unconfirmed <= confirm_0_unconfirmed;
        if (accessing) begin
            out_word <= arriving;
        end else if (!busy) begin
            out_word <= lookup_word;
        end
        out_value <= value_chosen;
        if (!busy) begin
            out_task <= Task_Raise;
            out_outcome_step_pc <= settled_step_pc;
            out_outcome_step_word <= settled_step_word;
            out_outcome_step_in_line <= settled_step_in_line;
            out_outcome_step_last <= settled_step_last;
            out_outcome_step_guess_branch_taken <= settled_step_guess_branch_taken;
            out_outcome_step_guess_branch_known <= settled_step_guess_branch_known;
            out_outcome_step_guess_branch_conditional <= settled_step_guess_branch_conditional;
            out_outcome_step_guess_branch_sends <= settled_step_guess_branch_sends;
            out_outcome_step_guess_branch_varies <= settled_step_guess_branch_varies;
            out_outcome_step_guess_branch_strength <= settled_step_guess_branch_strength;
            out_outcome_step_guess_branch_trust <= settled_step_guess_branch_trust;
            out_outcome_step_guess_branch_pattern <= settled_step_guess_branch_pattern;
            out_outcome_step_guess_branch_rival <= settled_step_guess_branch_rival;
            out_outcome_step_guess_branch_row <= settled_step_guess_branch_row;
            out_outcome_step_guess_branch_pattern_row <= settled_step_guess_branch_pattern_row;
            out_outcome_step_guess_branch_target_row <= settled_step_guess_branch_target_row;
            out_outcome_step_guess_line_valid <= settled_step_guess_line_valid;
            out_outcome_step_guess_line_empty <= settled_step_guess_line_empty;
            out_outcome_step_guess_line_entry <= settled_step_guess_line_entry;
            out_outcome_control_reads_rs1 <= settled_control_reads_rs1;
            out_outcome_control_reads_rs2 <= settled_control_reads_rs2;
            out_outcome_control_writes <= settled_control_writes;
            out_outcome_control_late <= settled_control_late;
            out_outcome_control_deferred <= settled_control_deferred;
            out_outcome_control_alu_subtract <= settled_control_alu_subtract;
            out_outcome_control_alu_bitwise <= settled_control_alu_bitwise;
            out_outcome_control_alu_shift <= settled_control_alu_shift;
            out_outcome_control_alu_set_if_less <= settled_control_alu_set_if_less;
            out_outcome_control_alu_compares_unsigned <= settled_control_alu_compares_unsigned;
            out_outcome_control_load <= settled_control_load;
            out_outcome_control_store <= settled_control_store;
            out_outcome_control_byte <= settled_control_byte;
            out_outcome_control_half <= settled_control_half;
            out_outcome_control_multiply <= settled_control_multiply;
            out_outcome_control_branch <= settled_control_branch;
            out_outcome_control_jump <= settled_control_jump;
            out_outcome_control_indirect <= settled_control_indirect;
            out_outcome_control_call <= settled_control_call;
            out_outcome_control_returns <= settled_control_returns;
            out_outcome_control_skip <= settled_control_skip;
            out_outcome_control_may_send <= settled_control_may_send;
            out_outcome_control_send <= settled_control_send;
            out_outcome_control_tagged <= settled_control_tagged;
            out_outcome_control_check_expects <= settled_control_check_expects;
            out_outcome_control_check_index <= settled_control_check_index;
            out_outcome_control_check_barrier <= settled_control_check_barrier;
            out_outcome_control_check_enters <= settled_control_check_enters;
            out_outcome_control_check_leaves <= settled_control_check_leaves;
            out_outcome_control_check_steps <= settled_control_check_steps;
            out_outcome_control_float <= settled_control_float;
            out_outcome_control_writes_float <= settled_control_writes_float;
            out_outcome_control_float_store <= settled_control_float_store;
            out_outcome_control_first_half <= settled_control_first_half;
            out_outcome_control_second_half <= settled_control_second_half;
            out_outcome_annulled <= settled_annulled;
            out_outcome_result <= settled_result;
            out_outcome_address <= settled_address;
            out_outcome_lanes <= settled_lanes;
            out_outcome_rs1 <= settled_rs1;
            out_outcome_rs2 <= settled_rs2;
            out_outcome_next_pc <= settled_next_pc;
            out_outcome_taken <= settled_taken;
            out_outcome_mispredicted <= settled_mispredicted;
            out_outcome_failed <= settled_failed;
            out_outcome_expected <= settled_expected;
            out_has_line <= lookup_hit;
            out_way <= lookup_way;
            if (executed_task != Task_None) begin
                out_task <= executed_task;
                out_cause <= executed_cause;
            end else if (control_load) begin
                out_cause <= CAUSES_LOAD_MISALIGNED;
            end else if (control_store) begin
                out_cause <= CAUSES_STORE_MISALIGNED;
            end else begin
                out_cause <= CAUSES_FETCH_MISALIGNED;
            end
        end
    end
endmodule

module picmode_memory_confirm (
    input wire live,
    input wire executed_valid,
    input wire [31:0] executed_outcome_step_pc,
    input wire [31:0] executed_outcome_step_word,
    input wire executed_outcome_step_in_line,
    input wire executed_outcome_step_last,
    input wire executed_outcome_step_guess_branch_taken,
    input wire executed_outcome_step_guess_branch_known,
    input wire executed_outcome_step_guess_branch_conditional,
    input wire executed_outcome_step_guess_branch_sends,
    input wire executed_outcome_step_guess_branch_varies,
    input wire [1:0] executed_outcome_step_guess_branch_strength,
    input wire [1:0] executed_outcome_step_guess_branch_trust,
    input wire [1:0] executed_outcome_step_guess_branch_pattern,
    input wire [3:0] executed_outcome_step_guess_branch_rival,
    input wire [12:0] executed_outcome_step_guess_branch_row,
    input wire [13:0] executed_outcome_step_guess_branch_pattern_row,
    input wire [12:0] executed_outcome_step_guess_branch_target_row,
    input wire executed_outcome_step_guess_line_valid,
    input wire executed_outcome_step_guess_line_empty,
    input wire [12:0] executed_outcome_step_guess_line_entry,
    input wire executed_outcome_control_reads_rs1,
    input wire executed_outcome_control_reads_rs2,
    input wire executed_outcome_control_writes,
    input wire executed_outcome_control_late,
    input wire executed_outcome_control_deferred,
    input wire executed_outcome_control_alu_subtract,
    input wire executed_outcome_control_alu_bitwise,
    input wire executed_outcome_control_alu_shift,
    input wire executed_outcome_control_alu_set_if_less,
    input wire executed_outcome_control_alu_compares_unsigned,
    input wire executed_outcome_control_load,
    input wire executed_outcome_control_store,
    input wire executed_outcome_control_byte,
    input wire executed_outcome_control_half,
    input wire executed_outcome_control_multiply,
    input wire executed_outcome_control_branch,
    input wire executed_outcome_control_jump,
    input wire executed_outcome_control_indirect,
    input wire executed_outcome_control_call,
    input wire executed_outcome_control_returns,
    input wire executed_outcome_control_skip,
    input wire executed_outcome_control_may_send,
    input wire executed_outcome_control_send,
    input wire executed_outcome_control_tagged,
    input wire executed_outcome_control_check_expects,
    input wire executed_outcome_control_check_index,
    input wire executed_outcome_control_check_barrier,
    input wire executed_outcome_control_check_enters,
    input wire executed_outcome_control_check_leaves,
    input wire executed_outcome_control_check_steps,
    input wire executed_outcome_control_float,
    input wire executed_outcome_control_writes_float,
    input wire executed_outcome_control_float_store,
    input wire executed_outcome_control_first_half,
    input wire executed_outcome_control_second_half,
    input wire executed_outcome_annulled,
    input wire [31:0] executed_outcome_result,
    input wire [31:0] executed_outcome_address,
    input wire [3:0] executed_outcome_lanes,
    input wire [31:0] executed_outcome_rs1,
    input wire [31:0] executed_outcome_rs2,
    input wire [31:0] executed_outcome_next_pc,
    input wire executed_outcome_taken,
    input wire executed_outcome_mispredicted,
    input wire executed_outcome_failed,
    input wire [31:0] executed_outcome_expected,
    input wire [4:0] executed_task,
    input wire [4:0] executed_cause,
    input wire executed_to_integer,
    input wire executed_doubted,
    input wire executed_wrong_if_taken,
    input wire executed_wrong_unless_taken,
    input wire failed,
    input wire [31:0] word,
    input wire stale,
    output wire unconfirmed
);
    localparam HAS_CHECKS = 1'd1;
    wire [31:0] outcome_step_pc;
    wire [31:0] outcome_step_word;
    wire outcome_step_in_line;
    wire outcome_step_last;
    wire outcome_step_guess_branch_taken;
    wire outcome_step_guess_branch_known;
    wire outcome_step_guess_branch_conditional;
    wire outcome_step_guess_branch_sends;
    wire outcome_step_guess_branch_varies;
    wire [1:0] outcome_step_guess_branch_strength;
    wire [1:0] outcome_step_guess_branch_trust;
    wire [1:0] outcome_step_guess_branch_pattern;
    wire [3:0] outcome_step_guess_branch_rival;
    wire [12:0] outcome_step_guess_branch_row;
    wire [13:0] outcome_step_guess_branch_pattern_row;
    wire [12:0] outcome_step_guess_branch_target_row;
    wire outcome_step_guess_line_valid;
    wire outcome_step_guess_line_empty;
    wire [12:0] outcome_step_guess_line_entry;
    wire outcome_control_reads_rs1;
    wire outcome_control_reads_rs2;
    wire outcome_control_writes;
    wire outcome_control_late;
    wire outcome_control_deferred;
    wire outcome_control_alu_subtract;
    wire outcome_control_alu_bitwise;
    wire outcome_control_alu_shift;
    wire outcome_control_alu_set_if_less;
    wire outcome_control_alu_compares_unsigned;
    wire outcome_control_load;
    wire outcome_control_store;
    wire outcome_control_byte;
    wire outcome_control_half;
    wire outcome_control_multiply;
    wire outcome_control_branch;
    wire outcome_control_jump;
    wire outcome_control_indirect;
    wire outcome_control_call;
    wire outcome_control_returns;
    wire outcome_control_skip;
    wire outcome_control_may_send;
    wire outcome_control_send;
    wire outcome_control_tagged;
    wire outcome_control_check_expects;
    wire outcome_control_check_index;
    wire outcome_control_check_barrier;
    wire outcome_control_check_enters;
    wire outcome_control_check_leaves;
    wire outcome_control_check_steps;
    wire outcome_control_float;
    wire outcome_control_writes_float;
    wire outcome_control_float_store;
    wire outcome_control_first_half;
    wire outcome_control_second_half;
    wire outcome_annulled;
    wire [31:0] outcome_result;
    wire [31:0] outcome_address;
    wire [3:0] outcome_lanes;
    wire [31:0] outcome_rs1;
    wire [31:0] outcome_rs2;
    wire [31:0] outcome_next_pc;
    wire outcome_taken;
    wire outcome_mispredicted;
    wire outcome_failed;
    wire [31:0] outcome_expected;
    wire control_reads_rs1;
    wire control_reads_rs2;
    wire control_writes;
    wire control_late;
    wire control_deferred;
    wire control_alu_subtract;
    wire control_alu_bitwise;
    wire control_alu_shift;
    wire control_alu_set_if_less;
    wire control_alu_compares_unsigned;
    wire control_load;
    wire control_store;
    wire control_byte;
    wire control_half;
    wire control_multiply;
    wire control_branch;
    wire control_jump;
    wire control_indirect;
    wire control_call;
    wire control_returns;
    wire control_skip;
    wire control_may_send;
    wire control_send;
    wire control_tagged;
    wire control_check_expects;
    wire control_check_index;
    wire control_check_barrier;
    wire control_check_enters;
    wire control_check_leaves;
    wire control_check_steps;
    wire control_float;
    wire control_writes_float;
    wire control_float_store;
    wire control_first_half;
    wire control_second_half;
    wire guessed;
    wire compares;
    reg supplies;
    wire doubted;
    wire doubted_if_failed;
    wire doubted_otherwise;
    wire [20:0] spare;
    wire loaded_yes;
    wire needs_equal_chosen;
    wire needs_within_chosen;
    wire verdict_wrong;

    picmode_memory_confirm_loaded loaded (
        .a(word),
        .b(outcome_expected),
        .yes(loaded_yes)
    );

    picmode_fetch_moves needs_equal (
        .when(failed),
        .then(live && doubted_if_failed),
        .otherwise(live && (doubted_otherwise || compares)),
        .chosen(needs_equal_chosen)
    );

    picmode_fetch_moves needs_within (
        .when(failed),
        .then(live && doubted_if_failed),
        .otherwise(live && (doubted_otherwise || control_check_index)),
        .chosen(needs_within_chosen)
    );

    picmode_memory_confirm_verdict verdict (
        .needs_equal(needs_equal_chosen),
        .needs_within(needs_within_chosen),
        .equal(loaded_yes),
        .beyond(HAS_CHECKS && spare[20]),
        .wrong(verdict_wrong)
    );

    assign unconfirmed = verdict_wrong;
    assign outcome_step_pc = executed_outcome_step_pc;
    assign outcome_step_word = executed_outcome_step_word;
    assign outcome_step_in_line = executed_outcome_step_in_line;
    assign outcome_step_last = executed_outcome_step_last;
    assign outcome_step_guess_branch_taken = executed_outcome_step_guess_branch_taken;
    assign outcome_step_guess_branch_known = executed_outcome_step_guess_branch_known;
    assign outcome_step_guess_branch_conditional = executed_outcome_step_guess_branch_conditional;
    assign outcome_step_guess_branch_sends = executed_outcome_step_guess_branch_sends;
    assign outcome_step_guess_branch_varies = executed_outcome_step_guess_branch_varies;
    assign outcome_step_guess_branch_strength = executed_outcome_step_guess_branch_strength;
    assign outcome_step_guess_branch_trust = executed_outcome_step_guess_branch_trust;
    assign outcome_step_guess_branch_pattern = executed_outcome_step_guess_branch_pattern;
    assign outcome_step_guess_branch_rival = executed_outcome_step_guess_branch_rival;
    assign outcome_step_guess_branch_row = executed_outcome_step_guess_branch_row;
    assign outcome_step_guess_branch_pattern_row = executed_outcome_step_guess_branch_pattern_row;
    assign outcome_step_guess_branch_target_row = executed_outcome_step_guess_branch_target_row;
    assign outcome_step_guess_line_valid = executed_outcome_step_guess_line_valid;
    assign outcome_step_guess_line_empty = executed_outcome_step_guess_line_empty;
    assign outcome_step_guess_line_entry = executed_outcome_step_guess_line_entry;
    assign outcome_control_reads_rs1 = executed_outcome_control_reads_rs1;
    assign outcome_control_reads_rs2 = executed_outcome_control_reads_rs2;
    assign outcome_control_writes = executed_outcome_control_writes;
    assign outcome_control_late = executed_outcome_control_late;
    assign outcome_control_deferred = executed_outcome_control_deferred;
    assign outcome_control_alu_subtract = executed_outcome_control_alu_subtract;
    assign outcome_control_alu_bitwise = executed_outcome_control_alu_bitwise;
    assign outcome_control_alu_shift = executed_outcome_control_alu_shift;
    assign outcome_control_alu_set_if_less = executed_outcome_control_alu_set_if_less;
    assign outcome_control_alu_compares_unsigned = executed_outcome_control_alu_compares_unsigned;
    assign outcome_control_load = executed_outcome_control_load;
    assign outcome_control_store = executed_outcome_control_store;
    assign outcome_control_byte = executed_outcome_control_byte;
    assign outcome_control_half = executed_outcome_control_half;
    assign outcome_control_multiply = executed_outcome_control_multiply;
    assign outcome_control_branch = executed_outcome_control_branch;
    assign outcome_control_jump = executed_outcome_control_jump;
    assign outcome_control_indirect = executed_outcome_control_indirect;
    assign outcome_control_call = executed_outcome_control_call;
    assign outcome_control_returns = executed_outcome_control_returns;
    assign outcome_control_skip = executed_outcome_control_skip;
    assign outcome_control_may_send = executed_outcome_control_may_send;
    assign outcome_control_send = executed_outcome_control_send;
    assign outcome_control_tagged = executed_outcome_control_tagged;
    assign outcome_control_check_expects = executed_outcome_control_check_expects;
    assign outcome_control_check_index = executed_outcome_control_check_index;
    assign outcome_control_check_barrier = executed_outcome_control_check_barrier;
    assign outcome_control_check_enters = executed_outcome_control_check_enters;
    assign outcome_control_check_leaves = executed_outcome_control_check_leaves;
    assign outcome_control_check_steps = executed_outcome_control_check_steps;
    assign outcome_control_float = executed_outcome_control_float;
    assign outcome_control_writes_float = executed_outcome_control_writes_float;
    assign outcome_control_float_store = executed_outcome_control_float_store;
    assign outcome_control_first_half = executed_outcome_control_first_half;
    assign outcome_control_second_half = executed_outcome_control_second_half;
    assign outcome_annulled = executed_outcome_annulled;
    assign outcome_result = executed_outcome_result;
    assign outcome_address = executed_outcome_address;
    assign outcome_lanes = executed_outcome_lanes;
    assign outcome_rs1 = executed_outcome_rs1;
    assign outcome_rs2 = executed_outcome_rs2;
    assign outcome_next_pc = executed_outcome_next_pc;
    assign outcome_taken = executed_outcome_taken;
    assign outcome_mispredicted = executed_outcome_mispredicted;
    assign outcome_failed = executed_outcome_failed;
    assign outcome_expected = executed_outcome_expected;
    assign control_reads_rs1 = outcome_control_reads_rs1;
    assign control_reads_rs2 = outcome_control_reads_rs2;
    assign control_writes = outcome_control_writes;
    assign control_late = outcome_control_late;
    assign control_deferred = outcome_control_deferred;
    assign control_alu_subtract = outcome_control_alu_subtract;
    assign control_alu_bitwise = outcome_control_alu_bitwise;
    assign control_alu_shift = outcome_control_alu_shift;
    assign control_alu_set_if_less = outcome_control_alu_set_if_less;
    assign control_alu_compares_unsigned = outcome_control_alu_compares_unsigned;
    assign control_load = outcome_control_load;
    assign control_store = outcome_control_store;
    assign control_byte = outcome_control_byte;
    assign control_half = outcome_control_half;
    assign control_multiply = outcome_control_multiply;
    assign control_branch = outcome_control_branch;
    assign control_jump = outcome_control_jump;
    assign control_indirect = outcome_control_indirect;
    assign control_call = outcome_control_call;
    assign control_returns = outcome_control_returns;
    assign control_skip = outcome_control_skip;
    assign control_may_send = outcome_control_may_send;
    assign control_send = outcome_control_send;
    assign control_tagged = outcome_control_tagged;
    assign control_check_expects = outcome_control_check_expects;
    assign control_check_index = outcome_control_check_index;
    assign control_check_barrier = outcome_control_check_barrier;
    assign control_check_enters = outcome_control_check_enters;
    assign control_check_leaves = outcome_control_check_leaves;
    assign control_check_steps = outcome_control_check_steps;
    assign control_float = outcome_control_float;
    assign control_writes_float = outcome_control_writes_float;
    assign control_float_store = outcome_control_float_store;
    assign control_first_half = outcome_control_first_half;
    assign control_second_half = outcome_control_second_half;
    assign guessed = outcome_step_guess_line_valid;
    assign compares = control_load && (control_send || control_check_leaves);
    assign doubted = executed_doubted || (compares && stale) || (control_send && !control_check_expects && !guessed) || (control_send && !control_load && !supplies) || (control_check_index && ((|(outcome_rs2 & 32'hffe00001)) || (outcome_rs2 == 32'd0)));
    assign doubted_if_failed = doubted || !guessed || !supplies;
    assign doubted_otherwise = doubted || (guessed && control_may_send && !control_send);
    assign spare = {1'd0, word[20:1]} - {1'd0, outcome_rs2[20:1]};

    always @(*) begin
        supplies = outcome_expected == 32'd0;
        if (control_send && !executed_to_integer) begin
            supplies = outcome_expected == outcome_rs1;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_memory_confirm_verdict (
    input wire needs_equal,
    input wire needs_within,
    input wire equal,
    input wire beyond,
    output wire wrong
);
    assign wrong = (needs_equal && (needs_within || !equal)) || (needs_within && beyond);
endmodule

(* keep_hierarchy *)
module picmode_memory_confirm_loaded (
    input wire [31:0] a,
    input wire [31:0] b,
    output wire yes
);
    localparam [31:0] MASK = 32'hffffffff;
    assign yes = (a & MASK) == (b & MASK);
endmodule

module picmode_memory_loaded (
    input wire [31:0] word,
    input wire [3:0] lanes,
    input wire keeps_sign,
    input wire [31:0] otherwise,
    output wire [31:0] value
);
    wire [3:0] lowest;
    reg [3:0] highest;
    wire [31:0] gather_parts_0;
    wire [31:0] gather_parts_1;
    wire [31:0] gather_parts_2;
    wire [31:0] merged_any;

    picmode_memory_loaded_gather gather (
        .word(word),
        .first(lowest),
        .second((lowest << 32'd1) & lanes),
        .upper(&lanes),
        .second_sign(highest & lowest),
        .upper_sign(highest),
        .parts_0(gather_parts_0),
        .parts_1(gather_parts_1),
        .parts_2(gather_parts_2)
    );

    picmode_memory_loaded_merged merged (
        .words_0(gather_parts_0),
        .words_1(gather_parts_1),
        .words_2(gather_parts_2),
        .words_3(otherwise),
        .any(merged_any)
    );

    assign value = merged_any;
    assign lowest = lanes & ~(lanes << 32'd1);

    always @(*) begin
        highest = 4'd0;
        if (keeps_sign && !(&lanes)) begin
            highest = lanes & ~(lanes >> 32'd1);
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_memory_loaded_merged (
    input wire [31:0] words_0,
    input wire [31:0] words_1,
    input wire [31:0] words_2,
    input wire [31:0] words_3,
    output wire [31:0] any
);
    assign any = words_0 | words_1 | words_2 | words_3;
endmodule

(* keep_hierarchy *)
module picmode_memory_loaded_gather (
    input wire [31:0] word,
    input wire [3:0] first,
    input wire [3:0] second,
    input wire upper,
    input wire [3:0] second_sign,
    input wire [3:0] upper_sign,
    output wire [31:0] parts_0,
    output wire [31:0] parts_1,
    output wire [31:0] parts_2
);
    reg [7:0] low_0;
    reg [7:0] low_1;
    reg [7:0] low_2;
    reg [7:0] low_3;
    reg [7:0] high_0;
    reg [7:0] high_1;
    reg [7:0] high_2;
    reg [7:0] high_3;
    reg [31:0] second_fill_0;
    reg [31:0] second_fill_1;
    reg [31:0] second_fill_2;
    reg [31:0] second_fill_3;
    reg [31:0] upper_fill_0;
    reg [31:0] upper_fill_1;
    reg [31:0] upper_fill_2;
    reg [31:0] upper_fill_3;
    reg [31:0] upper_half;

    assign parts_0 = upper_half | ({24'd0, high_1 | high_3} << 32'd8);
    assign parts_1 = {24'd0, low_0 | low_1} | second_fill_0 | second_fill_1 | upper_fill_0 | upper_fill_1;
    assign parts_2 = {24'd0, low_2 | low_3} | second_fill_2 | second_fill_3 | upper_fill_2 | upper_fill_3;

    always @(*) begin
        low_0 = 8'd0;
        if (first[0]) begin
            low_0 = word[7:0];
        end
    end

    always @(*) begin
        low_1 = 8'd0;
        if (first[1]) begin
            low_1 = word[15:8];
        end
    end

    always @(*) begin
        low_2 = 8'd0;
        if (first[2]) begin
            low_2 = word[23:16];
        end
    end

    always @(*) begin
        low_3 = 8'd0;
        if (first[3]) begin
            low_3 = word[31:24];
        end
    end

    always @(*) begin
        high_0 = 8'd0;
        if (second[0]) begin
            high_0 = word[7:0];
        end
    end

    always @(*) begin
        high_1 = 8'd0;
        if (second[1]) begin
            high_1 = word[15:8];
        end
    end

    always @(*) begin
        high_2 = 8'd0;
        if (second[2]) begin
            high_2 = word[23:16];
        end
    end

    always @(*) begin
        high_3 = 8'd0;
        if (second[3]) begin
            high_3 = word[31:24];
        end
    end

    always @(*) begin
        second_fill_0 = 32'd0;
        if (second_sign[0] && word[7]) begin
            second_fill_0 = 32'hff00;
        end
    end

    always @(*) begin
        second_fill_1 = 32'd0;
        if (second_sign[1] && word[15]) begin
            second_fill_1 = 32'hff00;
        end
    end

    always @(*) begin
        second_fill_2 = 32'd0;
        if (second_sign[2] && word[23]) begin
            second_fill_2 = 32'hff00;
        end
    end

    always @(*) begin
        second_fill_3 = 32'd0;
        if (second_sign[3] && word[31]) begin
            second_fill_3 = 32'hff00;
        end
    end

    always @(*) begin
        upper_fill_0 = 32'd0;
        if (upper_sign[0] && word[7]) begin
            upper_fill_0 = 32'hffff0000;
        end
    end

    always @(*) begin
        upper_fill_1 = 32'd0;
        if (upper_sign[1] && word[15]) begin
            upper_fill_1 = 32'hffff0000;
        end
    end

    always @(*) begin
        upper_fill_2 = 32'd0;
        if (upper_sign[2] && word[23]) begin
            upper_fill_2 = 32'hffff0000;
        end
    end

    always @(*) begin
        upper_fill_3 = 32'd0;
        if (upper_sign[3] && word[31]) begin
            upper_fill_3 = 32'hffff0000;
        end
    end

    always @(*) begin
        upper_half = 32'd0;
        if (upper) begin
            upper_half = word & 32'hffff0000;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_memory_bypass (
    input wire clock,
    input wire [31:0] address,
    input wire [3:0] lanes,
    input wire [31:0] newer_step_pc,
    input wire [31:0] newer_step_word,
    input wire newer_step_in_line,
    input wire newer_step_last,
    input wire newer_step_guess_branch_taken,
    input wire newer_step_guess_branch_known,
    input wire newer_step_guess_branch_conditional,
    input wire newer_step_guess_branch_sends,
    input wire newer_step_guess_branch_varies,
    input wire [1:0] newer_step_guess_branch_strength,
    input wire [1:0] newer_step_guess_branch_trust,
    input wire [1:0] newer_step_guess_branch_pattern,
    input wire [3:0] newer_step_guess_branch_rival,
    input wire [12:0] newer_step_guess_branch_row,
    input wire [13:0] newer_step_guess_branch_pattern_row,
    input wire [12:0] newer_step_guess_branch_target_row,
    input wire newer_step_guess_line_valid,
    input wire newer_step_guess_line_empty,
    input wire [12:0] newer_step_guess_line_entry,
    input wire newer_control_reads_rs1,
    input wire newer_control_reads_rs2,
    input wire newer_control_writes,
    input wire newer_control_late,
    input wire newer_control_deferred,
    input wire newer_control_alu_subtract,
    input wire newer_control_alu_bitwise,
    input wire newer_control_alu_shift,
    input wire newer_control_alu_set_if_less,
    input wire newer_control_alu_compares_unsigned,
    input wire newer_control_load,
    input wire newer_control_store,
    input wire newer_control_byte,
    input wire newer_control_half,
    input wire newer_control_multiply,
    input wire newer_control_branch,
    input wire newer_control_jump,
    input wire newer_control_indirect,
    input wire newer_control_call,
    input wire newer_control_returns,
    input wire newer_control_skip,
    input wire newer_control_may_send,
    input wire newer_control_send,
    input wire newer_control_tagged,
    input wire newer_control_check_expects,
    input wire newer_control_check_index,
    input wire newer_control_check_barrier,
    input wire newer_control_check_enters,
    input wire newer_control_check_leaves,
    input wire newer_control_check_steps,
    input wire newer_control_float,
    input wire newer_control_writes_float,
    input wire newer_control_float_store,
    input wire newer_control_first_half,
    input wire newer_control_second_half,
    input wire newer_annulled,
    input wire [31:0] newer_result,
    input wire [31:0] newer_address,
    input wire [3:0] newer_lanes,
    input wire [31:0] newer_rs1,
    input wire [31:0] newer_rs2,
    input wire [31:0] newer_next_pc,
    input wire newer_taken,
    input wire newer_mispredicted,
    input wire newer_failed,
    input wire [31:0] newer_expected,
    input wire newer_valid,
    input wire [31:0] older_step_pc,
    input wire [31:0] older_step_word,
    input wire older_step_in_line,
    input wire older_step_last,
    input wire older_step_guess_branch_taken,
    input wire older_step_guess_branch_known,
    input wire older_step_guess_branch_conditional,
    input wire older_step_guess_branch_sends,
    input wire older_step_guess_branch_varies,
    input wire [1:0] older_step_guess_branch_strength,
    input wire [1:0] older_step_guess_branch_trust,
    input wire [1:0] older_step_guess_branch_pattern,
    input wire [3:0] older_step_guess_branch_rival,
    input wire [12:0] older_step_guess_branch_row,
    input wire [13:0] older_step_guess_branch_pattern_row,
    input wire [12:0] older_step_guess_branch_target_row,
    input wire older_step_guess_line_valid,
    input wire older_step_guess_line_empty,
    input wire [12:0] older_step_guess_line_entry,
    input wire older_control_reads_rs1,
    input wire older_control_reads_rs2,
    input wire older_control_writes,
    input wire older_control_late,
    input wire older_control_deferred,
    input wire older_control_alu_subtract,
    input wire older_control_alu_bitwise,
    input wire older_control_alu_shift,
    input wire older_control_alu_set_if_less,
    input wire older_control_alu_compares_unsigned,
    input wire older_control_load,
    input wire older_control_store,
    input wire older_control_byte,
    input wire older_control_half,
    input wire older_control_multiply,
    input wire older_control_branch,
    input wire older_control_jump,
    input wire older_control_indirect,
    input wire older_control_call,
    input wire older_control_returns,
    input wire older_control_skip,
    input wire older_control_may_send,
    input wire older_control_send,
    input wire older_control_tagged,
    input wire older_control_check_expects,
    input wire older_control_check_index,
    input wire older_control_check_barrier,
    input wire older_control_check_enters,
    input wire older_control_check_leaves,
    input wire older_control_check_steps,
    input wire older_control_float,
    input wire older_control_writes_float,
    input wire older_control_float_store,
    input wire older_control_first_half,
    input wire older_control_second_half,
    input wire older_annulled,
    input wire [31:0] older_result,
    input wire [31:0] older_address,
    input wire [3:0] older_lanes,
    input wire [31:0] older_rs1,
    input wire [31:0] older_rs2,
    input wire [31:0] older_next_pc,
    input wire older_taken,
    input wire older_mispredicted,
    input wire older_failed,
    input wire [31:0] older_expected,
    input wire older_valid,
    output wire stale,
    output wire supplies,
    output reg [31:0] data
);
    localparam [31:0] COMPARED = 32'h3ffc;
    localparam HAS_CHECKS = 1'd1;
    localparam HAS_DATA_CACHE = 1'd1;
    wire meets_newer;
    wire meets_older;
    wire refused;
    reg overlaps;
    reg is_newer;
    reg whole;
    reg [31:0] older_data;

    assign stale = HAS_DATA_CACHE && overlaps;
    assign supplies = whole && !(is_newer && refused);
    assign meets_newer = newer_valid && newer_control_store && (((newer_address ^ address) & COMPARED) == 32'd0) && (|(newer_lanes & lanes));
    assign meets_older = older_valid && older_control_store && !refused && (((older_address ^ address) & COMPARED) == 32'd0) && (|(older_lanes & lanes));
    assign refused = HAS_CHECKS && older_failed;

    always @(*) begin
        data = older_data;
        if (is_newer) begin
            data = older_rs2;
        end
    end

    initial begin
        overlaps = 1'd0;
        is_newer = 1'd0;
        whole = 1'd0;
        older_data = 32'd0;
    end

    always @(posedge clock) begin
        overlaps <= meets_newer || meets_older;
        is_newer <= meets_newer;
        whole <= (&lanes) && (&older_lanes);
        if (meets_newer) begin
            whole <= (&lanes) && (&newer_lanes);
        end
        older_data <= older_rs2;
    end
endmodule

module picmode_execute (
    input wire clock,
    input wire decoded_valid,
    input wire [31:0] decoded_step_pc,
    input wire [31:0] decoded_step_word,
    input wire decoded_step_in_line,
    input wire decoded_step_last,
    input wire decoded_step_guess_branch_taken,
    input wire decoded_step_guess_branch_known,
    input wire decoded_step_guess_branch_conditional,
    input wire decoded_step_guess_branch_sends,
    input wire decoded_step_guess_branch_varies,
    input wire [1:0] decoded_step_guess_branch_strength,
    input wire [1:0] decoded_step_guess_branch_trust,
    input wire [1:0] decoded_step_guess_branch_pattern,
    input wire [3:0] decoded_step_guess_branch_rival,
    input wire [12:0] decoded_step_guess_branch_row,
    input wire [13:0] decoded_step_guess_branch_pattern_row,
    input wire [12:0] decoded_step_guess_branch_target_row,
    input wire decoded_step_guess_line_valid,
    input wire decoded_step_guess_line_empty,
    input wire [12:0] decoded_step_guess_line_entry,
    input wire decoded_control_reads_rs1,
    input wire decoded_control_reads_rs2,
    input wire decoded_control_writes,
    input wire decoded_control_late,
    input wire decoded_control_deferred,
    input wire decoded_control_alu_subtract,
    input wire decoded_control_alu_bitwise,
    input wire decoded_control_alu_shift,
    input wire decoded_control_alu_set_if_less,
    input wire decoded_control_alu_compares_unsigned,
    input wire decoded_control_load,
    input wire decoded_control_store,
    input wire decoded_control_byte,
    input wire decoded_control_half,
    input wire decoded_control_multiply,
    input wire decoded_control_branch,
    input wire decoded_control_jump,
    input wire decoded_control_indirect,
    input wire decoded_control_call,
    input wire decoded_control_returns,
    input wire decoded_control_skip,
    input wire decoded_control_may_send,
    input wire decoded_control_send,
    input wire decoded_control_tagged,
    input wire decoded_control_check_expects,
    input wire decoded_control_check_index,
    input wire decoded_control_check_barrier,
    input wire decoded_control_check_enters,
    input wire decoded_control_check_leaves,
    input wire decoded_control_check_steps,
    input wire decoded_control_float,
    input wire decoded_control_writes_float,
    input wire decoded_control_float_store,
    input wire decoded_control_first_half,
    input wire decoded_control_second_half,
    input wire [4:0] decoded_task,
    input wire [4:0] decoded_cause,
    input wire [31:0] decoded_a,
    input wire [31:0] decoded_b,
    input wire [31:0] decoded_rs2,
    input wire decoded_pending,
    input wire decoded_awaits_a,
    input wire decoded_awaits_rs2,
    input wire [31:0] decoded_following,
    input wire [31:0] decoded_target,
    input wire [31:0] decoded_guessed_pc,
    output wire executed_valid,
    output wire [31:0] executed_outcome_step_pc,
    output wire [31:0] executed_outcome_step_word,
    output wire executed_outcome_step_in_line,
    output wire executed_outcome_step_last,
    output wire executed_outcome_step_guess_branch_taken,
    output wire executed_outcome_step_guess_branch_known,
    output wire executed_outcome_step_guess_branch_conditional,
    output wire executed_outcome_step_guess_branch_sends,
    output wire executed_outcome_step_guess_branch_varies,
    output wire [1:0] executed_outcome_step_guess_branch_strength,
    output wire [1:0] executed_outcome_step_guess_branch_trust,
    output wire [1:0] executed_outcome_step_guess_branch_pattern,
    output wire [3:0] executed_outcome_step_guess_branch_rival,
    output wire [12:0] executed_outcome_step_guess_branch_row,
    output wire [13:0] executed_outcome_step_guess_branch_pattern_row,
    output wire [12:0] executed_outcome_step_guess_branch_target_row,
    output wire executed_outcome_step_guess_line_valid,
    output wire executed_outcome_step_guess_line_empty,
    output wire [12:0] executed_outcome_step_guess_line_entry,
    output wire executed_outcome_control_reads_rs1,
    output wire executed_outcome_control_reads_rs2,
    output wire executed_outcome_control_writes,
    output wire executed_outcome_control_late,
    output wire executed_outcome_control_deferred,
    output wire executed_outcome_control_alu_subtract,
    output wire executed_outcome_control_alu_bitwise,
    output wire executed_outcome_control_alu_shift,
    output wire executed_outcome_control_alu_set_if_less,
    output wire executed_outcome_control_alu_compares_unsigned,
    output wire executed_outcome_control_load,
    output wire executed_outcome_control_store,
    output wire executed_outcome_control_byte,
    output wire executed_outcome_control_half,
    output wire executed_outcome_control_multiply,
    output wire executed_outcome_control_branch,
    output wire executed_outcome_control_jump,
    output wire executed_outcome_control_indirect,
    output wire executed_outcome_control_call,
    output wire executed_outcome_control_returns,
    output wire executed_outcome_control_skip,
    output wire executed_outcome_control_may_send,
    output wire executed_outcome_control_send,
    output wire executed_outcome_control_tagged,
    output wire executed_outcome_control_check_expects,
    output wire executed_outcome_control_check_index,
    output wire executed_outcome_control_check_barrier,
    output wire executed_outcome_control_check_enters,
    output wire executed_outcome_control_check_leaves,
    output wire executed_outcome_control_check_steps,
    output wire executed_outcome_control_float,
    output wire executed_outcome_control_writes_float,
    output wire executed_outcome_control_float_store,
    output wire executed_outcome_control_first_half,
    output wire executed_outcome_control_second_half,
    output wire executed_outcome_annulled,
    output wire [31:0] executed_outcome_result,
    output wire [31:0] executed_outcome_address,
    output wire [3:0] executed_outcome_lanes,
    output wire [31:0] executed_outcome_rs1,
    output wire [31:0] executed_outcome_rs2,
    output wire [31:0] executed_outcome_next_pc,
    output wire executed_outcome_taken,
    output wire executed_outcome_mispredicted,
    output wire executed_outcome_failed,
    output wire [31:0] executed_outcome_expected,
    output wire [4:0] executed_task,
    output wire [4:0] executed_cause,
    output wire executed_to_integer,
    output wire executed_doubted,
    output wire executed_wrong_if_taken,
    output wire executed_wrong_unless_taken,
    input wire discard,
    output wire forward_writes,
    output wire [4:0] forward_rd,
    output wire forward_pending,
    output wire [31:0] forward_value,
    input wire [31:0] from_float,
    input wire [63:0] float_to_store,
    input wire [31:0] awaited,
    output wire [31:0] address,
    output reg [3:0] lanes,
    input wire line_check_same_site,
    input wire [31:0] line_check_ty
);
    localparam [4:0] Task_None = 5'd0;
    localparam NOTHING_READS_RS1 = 1'd0;
    localparam NOTHING_READS_RS2 = 1'd0;
    localparam NOTHING_WRITES = 1'd0;
    localparam NOTHING_LATE = 1'd0;
    localparam NOTHING_DEFERRED = 1'd0;
    localparam NOTHING_ALU_SUBTRACT = 1'd0;
    localparam NOTHING_ALU_BITWISE = 1'd0;
    localparam NOTHING_ALU_SHIFT = 1'd0;
    localparam NOTHING_ALU_SET_IF_LESS = 1'd0;
    localparam NOTHING_ALU_COMPARES_UNSIGNED = 1'd0;
    localparam NOTHING_LOAD = 1'd0;
    localparam NOTHING_STORE = 1'd0;
    localparam NOTHING_BYTE = 1'd0;
    localparam NOTHING_HALF = 1'd0;
    localparam NOTHING_MULTIPLY = 1'd0;
    localparam NOTHING_BRANCH = 1'd0;
    localparam NOTHING_JUMP = 1'd0;
    localparam NOTHING_INDIRECT = 1'd0;
    localparam NOTHING_CALL = 1'd0;
    localparam NOTHING_RETURNS = 1'd0;
    localparam NOTHING_SKIP = 1'd0;
    localparam NOTHING_MAY_SEND = 1'd0;
    localparam NOTHING_SEND = 1'd0;
    localparam NOTHING_TAGGED = 1'd0;
    localparam NOTHING_CHECK_EXPECTS = 1'd0;
    localparam NOTHING_CHECK_INDEX = 1'd0;
    localparam NOTHING_CHECK_BARRIER = 1'd0;
    localparam NOTHING_CHECK_ENTERS = 1'd0;
    localparam NOTHING_CHECK_LEAVES = 1'd0;
    localparam NOTHING_CHECK_STEPS = 1'd0;
    localparam NOTHING_FLOAT = 1'd0;
    localparam NOTHING_WRITES_FLOAT = 1'd0;
    localparam NOTHING_FLOAT_STORE = 1'd0;
    localparam NOTHING_FIRST_HALF = 1'd0;
    localparam NOTHING_SECOND_HALF = 1'd0;
    localparam HAS_CHECKS = 1'd1;
    wire [31:0] step_pc;
    wire [31:0] step_word;
    wire step_in_line;
    wire step_last;
    wire step_guess_branch_taken;
    wire step_guess_branch_known;
    wire step_guess_branch_conditional;
    wire step_guess_branch_sends;
    wire step_guess_branch_varies;
    wire [1:0] step_guess_branch_strength;
    wire [1:0] step_guess_branch_trust;
    wire [1:0] step_guess_branch_pattern;
    wire [3:0] step_guess_branch_rival;
    wire [12:0] step_guess_branch_row;
    wire [13:0] step_guess_branch_pattern_row;
    wire [12:0] step_guess_branch_target_row;
    wire step_guess_line_valid;
    wire step_guess_line_empty;
    wire [12:0] step_guess_line_entry;
    reg control_reads_rs1;
    reg control_reads_rs2;
    reg control_writes;
    reg control_late;
    reg control_deferred;
    reg control_alu_subtract;
    reg control_alu_bitwise;
    reg control_alu_shift;
    reg control_alu_set_if_less;
    reg control_alu_compares_unsigned;
    reg control_load;
    reg control_store;
    reg control_byte;
    reg control_half;
    reg control_multiply;
    reg control_branch;
    reg control_jump;
    reg control_indirect;
    reg control_call;
    reg control_returns;
    reg control_skip;
    reg control_may_send;
    reg control_send;
    reg control_tagged;
    reg control_check_expects;
    reg control_check_index;
    reg control_check_barrier;
    reg control_check_enters;
    reg control_check_leaves;
    reg control_check_steps;
    reg control_float;
    reg control_writes_float;
    reg control_float_store;
    reg control_first_half;
    reg control_second_half;
    wire taken;
    wire line_is_guessed;
    reg [31:0] stride;
    wire is_branch;
    reg target_was_guessed;
    wire wrong_if_taken;
    wire wrong_unless_taken;
    reg [31:0] alu_otherwise;
    wire [31:0] alu_result;
    wire [31:0] alu_sum;
    wire alu_overflow;
    wire alu_condition;
    reg out_valid;
    reg [31:0] out_outcome_step_pc;
    reg [31:0] out_outcome_step_word;
    reg out_outcome_step_in_line;
    reg out_outcome_step_last;
    reg out_outcome_step_guess_branch_taken;
    reg out_outcome_step_guess_branch_known;
    reg out_outcome_step_guess_branch_conditional;
    reg out_outcome_step_guess_branch_sends;
    reg out_outcome_step_guess_branch_varies;
    reg [1:0] out_outcome_step_guess_branch_strength;
    reg [1:0] out_outcome_step_guess_branch_trust;
    reg [1:0] out_outcome_step_guess_branch_pattern;
    reg [3:0] out_outcome_step_guess_branch_rival;
    reg [12:0] out_outcome_step_guess_branch_row;
    reg [13:0] out_outcome_step_guess_branch_pattern_row;
    reg [12:0] out_outcome_step_guess_branch_target_row;
    reg out_outcome_step_guess_line_valid;
    reg out_outcome_step_guess_line_empty;
    reg [12:0] out_outcome_step_guess_line_entry;
    reg out_outcome_control_reads_rs1;
    reg out_outcome_control_reads_rs2;
    reg out_outcome_control_writes;
    reg out_outcome_control_late;
    reg out_outcome_control_deferred;
    reg out_outcome_control_alu_subtract;
    reg out_outcome_control_alu_bitwise;
    reg out_outcome_control_alu_shift;
    reg out_outcome_control_alu_set_if_less;
    reg out_outcome_control_alu_compares_unsigned;
    reg out_outcome_control_load;
    reg out_outcome_control_store;
    reg out_outcome_control_byte;
    reg out_outcome_control_half;
    reg out_outcome_control_multiply;
    reg out_outcome_control_branch;
    reg out_outcome_control_jump;
    reg out_outcome_control_indirect;
    reg out_outcome_control_call;
    reg out_outcome_control_returns;
    reg out_outcome_control_skip;
    reg out_outcome_control_may_send;
    reg out_outcome_control_send;
    reg out_outcome_control_tagged;
    reg out_outcome_control_check_expects;
    reg out_outcome_control_check_index;
    reg out_outcome_control_check_barrier;
    reg out_outcome_control_check_enters;
    reg out_outcome_control_check_leaves;
    reg out_outcome_control_check_steps;
    reg out_outcome_control_float;
    reg out_outcome_control_writes_float;
    reg out_outcome_control_float_store;
    reg out_outcome_control_first_half;
    reg out_outcome_control_second_half;
    reg out_outcome_annulled;
    reg [31:0] out_outcome_result;
    reg [31:0] out_outcome_address;
    reg [3:0] out_outcome_lanes;
    reg [31:0] out_outcome_rs1;
    reg [31:0] out_outcome_rs2;
    reg [31:0] out_outcome_next_pc;
    reg out_outcome_taken;
    reg out_outcome_mispredicted;
    reg out_outcome_failed;
    reg [31:0] out_outcome_expected;
    reg [4:0] out_task;
    reg [4:0] out_cause;
    reg out_to_integer;
    reg out_doubted;
    reg out_wrong_if_taken;
    reg out_wrong_unless_taken;
    reg annul;
    wire [31:0] rs1_chosen;
    reg [31:0] rs2_otherwise;
    wire [31:0] rs2_chosen;

    picmode_execute_alu alu (
        .control_subtract(decoded_control_alu_subtract),
        .control_bitwise(decoded_control_alu_bitwise),
        .control_shift(decoded_control_alu_shift),
        .control_set_if_less(decoded_control_alu_set_if_less),
        .control_compares_unsigned(decoded_control_alu_compares_unsigned),
        .word(step_word),
        .a(decoded_a),
        .b(decoded_b),
        .used(!decoded_control_jump && !decoded_control_branch && !decoded_control_float && !decoded_control_check_steps),
        .otherwise(alu_otherwise),
        .passes(decoded_control_check_steps),
        .passed((decoded_a + stride) + {31'd0, step_word[31]}),
        .result(alu_result),
        .sum(alu_sum),
        .overflow(alu_overflow),
        .condition(alu_condition)
    );

    picmode_fetch_jump rs1 (
        .when(decoded_awaits_a),
        .then(awaited),
        .otherwise(decoded_a),
        .chosen(rs1_chosen)
    );

    picmode_fetch_jump rs2 (
        .when(decoded_awaits_rs2),
        .then(awaited),
        .otherwise(rs2_otherwise),
        .chosen(rs2_chosen)
    );

    assign executed_valid = out_valid;
    assign executed_outcome_step_pc = out_outcome_step_pc;
    assign executed_outcome_step_word = out_outcome_step_word;
    assign executed_outcome_step_in_line = out_outcome_step_in_line;
    assign executed_outcome_step_last = out_outcome_step_last;
    assign executed_outcome_step_guess_branch_taken = out_outcome_step_guess_branch_taken;
    assign executed_outcome_step_guess_branch_known = out_outcome_step_guess_branch_known;
    assign executed_outcome_step_guess_branch_conditional = out_outcome_step_guess_branch_conditional;
    assign executed_outcome_step_guess_branch_sends = out_outcome_step_guess_branch_sends;
    assign executed_outcome_step_guess_branch_varies = out_outcome_step_guess_branch_varies;
    assign executed_outcome_step_guess_branch_strength = out_outcome_step_guess_branch_strength;
    assign executed_outcome_step_guess_branch_trust = out_outcome_step_guess_branch_trust;
    assign executed_outcome_step_guess_branch_pattern = out_outcome_step_guess_branch_pattern;
    assign executed_outcome_step_guess_branch_rival = out_outcome_step_guess_branch_rival;
    assign executed_outcome_step_guess_branch_row = out_outcome_step_guess_branch_row;
    assign executed_outcome_step_guess_branch_pattern_row = out_outcome_step_guess_branch_pattern_row;
    assign executed_outcome_step_guess_branch_target_row = out_outcome_step_guess_branch_target_row;
    assign executed_outcome_step_guess_line_valid = out_outcome_step_guess_line_valid;
    assign executed_outcome_step_guess_line_empty = out_outcome_step_guess_line_empty;
    assign executed_outcome_step_guess_line_entry = out_outcome_step_guess_line_entry;
    assign executed_outcome_control_reads_rs1 = out_outcome_control_reads_rs1;
    assign executed_outcome_control_reads_rs2 = out_outcome_control_reads_rs2;
    assign executed_outcome_control_writes = out_outcome_control_writes;
    assign executed_outcome_control_late = out_outcome_control_late;
    assign executed_outcome_control_deferred = out_outcome_control_deferred;
    assign executed_outcome_control_alu_subtract = out_outcome_control_alu_subtract;
    assign executed_outcome_control_alu_bitwise = out_outcome_control_alu_bitwise;
    assign executed_outcome_control_alu_shift = out_outcome_control_alu_shift;
    assign executed_outcome_control_alu_set_if_less = out_outcome_control_alu_set_if_less;
    assign executed_outcome_control_alu_compares_unsigned = out_outcome_control_alu_compares_unsigned;
    assign executed_outcome_control_load = out_outcome_control_load;
    assign executed_outcome_control_store = out_outcome_control_store;
    assign executed_outcome_control_byte = out_outcome_control_byte;
    assign executed_outcome_control_half = out_outcome_control_half;
    assign executed_outcome_control_multiply = out_outcome_control_multiply;
    assign executed_outcome_control_branch = out_outcome_control_branch;
    assign executed_outcome_control_jump = out_outcome_control_jump;
    assign executed_outcome_control_indirect = out_outcome_control_indirect;
    assign executed_outcome_control_call = out_outcome_control_call;
    assign executed_outcome_control_returns = out_outcome_control_returns;
    assign executed_outcome_control_skip = out_outcome_control_skip;
    assign executed_outcome_control_may_send = out_outcome_control_may_send;
    assign executed_outcome_control_send = out_outcome_control_send;
    assign executed_outcome_control_tagged = out_outcome_control_tagged;
    assign executed_outcome_control_check_expects = out_outcome_control_check_expects;
    assign executed_outcome_control_check_index = out_outcome_control_check_index;
    assign executed_outcome_control_check_barrier = out_outcome_control_check_barrier;
    assign executed_outcome_control_check_enters = out_outcome_control_check_enters;
    assign executed_outcome_control_check_leaves = out_outcome_control_check_leaves;
    assign executed_outcome_control_check_steps = out_outcome_control_check_steps;
    assign executed_outcome_control_float = out_outcome_control_float;
    assign executed_outcome_control_writes_float = out_outcome_control_writes_float;
    assign executed_outcome_control_float_store = out_outcome_control_float_store;
    assign executed_outcome_control_first_half = out_outcome_control_first_half;
    assign executed_outcome_control_second_half = out_outcome_control_second_half;
    assign executed_outcome_annulled = out_outcome_annulled;
    assign executed_outcome_result = out_outcome_result;
    assign executed_outcome_address = out_outcome_address;
    assign executed_outcome_lanes = out_outcome_lanes;
    assign executed_outcome_rs1 = out_outcome_rs1;
    assign executed_outcome_rs2 = out_outcome_rs2;
    assign executed_outcome_next_pc = out_outcome_next_pc;
    assign executed_outcome_taken = out_outcome_taken;
    assign executed_outcome_mispredicted = out_outcome_mispredicted;
    assign executed_outcome_failed = out_outcome_failed;
    assign executed_outcome_expected = out_outcome_expected;
    assign executed_task = out_task;
    assign executed_cause = out_cause;
    assign executed_to_integer = out_to_integer;
    assign executed_doubted = out_doubted;
    assign executed_wrong_if_taken = out_wrong_if_taken;
    assign executed_wrong_unless_taken = out_wrong_unless_taken;
    assign forward_writes = decoded_valid && control_writes && !step_guess_line_valid;
    assign forward_rd = step_word[11:7];
    assign forward_pending = decoded_pending;
    assign forward_value = alu_result;
    assign address = alu_sum;
    assign step_pc = decoded_step_pc;
    assign step_word = decoded_step_word;
    assign step_in_line = decoded_step_in_line;
    assign step_last = decoded_step_last;
    assign step_guess_branch_taken = decoded_step_guess_branch_taken;
    assign step_guess_branch_known = decoded_step_guess_branch_known;
    assign step_guess_branch_conditional = decoded_step_guess_branch_conditional;
    assign step_guess_branch_sends = decoded_step_guess_branch_sends;
    assign step_guess_branch_varies = decoded_step_guess_branch_varies;
    assign step_guess_branch_strength = decoded_step_guess_branch_strength;
    assign step_guess_branch_trust = decoded_step_guess_branch_trust;
    assign step_guess_branch_pattern = decoded_step_guess_branch_pattern;
    assign step_guess_branch_rival = decoded_step_guess_branch_rival;
    assign step_guess_branch_row = decoded_step_guess_branch_row;
    assign step_guess_branch_pattern_row = decoded_step_guess_branch_pattern_row;
    assign step_guess_branch_target_row = decoded_step_guess_branch_target_row;
    assign step_guess_line_valid = decoded_step_guess_line_valid;
    assign step_guess_line_empty = decoded_step_guess_line_empty;
    assign step_guess_line_entry = decoded_step_guess_line_entry;
    assign taken = control_jump || (control_branch && (control_deferred || alu_condition));
    assign line_is_guessed = step_guess_line_valid && control_may_send;
    assign is_branch = HAS_CHECKS && decoded_control_branch;
    assign wrong_if_taken = !line_is_guessed && (!step_guess_branch_taken || !target_was_guessed || step_guess_line_valid);
    assign wrong_unless_taken = !control_check_leaves && (step_guess_branch_taken || (control_branch && step_in_line && !step_last) || (step_guess_line_valid && !control_may_send));

    always @(*) begin
        if (decoded_control_byte) begin
            lanes = 4'd1 << alu_sum[1:0];
        end else if (decoded_control_half) begin
            lanes = 4'd3 << alu_sum[1:0];
        end else begin
            lanes = 4'd15;
        end
    end

    always @(*) begin
        control_reads_rs1 = decoded_control_reads_rs1;
        if (annul) begin
            control_reads_rs1 = NOTHING_READS_RS1;
        end
    end

    always @(*) begin
        control_reads_rs2 = decoded_control_reads_rs2;
        if (annul) begin
            control_reads_rs2 = NOTHING_READS_RS2;
        end
    end

    always @(*) begin
        control_writes = decoded_control_writes;
        if (annul) begin
            control_writes = NOTHING_WRITES;
        end
    end

    always @(*) begin
        control_late = decoded_control_late;
        if (annul) begin
            control_late = NOTHING_LATE;
        end
    end

    always @(*) begin
        control_deferred = decoded_control_deferred;
        if (annul) begin
            control_deferred = NOTHING_DEFERRED;
        end
    end

    always @(*) begin
        control_alu_subtract = decoded_control_alu_subtract;
        if (annul) begin
            control_alu_subtract = NOTHING_ALU_SUBTRACT;
        end
    end

    always @(*) begin
        control_alu_bitwise = decoded_control_alu_bitwise;
        if (annul) begin
            control_alu_bitwise = NOTHING_ALU_BITWISE;
        end
    end

    always @(*) begin
        control_alu_shift = decoded_control_alu_shift;
        if (annul) begin
            control_alu_shift = NOTHING_ALU_SHIFT;
        end
    end

    always @(*) begin
        control_alu_set_if_less = decoded_control_alu_set_if_less;
        if (annul) begin
            control_alu_set_if_less = NOTHING_ALU_SET_IF_LESS;
        end
    end

    always @(*) begin
        control_alu_compares_unsigned = decoded_control_alu_compares_unsigned;
        if (annul) begin
            control_alu_compares_unsigned = NOTHING_ALU_COMPARES_UNSIGNED;
        end
    end

    always @(*) begin
        control_load = decoded_control_load;
        if (annul) begin
            control_load = NOTHING_LOAD;
        end
    end

    always @(*) begin
        control_store = decoded_control_store;
        if (annul) begin
            control_store = NOTHING_STORE;
        end
    end

    always @(*) begin
        control_byte = decoded_control_byte;
        if (annul) begin
            control_byte = NOTHING_BYTE;
        end
    end

    always @(*) begin
        control_half = decoded_control_half;
        if (annul) begin
            control_half = NOTHING_HALF;
        end
    end

    always @(*) begin
        control_multiply = decoded_control_multiply;
        if (annul) begin
            control_multiply = NOTHING_MULTIPLY;
        end
    end

    always @(*) begin
        control_branch = decoded_control_branch;
        if (annul) begin
            control_branch = NOTHING_BRANCH;
        end
    end

    always @(*) begin
        control_jump = decoded_control_jump;
        if (annul) begin
            control_jump = NOTHING_JUMP;
        end
    end

    always @(*) begin
        control_indirect = decoded_control_indirect;
        if (annul) begin
            control_indirect = NOTHING_INDIRECT;
        end
    end

    always @(*) begin
        control_call = decoded_control_call;
        if (annul) begin
            control_call = NOTHING_CALL;
        end
    end

    always @(*) begin
        control_returns = decoded_control_returns;
        if (annul) begin
            control_returns = NOTHING_RETURNS;
        end
    end

    always @(*) begin
        control_skip = decoded_control_skip;
        if (annul) begin
            control_skip = NOTHING_SKIP;
        end
    end

    always @(*) begin
        control_may_send = decoded_control_may_send;
        if (annul) begin
            control_may_send = NOTHING_MAY_SEND;
        end
    end

    always @(*) begin
        control_send = decoded_control_send;
        if (annul) begin
            control_send = NOTHING_SEND;
        end
    end

    always @(*) begin
        control_tagged = decoded_control_tagged;
        if (annul) begin
            control_tagged = NOTHING_TAGGED;
        end
    end

    always @(*) begin
        control_check_expects = decoded_control_check_expects;
        if (annul) begin
            control_check_expects = NOTHING_CHECK_EXPECTS;
        end
    end

    always @(*) begin
        control_check_index = decoded_control_check_index;
        if (annul) begin
            control_check_index = NOTHING_CHECK_INDEX;
        end
    end

    always @(*) begin
        control_check_barrier = decoded_control_check_barrier;
        if (annul) begin
            control_check_barrier = NOTHING_CHECK_BARRIER;
        end
    end

    always @(*) begin
        control_check_enters = decoded_control_check_enters;
        if (annul) begin
            control_check_enters = NOTHING_CHECK_ENTERS;
        end
    end

    always @(*) begin
        control_check_leaves = decoded_control_check_leaves;
        if (annul) begin
            control_check_leaves = NOTHING_CHECK_LEAVES;
        end
    end

    always @(*) begin
        control_check_steps = decoded_control_check_steps;
        if (annul) begin
            control_check_steps = NOTHING_CHECK_STEPS;
        end
    end

    always @(*) begin
        control_float = decoded_control_float;
        if (annul) begin
            control_float = NOTHING_FLOAT;
        end
    end

    always @(*) begin
        control_writes_float = decoded_control_writes_float;
        if (annul) begin
            control_writes_float = NOTHING_WRITES_FLOAT;
        end
    end

    always @(*) begin
        control_float_store = decoded_control_float_store;
        if (annul) begin
            control_float_store = NOTHING_FLOAT_STORE;
        end
    end

    always @(*) begin
        control_first_half = decoded_control_first_half;
        if (annul) begin
            control_first_half = NOTHING_FIRST_HALF;
        end
    end

    always @(*) begin
        control_second_half = decoded_control_second_half;
        if (annul) begin
            control_second_half = NOTHING_SECOND_HALF;
        end
    end

    always @(*) begin
        if (decoded_control_check_index) begin
            stride = decoded_rs2 << 32'd1;
        end else if (step_word[31]) begin
            stride = ((step_word >> 32'd23) & 32'hfc) | 32'd3;
        end else begin
            stride = ~(((step_word >> 32'd23) & 32'hfc) | 32'd3);
        end
    end

    always @(*) begin
        if (decoded_control_indirect) begin
            target_was_guessed = (decoded_a == decoded_guessed_pc) && (step_word[31:20] == 12'd0);
        end else begin
            target_was_guessed = decoded_target == decoded_guessed_pc;
        end
    end

    always @(*) begin
        alu_otherwise = decoded_following;
        if (decoded_control_float) begin
            alu_otherwise = from_float;
        end else if (decoded_control_check_steps) begin
            alu_otherwise = 32'd0;
        end
    end

    always @(*) begin
        if (!decoded_control_float_store) begin
            rs2_otherwise = decoded_rs2;
        end else if (decoded_control_second_half) begin
            rs2_otherwise = float_to_store[63:32];
        end else begin
            rs2_otherwise = float_to_store[31:0];
        end
    end

    initial begin
        out_valid = 1'd0;
        out_outcome_step_pc = 32'd0;
        out_outcome_step_word = 32'd0;
        out_outcome_step_in_line = 1'd0;
        out_outcome_step_last = 1'd0;
        out_outcome_step_guess_branch_taken = 1'd0;
        out_outcome_step_guess_branch_known = 1'd0;
        out_outcome_step_guess_branch_conditional = 1'd0;
        out_outcome_step_guess_branch_sends = 1'd0;
        out_outcome_step_guess_branch_varies = 1'd0;
        out_outcome_step_guess_branch_strength = 2'd0;
        out_outcome_step_guess_branch_trust = 2'd0;
        out_outcome_step_guess_branch_pattern = 2'd0;
        out_outcome_step_guess_branch_rival = 4'd0;
        out_outcome_step_guess_branch_row = 13'd0;
        out_outcome_step_guess_branch_pattern_row = 14'd0;
        out_outcome_step_guess_branch_target_row = 13'd0;
        out_outcome_step_guess_line_valid = 1'd0;
        out_outcome_step_guess_line_empty = 1'd0;
        out_outcome_step_guess_line_entry = 13'd0;
        out_outcome_control_reads_rs1 = 1'd0;
        out_outcome_control_reads_rs2 = 1'd0;
        out_outcome_control_writes = 1'd0;
        out_outcome_control_late = 1'd0;
        out_outcome_control_deferred = 1'd0;
        out_outcome_control_alu_subtract = 1'd0;
        out_outcome_control_alu_bitwise = 1'd0;
        out_outcome_control_alu_shift = 1'd0;
        out_outcome_control_alu_set_if_less = 1'd0;
        out_outcome_control_alu_compares_unsigned = 1'd0;
        out_outcome_control_load = 1'd0;
        out_outcome_control_store = 1'd0;
        out_outcome_control_byte = 1'd0;
        out_outcome_control_half = 1'd0;
        out_outcome_control_multiply = 1'd0;
        out_outcome_control_branch = 1'd0;
        out_outcome_control_jump = 1'd0;
        out_outcome_control_indirect = 1'd0;
        out_outcome_control_call = 1'd0;
        out_outcome_control_returns = 1'd0;
        out_outcome_control_skip = 1'd0;
        out_outcome_control_may_send = 1'd0;
        out_outcome_control_send = 1'd0;
        out_outcome_control_tagged = 1'd0;
        out_outcome_control_check_expects = 1'd0;
        out_outcome_control_check_index = 1'd0;
        out_outcome_control_check_barrier = 1'd0;
        out_outcome_control_check_enters = 1'd0;
        out_outcome_control_check_leaves = 1'd0;
        out_outcome_control_check_steps = 1'd0;
        out_outcome_control_float = 1'd0;
        out_outcome_control_writes_float = 1'd0;
        out_outcome_control_float_store = 1'd0;
        out_outcome_control_first_half = 1'd0;
        out_outcome_control_second_half = 1'd0;
        out_outcome_annulled = 1'd0;
        out_outcome_result = 32'd0;
        out_outcome_address = 32'd0;
        out_outcome_lanes = 4'd0;
        out_outcome_rs1 = 32'd0;
        out_outcome_rs2 = 32'd0;
        out_outcome_next_pc = 32'd0;
        out_outcome_taken = 1'd0;
        out_outcome_mispredicted = 1'd0;
        out_outcome_failed = 1'd0;
        out_outcome_expected = 32'd0;
        out_task = 5'd0;
        out_cause = 5'd0;
        out_to_integer = 1'd0;
        out_doubted = 1'd0;
        out_wrong_if_taken = 1'd0;
        out_wrong_unless_taken = 1'd0;
        annul = 1'd0;
    end

    always @(posedge clock) begin
        if (decoded_valid) begin
            annul <= control_skip && !step_last && alu_condition;
        end
        if (discard) begin
            annul <= 1'd0;
        end
        if (step_guess_line_valid) begin
            out_outcome_expected <= line_check_ty;
        end else if (decoded_control_check_leaves) begin
            out_outcome_expected <= decoded_guessed_pc;
        end else begin
            out_outcome_expected <= step_word >> 32'd20;
        end
        out_doubted <= step_guess_line_valid && ((control_may_send && !line_check_same_site) || control_check_index || control_check_leaves || (control_check_expects && ((line_check_ty[11:0] == step_word[31:20]) || (step_guess_line_empty && (|step_word[11:7])))));
        out_valid <= decoded_valid && !discard;
        out_task <= decoded_task;
        if (annul) begin
            out_task <= Task_None;
        end
        out_cause <= decoded_cause;
        out_outcome_step_pc <= step_pc;
        out_outcome_step_word <= step_word;
        out_outcome_step_in_line <= step_in_line;
        out_outcome_step_last <= step_last;
        out_outcome_step_guess_branch_taken <= step_guess_branch_taken;
        out_outcome_step_guess_branch_known <= step_guess_branch_known;
        out_outcome_step_guess_branch_conditional <= step_guess_branch_conditional;
        out_outcome_step_guess_branch_sends <= step_guess_branch_sends;
        out_outcome_step_guess_branch_varies <= step_guess_branch_varies;
        out_outcome_step_guess_branch_strength <= step_guess_branch_strength;
        out_outcome_step_guess_branch_trust <= step_guess_branch_trust;
        out_outcome_step_guess_branch_pattern <= step_guess_branch_pattern;
        out_outcome_step_guess_branch_rival <= step_guess_branch_rival;
        out_outcome_step_guess_branch_row <= step_guess_branch_row;
        out_outcome_step_guess_branch_pattern_row <= step_guess_branch_pattern_row;
        out_outcome_step_guess_branch_target_row <= step_guess_branch_target_row;
        out_outcome_step_guess_line_valid <= step_guess_line_valid;
        out_outcome_step_guess_line_empty <= step_guess_line_empty;
        out_outcome_step_guess_line_entry <= step_guess_line_entry;
        out_outcome_control_reads_rs1 <= control_reads_rs1;
        out_outcome_control_reads_rs2 <= control_reads_rs2;
        out_outcome_control_writes <= control_writes;
        out_outcome_control_late <= control_late;
        out_outcome_control_deferred <= control_deferred;
        out_outcome_control_alu_subtract <= control_alu_subtract;
        out_outcome_control_alu_bitwise <= control_alu_bitwise;
        out_outcome_control_alu_shift <= control_alu_shift;
        out_outcome_control_alu_set_if_less <= control_alu_set_if_less;
        out_outcome_control_alu_compares_unsigned <= control_alu_compares_unsigned;
        out_outcome_control_load <= control_load;
        out_outcome_control_store <= control_store;
        out_outcome_control_byte <= control_byte;
        out_outcome_control_half <= control_half;
        out_outcome_control_multiply <= control_multiply;
        out_outcome_control_branch <= control_branch;
        out_outcome_control_jump <= control_jump;
        out_outcome_control_indirect <= control_indirect;
        out_outcome_control_call <= control_call;
        out_outcome_control_returns <= control_returns;
        out_outcome_control_skip <= control_skip;
        out_outcome_control_may_send <= control_may_send;
        out_outcome_control_send <= control_send;
        out_outcome_control_tagged <= control_tagged;
        out_outcome_control_check_expects <= control_check_expects;
        out_outcome_control_check_index <= control_check_index;
        out_outcome_control_check_barrier <= control_check_barrier;
        out_outcome_control_check_enters <= control_check_enters;
        out_outcome_control_check_leaves <= control_check_leaves;
        out_outcome_control_check_steps <= control_check_steps;
        out_outcome_control_float <= control_float;
        out_outcome_control_writes_float <= control_writes_float;
        out_outcome_control_float_store <= control_float_store;
        out_outcome_control_first_half <= control_first_half;
        out_outcome_control_second_half <= control_second_half;
        out_outcome_annulled <= annul;
        out_outcome_result <= forward_value;
        out_outcome_address <= forward_value;
        out_outcome_address <= alu_sum;
        out_outcome_lanes <= lanes;
        out_outcome_rs1 <= rs1_chosen;
        out_outcome_rs2 <= rs2_chosen;
        out_wrong_if_taken <= wrong_if_taken;
        out_wrong_unless_taken <= wrong_unless_taken;
        out_outcome_taken <= taken;
        if (!taken) begin
            out_outcome_next_pc <= decoded_following;
            out_outcome_mispredicted <= wrong_unless_taken;
        end else begin
            out_outcome_next_pc <= decoded_target;
            if (decoded_control_indirect) begin
                out_outcome_next_pc <= alu_sum & 32'hfffffffe;
            end
            out_outcome_mispredicted <= wrong_if_taken && !control_deferred;
        end
        out_outcome_failed <= control_tagged && !control_deferred && (decoded_a[0] || decoded_b[0] || (alu_overflow && !is_branch));
        out_to_integer <= 1'd0;
        if (control_send && control_load && !decoded_a[0]) begin
            out_to_integer <= 1'd1;
            out_outcome_control_load <= 1'd0;
        end
    end
endmodule

module picmode_execute_alu (
    input wire control_subtract,
    input wire control_bitwise,
    input wire control_shift,
    input wire control_set_if_less,
    input wire control_compares_unsigned,
    input wire [31:0] word,
    input wire [31:0] a,
    input wire [31:0] b,
    input wire used,
    input wire [31:0] otherwise,
    input wire passes,
    input wire [31:0] passed,
    output wire [31:0] result,
    output wire [31:0] sum,
    output wire overflow,
    output reg condition
);
    localparam HAS_XPIC = 1'd1;
    wire [2:0] funct3;
    reg [31:0] addend;
    reg [31:0] sign_flip;
    wire less;
    wire [4:0] amount;
    reg [31:0] kept;
    reg [31:0] other;
    wire [31:0] rotator_rotated;
    reg total_takes_a;
    wire [31:0] total_chosen;
    wire [31:0] merge_merged;

    picmode_execute_alu_rotator rotator (
        .word(a),
        .amount(amount),
        .right(funct3[2]),
        .rotated(rotator_rotated)
    );

    picmode_execute_alu_total total (
        .takes_a(total_takes_a),
        .a(sum),
        .takes_b(passes),
        .b(passed),
        .chosen(total_chosen)
    );

    picmode_execute_alu_merge merge (
        .a(rotator_rotated),
        .b(kept),
        .c(total_chosen),
        .d(other),
        .merged(merge_merged)
    );

    assign result = merge_merged;
    assign sum = (a + addend) + {31'd0, control_subtract};
    assign overflow = (a[31] == addend[31]) && (a[31] != sum[31]);
    assign funct3 = word[14:12];
    assign less = (a ^ sign_flip) < (b ^ sign_flip);
    assign amount = b[4:0];

    always @(*) begin
        if (funct3[2]) begin
            condition = less != funct3[0];
        end else if (HAS_XPIC && funct3[1]) begin
            condition = (|(a & b)) == funct3[0];
        end else begin
            condition = (a == b) != funct3[0];
        end
    end

    always @(*) begin
        addend = b;
        if (control_subtract) begin
            addend = ~b;
        end
    end

    always @(*) begin
        sign_flip = 32'h80000000;
        if (control_compares_unsigned) begin
            sign_flip = 32'd0;
        end
    end

    always @(*) begin
        kept = 32'd0;
        if (!used) begin
        end else if (control_set_if_less) begin
        end else if (control_shift) begin
            kept = 32'hffffffff << amount;
            if (funct3[2]) begin
                kept = 32'hffffffff >> amount;
            end
        end
    end

    always @(*) begin
        other = 32'd0;
        if (!used) begin
            other = otherwise;
        end else if (control_set_if_less) begin
            other = {31'd0, less};
        end else if (control_shift) begin
            if (word[30] && a[31]) begin
                other = ~(32'hffffffff >> amount);
            end
        end else if (control_bitwise) begin
            case (funct3[1:0])
                2'd0: other = a ^ b;
                2'd2: other = a | b;
                default: other = a & b;
            endcase
        end
    end

    always @(*) begin
        total_takes_a = 1'd0;
        if (!used) begin
        end else if (control_set_if_less) begin
        end else if (control_shift) begin
        end else if (control_bitwise) begin
        end else begin
            total_takes_a = 1'd1;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_execute_alu_merge (
    input wire [31:0] a,
    input wire [31:0] b,
    input wire [31:0] c,
    input wire [31:0] d,
    output wire [31:0] merged
);
    assign merged = (a & b) | c | d;
endmodule

(* keep_hierarchy *)
module picmode_execute_alu_total (
    input wire takes_a,
    input wire [31:0] a,
    input wire takes_b,
    input wire [31:0] b,
    output reg [31:0] chosen
);
    always @(*) begin
        chosen = 32'd0;
        if (takes_a) begin
            chosen = a;
        end else if (takes_b) begin
            chosen = b;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_execute_alu_rotator (
    input wire [31:0] word,
    input wire [4:0] amount,
    input wire right,
    output reg [31:0] rotated
);
    reg [4:0] rightwards;
    reg [31:0] stages_0;
    reg [31:0] stages_1;
    reg [31:0] stages_2;
    reg [31:0] stages_3;

    always @(*) begin
        rotated = stages_3;
        if (rightwards[4]) begin
            rotated = (stages_3 >> 32'd16) | (stages_3 << 32'd16);
        end
    end

    always @(*) begin
        rightwards = amount;
        if (!right) begin
            rightwards = amount ^ ((amount << 32'd1) | (amount << 32'd2) | (amount << 32'd3) | (amount << 32'd4));
        end
    end

    always @(*) begin
        stages_0 = word;
        if (rightwards[0]) begin
            stages_0 = (word >> 32'd1) | (word << 32'd31);
        end
    end

    always @(*) begin
        stages_1 = stages_0;
        if (rightwards[1]) begin
            stages_1 = (stages_0 >> 32'd2) | (stages_0 << 32'd30);
        end
    end

    always @(*) begin
        stages_2 = stages_1;
        if (rightwards[2]) begin
            stages_2 = (stages_1 >> 32'd4) | (stages_1 << 32'd28);
        end
    end

    always @(*) begin
        stages_3 = stages_2;
        if (rightwards[3]) begin
            stages_3 = (stages_2 >> 32'd8) | (stages_2 << 32'd24);
        end
    end
endmodule

module picmode_decode (
    input wire clock,
    input wire fetched_valid,
    input wire [31:0] fetched_step_pc,
    input wire [31:0] fetched_step_word,
    input wire fetched_step_in_line,
    input wire fetched_step_last,
    input wire fetched_step_guess_branch_taken,
    input wire fetched_step_guess_branch_known,
    input wire fetched_step_guess_branch_conditional,
    input wire fetched_step_guess_branch_sends,
    input wire fetched_step_guess_branch_varies,
    input wire [1:0] fetched_step_guess_branch_strength,
    input wire [1:0] fetched_step_guess_branch_trust,
    input wire [1:0] fetched_step_guess_branch_pattern,
    input wire [3:0] fetched_step_guess_branch_rival,
    input wire [12:0] fetched_step_guess_branch_row,
    input wire [13:0] fetched_step_guess_branch_pattern_row,
    input wire [12:0] fetched_step_guess_branch_target_row,
    input wire fetched_step_guess_line_valid,
    input wire fetched_step_guess_line_empty,
    input wire [12:0] fetched_step_guess_line_entry,
    input wire fetched_missed,
    input wire fetched_kind_jal,
    input wire fetched_kind_returns,
    input wire fetched_kind_reads_rs1,
    input wire fetched_kind_reads_rs2,
    input wire fetched_kind_needs_rs1,
    input wire fetched_kind_needs_rs2,
    input wire fetched_kind_float,
    input wire fetched_kind_float_store,
    input wire fetched_kind_has_halves,
    input wire [31:0] guessed_pc,
    output wire decoded_valid,
    output wire [31:0] decoded_step_pc,
    output wire [31:0] decoded_step_word,
    output wire decoded_step_in_line,
    output wire decoded_step_last,
    output wire decoded_step_guess_branch_taken,
    output wire decoded_step_guess_branch_known,
    output wire decoded_step_guess_branch_conditional,
    output wire decoded_step_guess_branch_sends,
    output wire decoded_step_guess_branch_varies,
    output wire [1:0] decoded_step_guess_branch_strength,
    output wire [1:0] decoded_step_guess_branch_trust,
    output wire [1:0] decoded_step_guess_branch_pattern,
    output wire [3:0] decoded_step_guess_branch_rival,
    output wire [12:0] decoded_step_guess_branch_row,
    output wire [13:0] decoded_step_guess_branch_pattern_row,
    output wire [12:0] decoded_step_guess_branch_target_row,
    output wire decoded_step_guess_line_valid,
    output wire decoded_step_guess_line_empty,
    output wire [12:0] decoded_step_guess_line_entry,
    output wire decoded_control_reads_rs1,
    output wire decoded_control_reads_rs2,
    output wire decoded_control_writes,
    output wire decoded_control_late,
    output wire decoded_control_deferred,
    output wire decoded_control_alu_subtract,
    output wire decoded_control_alu_bitwise,
    output wire decoded_control_alu_shift,
    output wire decoded_control_alu_set_if_less,
    output wire decoded_control_alu_compares_unsigned,
    output wire decoded_control_load,
    output wire decoded_control_store,
    output wire decoded_control_byte,
    output wire decoded_control_half,
    output wire decoded_control_multiply,
    output wire decoded_control_branch,
    output wire decoded_control_jump,
    output wire decoded_control_indirect,
    output wire decoded_control_call,
    output wire decoded_control_returns,
    output wire decoded_control_skip,
    output wire decoded_control_may_send,
    output wire decoded_control_send,
    output wire decoded_control_tagged,
    output wire decoded_control_check_expects,
    output wire decoded_control_check_index,
    output wire decoded_control_check_barrier,
    output wire decoded_control_check_enters,
    output wire decoded_control_check_leaves,
    output wire decoded_control_check_steps,
    output wire decoded_control_float,
    output wire decoded_control_writes_float,
    output wire decoded_control_float_store,
    output wire decoded_control_first_half,
    output wire decoded_control_second_half,
    output wire [4:0] decoded_task,
    output wire [4:0] decoded_cause,
    output wire [31:0] decoded_a,
    output wire [31:0] decoded_b,
    output wire [31:0] decoded_rs2,
    output wire decoded_pending,
    output wire decoded_awaits_a,
    output wire decoded_awaits_rs2,
    output wire [31:0] decoded_following,
    output wire [31:0] decoded_target,
    output wire [31:0] decoded_guessed_pc,
    output wire stall,
    output wire detour_jumps,
    output wire detour_returns,
    output wire [31:0] detour_target,
    output wire [31:0] return_address,
    input wire discard,
    input wire attention,
    input wire from_execute_writes,
    input wire [4:0] from_execute_rd,
    input wire from_execute_pending,
    input wire [31:0] from_execute_value,
    input wire from_memory_writes,
    input wire [4:0] from_memory_rd,
    input wire from_memory_pending,
    input wire [31:0] from_memory_value,
    input wire from_commit_writes,
    input wire [4:0] from_commit_rd,
    input wire from_commit_pending,
    input wire [31:0] from_commit_value,
    input wire committed_move_push,
    input wire committed_move_pop,
    input wire [31:0] committed_move_link,
    input wire memory_valid,
    input wire float_state_on,
    input wire [2:0] float_state_rounding,
    output wire float_request_valid,
    output wire [31:0] float_request_word,
    output wire [2:0] float_request_rounding,
    input wire float_status_done,
    input wire float_status_loading,
    input wire restarts,
    input wire halfway
);
    localparam [4:0] Task_Attend = 5'd1;
    localparam [4:0] Task_Refill = 5'd2;
    localparam HAS_SECOND_ALU = 1'd1;
    localparam HAS_CHECKS = 1'd1;
    wire first_half;
    wire high_half;
    wire present;
    wire awaits_fpu;
    wire [31:0] step_pc;
    wire [31:0] step_word;
    wire step_in_line;
    wire step_last;
    wire step_guess_branch_taken;
    wire step_guess_branch_known;
    wire step_guess_branch_conditional;
    wire step_guess_branch_sends;
    wire step_guess_branch_varies;
    wire [1:0] step_guess_branch_strength;
    wire [1:0] step_guess_branch_trust;
    wire [1:0] step_guess_branch_pattern;
    wire [3:0] step_guess_branch_rival;
    wire [12:0] step_guess_branch_row;
    wire [13:0] step_guess_branch_pattern_row;
    wire [12:0] step_guess_branch_target_row;
    wire step_guess_line_valid;
    wire step_guess_line_empty;
    wire [12:0] step_guess_line_entry;
    wire control_reads_rs1;
    wire control_reads_rs2;
    wire control_writes;
    wire control_late;
    wire control_deferred;
    wire control_alu_subtract;
    wire control_alu_bitwise;
    wire control_alu_shift;
    wire control_alu_set_if_less;
    wire control_alu_compares_unsigned;
    wire control_load;
    wire control_store;
    wire control_byte;
    wire control_half;
    wire control_multiply;
    wire control_branch;
    wire control_jump;
    wire control_indirect;
    wire control_call;
    wire control_returns;
    wire control_skip;
    wire control_may_send;
    wire control_send;
    wire control_tagged;
    wire control_check_expects;
    wire control_check_index;
    wire control_check_barrier;
    wire control_check_enters;
    wire control_check_leaves;
    wire control_check_steps;
    wire control_float;
    wire control_writes_float;
    wire control_float_store;
    wire control_first_half;
    wire control_second_half;
    wire issue;
    reg [31:0] following;
    wire [31:0] target;
    wire may_detour;
    wire result_follows;
    wire awaits_a;
    wire awaits_rs2;
    wire guessed_move_push;
    wire guessed_move_pop;
    wire [31:0] guessed_move_link;
    wire decoder_control_reads_rs1;
    wire decoder_control_reads_rs2;
    wire decoder_control_writes;
    wire decoder_control_late;
    wire decoder_control_deferred;
    wire decoder_control_alu_subtract;
    wire decoder_control_alu_bitwise;
    wire decoder_control_alu_shift;
    wire decoder_control_alu_set_if_less;
    wire decoder_control_alu_compares_unsigned;
    wire decoder_control_load;
    wire decoder_control_store;
    wire decoder_control_byte;
    wire decoder_control_half;
    wire decoder_control_multiply;
    wire decoder_control_branch;
    wire decoder_control_jump;
    wire decoder_control_indirect;
    wire decoder_control_call;
    wire decoder_control_returns;
    wire decoder_control_skip;
    wire decoder_control_may_send;
    wire decoder_control_send;
    wire decoder_control_tagged;
    wire decoder_control_check_expects;
    wire decoder_control_check_index;
    wire decoder_control_check_barrier;
    wire decoder_control_check_enters;
    wire decoder_control_check_leaves;
    wire decoder_control_check_steps;
    wire decoder_control_float;
    wire decoder_control_writes_float;
    wire decoder_control_float_store;
    wire decoder_control_first_half;
    wire decoder_control_second_half;
    wire [4:0] decoder_asks_for;
    wire [4:0] decoder_cause;
    wire decoder_uses_pc;
    wire decoder_uses_immediate;
    wire [31:0] decoder_immediate;
    wire [31:0] decoder_high_offset;
    wire [2:0] decoder_rounding;
    wire [31:0] decoder_offset;
    wire interlock_waits;
    wire interlock_stall;
    wire [31:0] ports_0_value;
    wire [31:0] ports_1_value;
    reg [31:0] operands_0_otherwise;
    wire [31:0] operands_0_value;
    reg [31:0] operands_1_otherwise;
    wire [31:0] operands_1_value;
    wire [31:0] operands_2_value;
    wire [31:0] returns_0_top;
    reg out_valid;
    reg [31:0] out_step_pc;
    reg [31:0] out_step_word;
    reg out_step_in_line;
    reg out_step_last;
    reg out_step_guess_branch_taken;
    reg out_step_guess_branch_known;
    reg out_step_guess_branch_conditional;
    reg out_step_guess_branch_sends;
    reg out_step_guess_branch_varies;
    reg [1:0] out_step_guess_branch_strength;
    reg [1:0] out_step_guess_branch_trust;
    reg [1:0] out_step_guess_branch_pattern;
    reg [3:0] out_step_guess_branch_rival;
    reg [12:0] out_step_guess_branch_row;
    reg [13:0] out_step_guess_branch_pattern_row;
    reg [12:0] out_step_guess_branch_target_row;
    reg out_step_guess_line_valid;
    reg out_step_guess_line_empty;
    reg [12:0] out_step_guess_line_entry;
    reg out_control_reads_rs1;
    reg out_control_reads_rs2;
    reg out_control_writes;
    reg out_control_late;
    reg out_control_deferred;
    reg out_control_alu_subtract;
    reg out_control_alu_bitwise;
    reg out_control_alu_shift;
    reg out_control_alu_set_if_less;
    reg out_control_alu_compares_unsigned;
    reg out_control_load;
    reg out_control_store;
    reg out_control_byte;
    reg out_control_half;
    reg out_control_multiply;
    reg out_control_branch;
    reg out_control_jump;
    reg out_control_indirect;
    reg out_control_call;
    reg out_control_returns;
    reg out_control_skip;
    reg out_control_may_send;
    reg out_control_send;
    reg out_control_tagged;
    reg out_control_check_expects;
    reg out_control_check_index;
    reg out_control_check_barrier;
    reg out_control_check_enters;
    reg out_control_check_leaves;
    reg out_control_check_steps;
    reg out_control_float;
    reg out_control_writes_float;
    reg out_control_float_store;
    reg out_control_first_half;
    reg out_control_second_half;
    reg [4:0] out_task;
    reg [4:0] out_cause;
    reg [31:0] out_a;
    reg [31:0] out_b;
    reg [31:0] out_rs2;
    reg out_pending;
    reg out_awaits_a;
    reg out_awaits_rs2;
    reg [31:0] out_following;
    reg [31:0] out_target;
    reg [31:0] out_guessed_pc;
    reg guarded;
    reg second_half;

    picmode_decode_decoder decoder (
        .word(step_word),
        .in_line(step_in_line),
        .kind_jal(fetched_kind_jal),
        .kind_returns(fetched_kind_returns),
        .kind_reads_rs1(fetched_kind_reads_rs1),
        .kind_reads_rs2(fetched_kind_reads_rs2),
        .kind_needs_rs1(fetched_kind_needs_rs1),
        .kind_needs_rs2(fetched_kind_needs_rs2),
        .kind_float(fetched_kind_float),
        .kind_float_store(fetched_kind_float_store),
        .kind_has_halves(fetched_kind_has_halves),
        .float_state_on(float_state_on),
        .float_state_rounding(float_state_rounding),
        .control_reads_rs1(decoder_control_reads_rs1),
        .control_reads_rs2(decoder_control_reads_rs2),
        .control_writes(decoder_control_writes),
        .control_late(decoder_control_late),
        .control_deferred(decoder_control_deferred),
        .control_alu_subtract(decoder_control_alu_subtract),
        .control_alu_bitwise(decoder_control_alu_bitwise),
        .control_alu_shift(decoder_control_alu_shift),
        .control_alu_set_if_less(decoder_control_alu_set_if_less),
        .control_alu_compares_unsigned(decoder_control_alu_compares_unsigned),
        .control_load(decoder_control_load),
        .control_store(decoder_control_store),
        .control_byte(decoder_control_byte),
        .control_half(decoder_control_half),
        .control_multiply(decoder_control_multiply),
        .control_branch(decoder_control_branch),
        .control_jump(decoder_control_jump),
        .control_indirect(decoder_control_indirect),
        .control_call(decoder_control_call),
        .control_returns(decoder_control_returns),
        .control_skip(decoder_control_skip),
        .control_may_send(decoder_control_may_send),
        .control_send(decoder_control_send),
        .control_tagged(decoder_control_tagged),
        .control_check_expects(decoder_control_check_expects),
        .control_check_index(decoder_control_check_index),
        .control_check_barrier(decoder_control_check_barrier),
        .control_check_enters(decoder_control_check_enters),
        .control_check_leaves(decoder_control_check_leaves),
        .control_check_steps(decoder_control_check_steps),
        .control_float(decoder_control_float),
        .control_writes_float(decoder_control_writes_float),
        .control_float_store(decoder_control_float_store),
        .control_first_half(decoder_control_first_half),
        .control_second_half(decoder_control_second_half),
        .asks_for(decoder_asks_for),
        .cause(decoder_cause),
        .uses_pc(decoder_uses_pc),
        .uses_immediate(decoder_uses_immediate),
        .immediate(decoder_immediate),
        .high_offset(decoder_high_offset),
        .rounding(decoder_rounding),
        .offset(decoder_offset)
    );

    picmode_decode_interlock interlock (
        .valid(fetched_valid),
        .word(step_word),
        .kind_jal(fetched_kind_jal),
        .kind_returns(fetched_kind_returns),
        .kind_reads_rs1(fetched_kind_reads_rs1),
        .kind_reads_rs2(fetched_kind_reads_rs2),
        .kind_needs_rs1(fetched_kind_needs_rs1),
        .kind_needs_rs2(fetched_kind_needs_rs2),
        .kind_float(fetched_kind_float),
        .kind_float_store(fetched_kind_float_store),
        .kind_has_halves(fetched_kind_has_halves),
        .in_execute_valid(from_execute_pending),
        .in_execute_rd(from_execute_rd),
        .late(out_control_late),
        .in_memory_valid(from_memory_pending),
        .in_memory_rd(from_memory_rd),
        .held(first_half || awaits_fpu),
        .waits(interlock_waits),
        .stall(interlock_stall)
    );

    picmode_decode_ports ports_0 (
        .clock(clock),
        .register(step_word[19:15]),
        .from_commit_writes(from_commit_writes),
        .from_commit_rd(from_commit_rd),
        .from_commit_pending(from_commit_pending),
        .from_commit_value(from_commit_value),
        .value(ports_0_value)
    );

    picmode_decode_ports ports_1 (
        .clock(clock),
        .register(step_word[24:20]),
        .from_commit_writes(from_commit_writes),
        .from_commit_rd(from_commit_rd),
        .from_commit_pending(from_commit_pending),
        .from_commit_value(from_commit_value),
        .value(ports_1_value)
    );

    picmode_decode_operands operands_0 (
        .register(step_word[19:15]),
        .stored(ports_0_value),
        .used(control_reads_rs1),
        .otherwise(operands_0_otherwise),
        .from_execute_writes(from_execute_writes),
        .from_execute_rd(from_execute_rd),
        .from_execute_pending(from_execute_pending),
        .from_execute_value(from_execute_value),
        .from_memory_writes(from_memory_writes),
        .from_memory_rd(from_memory_rd),
        .from_memory_pending(from_memory_pending),
        .from_memory_value(from_memory_value),
        .value(operands_0_value)
    );

    picmode_decode_operands operands_1 (
        .register(step_word[24:20]),
        .stored(ports_1_value),
        .used(!decoder_uses_immediate),
        .otherwise(operands_1_otherwise),
        .from_execute_writes(from_execute_writes),
        .from_execute_rd(from_execute_rd),
        .from_execute_pending(from_execute_pending),
        .from_execute_value(from_execute_value),
        .from_memory_writes(from_memory_writes),
        .from_memory_rd(from_memory_rd),
        .from_memory_pending(from_memory_pending),
        .from_memory_value(from_memory_value),
        .value(operands_1_value)
    );

    picmode_decode_operands operands_2 (
        .register(step_word[24:20]),
        .stored(ports_1_value),
        .used(control_reads_rs2 || !HAS_SECOND_ALU),
        .otherwise(decoder_immediate),
        .from_execute_writes(from_execute_writes),
        .from_execute_rd(from_execute_rd),
        .from_execute_pending(from_execute_pending),
        .from_execute_value(from_execute_value),
        .from_memory_writes(from_memory_writes),
        .from_memory_rd(from_memory_rd),
        .from_memory_pending(from_memory_pending),
        .from_memory_value(from_memory_value),
        .value(operands_2_value)
    );

    picmode_decode_returns returns_0 (
        .clock(clock),
        .guessed_push(guessed_move_push),
        .guessed_pop(guessed_move_pop),
        .guessed_link(guessed_move_link),
        .calling(fetched_valid && !guarded && control_call),
        .committed_push(committed_move_push),
        .committed_pop(committed_move_pop),
        .committed_link(committed_move_link),
        .drained(!fetched_valid && !out_valid && !memory_valid),
        .top(returns_0_top)
    );

    assign decoded_valid = out_valid;
    assign decoded_step_pc = out_step_pc;
    assign decoded_step_word = out_step_word;
    assign decoded_step_in_line = out_step_in_line;
    assign decoded_step_last = out_step_last;
    assign decoded_step_guess_branch_taken = out_step_guess_branch_taken;
    assign decoded_step_guess_branch_known = out_step_guess_branch_known;
    assign decoded_step_guess_branch_conditional = out_step_guess_branch_conditional;
    assign decoded_step_guess_branch_sends = out_step_guess_branch_sends;
    assign decoded_step_guess_branch_varies = out_step_guess_branch_varies;
    assign decoded_step_guess_branch_strength = out_step_guess_branch_strength;
    assign decoded_step_guess_branch_trust = out_step_guess_branch_trust;
    assign decoded_step_guess_branch_pattern = out_step_guess_branch_pattern;
    assign decoded_step_guess_branch_rival = out_step_guess_branch_rival;
    assign decoded_step_guess_branch_row = out_step_guess_branch_row;
    assign decoded_step_guess_branch_pattern_row = out_step_guess_branch_pattern_row;
    assign decoded_step_guess_branch_target_row = out_step_guess_branch_target_row;
    assign decoded_step_guess_line_valid = out_step_guess_line_valid;
    assign decoded_step_guess_line_empty = out_step_guess_line_empty;
    assign decoded_step_guess_line_entry = out_step_guess_line_entry;
    assign decoded_control_reads_rs1 = out_control_reads_rs1;
    assign decoded_control_reads_rs2 = out_control_reads_rs2;
    assign decoded_control_writes = out_control_writes;
    assign decoded_control_late = out_control_late;
    assign decoded_control_deferred = out_control_deferred;
    assign decoded_control_alu_subtract = out_control_alu_subtract;
    assign decoded_control_alu_bitwise = out_control_alu_bitwise;
    assign decoded_control_alu_shift = out_control_alu_shift;
    assign decoded_control_alu_set_if_less = out_control_alu_set_if_less;
    assign decoded_control_alu_compares_unsigned = out_control_alu_compares_unsigned;
    assign decoded_control_load = out_control_load;
    assign decoded_control_store = out_control_store;
    assign decoded_control_byte = out_control_byte;
    assign decoded_control_half = out_control_half;
    assign decoded_control_multiply = out_control_multiply;
    assign decoded_control_branch = out_control_branch;
    assign decoded_control_jump = out_control_jump;
    assign decoded_control_indirect = out_control_indirect;
    assign decoded_control_call = out_control_call;
    assign decoded_control_returns = out_control_returns;
    assign decoded_control_skip = out_control_skip;
    assign decoded_control_may_send = out_control_may_send;
    assign decoded_control_send = out_control_send;
    assign decoded_control_tagged = out_control_tagged;
    assign decoded_control_check_expects = out_control_check_expects;
    assign decoded_control_check_index = out_control_check_index;
    assign decoded_control_check_barrier = out_control_check_barrier;
    assign decoded_control_check_enters = out_control_check_enters;
    assign decoded_control_check_leaves = out_control_check_leaves;
    assign decoded_control_check_steps = out_control_check_steps;
    assign decoded_control_float = out_control_float;
    assign decoded_control_writes_float = out_control_writes_float;
    assign decoded_control_float_store = out_control_float_store;
    assign decoded_control_first_half = out_control_first_half;
    assign decoded_control_second_half = out_control_second_half;
    assign decoded_task = out_task;
    assign decoded_cause = out_cause;
    assign decoded_a = out_a;
    assign decoded_b = out_b;
    assign decoded_rs2 = out_rs2;
    assign decoded_pending = out_pending;
    assign decoded_awaits_a = out_awaits_a;
    assign decoded_awaits_rs2 = out_awaits_rs2;
    assign decoded_following = out_following;
    assign decoded_target = out_target;
    assign decoded_guessed_pc = out_guessed_pc;
    assign stall = interlock_stall;
    assign detour_jumps = may_detour && fetched_kind_jal;
    assign detour_returns = may_detour && fetched_kind_returns;
    assign detour_target = target;
    assign return_address = returns_0_top;
    assign float_request_valid = present && fetched_kind_float && !interlock_waits;
    assign float_request_word = step_word;
    assign float_request_rounding = decoder_rounding;
    assign first_half = present && fetched_kind_has_halves && !second_half;
    assign high_half = second_half && fetched_kind_has_halves;
    assign present = fetched_valid && !fetched_missed;
    assign awaits_fpu = present && ((fetched_kind_float && !float_status_done) || (fetched_kind_float_store && float_status_loading));
    assign step_pc = fetched_step_pc;
    assign step_word = fetched_step_word;
    assign step_in_line = fetched_step_in_line;
    assign step_last = fetched_step_last;
    assign step_guess_branch_taken = fetched_step_guess_branch_taken;
    assign step_guess_branch_known = fetched_step_guess_branch_known;
    assign step_guess_branch_conditional = fetched_step_guess_branch_conditional;
    assign step_guess_branch_sends = fetched_step_guess_branch_sends;
    assign step_guess_branch_varies = fetched_step_guess_branch_varies;
    assign step_guess_branch_strength = fetched_step_guess_branch_strength;
    assign step_guess_branch_trust = fetched_step_guess_branch_trust;
    assign step_guess_branch_pattern = fetched_step_guess_branch_pattern;
    assign step_guess_branch_rival = fetched_step_guess_branch_rival;
    assign step_guess_branch_row = fetched_step_guess_branch_row;
    assign step_guess_branch_pattern_row = fetched_step_guess_branch_pattern_row;
    assign step_guess_branch_target_row = fetched_step_guess_branch_target_row;
    assign step_guess_line_valid = fetched_step_guess_line_valid;
    assign step_guess_line_empty = fetched_step_guess_line_empty;
    assign step_guess_line_entry = fetched_step_guess_line_entry;
    assign control_reads_rs1 = decoder_control_reads_rs1;
    assign control_reads_rs2 = decoder_control_reads_rs2;
    assign control_writes = decoder_control_writes;
    assign control_late = decoder_control_late;
    assign control_deferred = decoder_control_deferred;
    assign control_alu_subtract = decoder_control_alu_subtract;
    assign control_alu_bitwise = decoder_control_alu_bitwise;
    assign control_alu_shift = decoder_control_alu_shift;
    assign control_alu_set_if_less = decoder_control_alu_set_if_less;
    assign control_alu_compares_unsigned = decoder_control_alu_compares_unsigned;
    assign control_load = decoder_control_load;
    assign control_store = decoder_control_store;
    assign control_byte = decoder_control_byte;
    assign control_half = decoder_control_half;
    assign control_multiply = decoder_control_multiply;
    assign control_branch = decoder_control_branch;
    assign control_jump = decoder_control_jump;
    assign control_indirect = decoder_control_indirect;
    assign control_call = decoder_control_call;
    assign control_returns = decoder_control_returns;
    assign control_skip = decoder_control_skip;
    assign control_may_send = decoder_control_may_send;
    assign control_send = decoder_control_send;
    assign control_tagged = decoder_control_tagged;
    assign control_check_expects = decoder_control_check_expects;
    assign control_check_index = decoder_control_check_index;
    assign control_check_barrier = decoder_control_check_barrier;
    assign control_check_enters = decoder_control_check_enters;
    assign control_check_leaves = decoder_control_check_leaves;
    assign control_check_steps = decoder_control_check_steps;
    assign control_float = decoder_control_float;
    assign control_writes_float = decoder_control_writes_float;
    assign control_float_store = decoder_control_float_store;
    assign control_first_half = decoder_control_first_half;
    assign control_second_half = decoder_control_second_half;
    assign issue = fetched_valid && !interlock_waits && !awaits_fpu && !discard;
    assign target = step_pc + decoder_offset;
    assign may_detour = fetched_valid && !guarded && !step_guess_branch_taken;
    assign result_follows = HAS_SECOND_ALU && from_execute_writes && from_execute_pending;
    assign awaits_a = result_follows && control_reads_rs1 && (from_execute_rd == step_word[19:15]);
    assign awaits_rs2 = result_follows && control_reads_rs2 && (from_execute_rd == step_word[24:20]);
    assign guessed_move_push = issue && !guarded && control_call;
    assign guessed_move_pop = issue && !guarded && control_returns;
    assign guessed_move_link = following;

    always @(*) begin
        following = step_pc + 32'd4;
        if (HAS_CHECKS && step_in_line) begin
            following = guessed_pc;
        end
    end

    always @(*) begin
        operands_0_otherwise = 32'd0;
        if (decoder_uses_pc) begin
            operands_0_otherwise = step_pc;
        end
    end

    always @(*) begin
        operands_1_otherwise = decoder_immediate;
        if (high_half) begin
            operands_1_otherwise = decoder_high_offset;
        end
    end

    initial begin
        out_valid = 1'd0;
        out_step_pc = 32'd0;
        out_step_word = 32'd0;
        out_step_in_line = 1'd0;
        out_step_last = 1'd0;
        out_step_guess_branch_taken = 1'd0;
        out_step_guess_branch_known = 1'd0;
        out_step_guess_branch_conditional = 1'd0;
        out_step_guess_branch_sends = 1'd0;
        out_step_guess_branch_varies = 1'd0;
        out_step_guess_branch_strength = 2'd0;
        out_step_guess_branch_trust = 2'd0;
        out_step_guess_branch_pattern = 2'd0;
        out_step_guess_branch_rival = 4'd0;
        out_step_guess_branch_row = 13'd0;
        out_step_guess_branch_pattern_row = 14'd0;
        out_step_guess_branch_target_row = 13'd0;
        out_step_guess_line_valid = 1'd0;
        out_step_guess_line_empty = 1'd0;
        out_step_guess_line_entry = 13'd0;
        out_control_reads_rs1 = 1'd0;
        out_control_reads_rs2 = 1'd0;
        out_control_writes = 1'd0;
        out_control_late = 1'd0;
        out_control_deferred = 1'd0;
        out_control_alu_subtract = 1'd0;
        out_control_alu_bitwise = 1'd0;
        out_control_alu_shift = 1'd0;
        out_control_alu_set_if_less = 1'd0;
        out_control_alu_compares_unsigned = 1'd0;
        out_control_load = 1'd0;
        out_control_store = 1'd0;
        out_control_byte = 1'd0;
        out_control_half = 1'd0;
        out_control_multiply = 1'd0;
        out_control_branch = 1'd0;
        out_control_jump = 1'd0;
        out_control_indirect = 1'd0;
        out_control_call = 1'd0;
        out_control_returns = 1'd0;
        out_control_skip = 1'd0;
        out_control_may_send = 1'd0;
        out_control_send = 1'd0;
        out_control_tagged = 1'd0;
        out_control_check_expects = 1'd0;
        out_control_check_index = 1'd0;
        out_control_check_barrier = 1'd0;
        out_control_check_enters = 1'd0;
        out_control_check_leaves = 1'd0;
        out_control_check_steps = 1'd0;
        out_control_float = 1'd0;
        out_control_writes_float = 1'd0;
        out_control_float_store = 1'd0;
        out_control_first_half = 1'd0;
        out_control_second_half = 1'd0;
        out_task = 5'd0;
        out_cause = 5'd0;
        out_a = 32'd0;
        out_b = 32'd0;
        out_rs2 = 32'd0;
        out_pending = 1'd0;
        out_awaits_a = 1'd0;
        out_awaits_rs2 = 1'd0;
        out_following = 32'd0;
        out_target = 32'd0;
        out_guessed_pc = 32'd0;
        guarded = 1'd0;
        second_half = 1'd0;
    end

    always @(posedge clock) begin
        if (issue) begin
            guarded <= control_skip && !step_last;
            second_half <= first_half;
        end
        if (discard) begin
            guarded <= 1'd0;
            second_half <= 1'd0;
        end
        if (restarts) begin
            second_half <= halfway;
        end
        out_valid <= issue;
        out_step_pc <= step_pc;
        out_step_word <= step_word;
        out_step_in_line <= step_in_line;
        out_step_last <= step_last;
        out_step_guess_branch_taken <= step_guess_branch_taken;
        out_step_guess_branch_known <= step_guess_branch_known;
        out_step_guess_branch_conditional <= step_guess_branch_conditional;
        out_step_guess_branch_sends <= step_guess_branch_sends;
        out_step_guess_branch_varies <= step_guess_branch_varies;
        out_step_guess_branch_strength <= step_guess_branch_strength;
        out_step_guess_branch_trust <= step_guess_branch_trust;
        out_step_guess_branch_pattern <= step_guess_branch_pattern;
        out_step_guess_branch_rival <= step_guess_branch_rival;
        out_step_guess_branch_row <= step_guess_branch_row;
        out_step_guess_branch_pattern_row <= step_guess_branch_pattern_row;
        out_step_guess_branch_target_row <= step_guess_branch_target_row;
        out_step_guess_line_valid <= step_guess_line_valid;
        out_step_guess_line_empty <= step_guess_line_empty;
        out_step_guess_line_entry <= step_guess_line_entry;
        out_control_reads_rs1 <= control_reads_rs1;
        out_control_reads_rs2 <= control_reads_rs2;
        out_control_writes <= control_writes;
        out_control_late <= control_late;
        out_control_deferred <= control_deferred;
        out_control_alu_subtract <= control_alu_subtract;
        out_control_alu_bitwise <= control_alu_bitwise;
        out_control_alu_shift <= control_alu_shift;
        out_control_alu_set_if_less <= control_alu_set_if_less;
        out_control_alu_compares_unsigned <= control_alu_compares_unsigned;
        out_control_load <= control_load;
        out_control_store <= control_store;
        out_control_byte <= control_byte;
        out_control_half <= control_half;
        out_control_multiply <= control_multiply;
        out_control_branch <= control_branch;
        out_control_jump <= control_jump;
        out_control_indirect <= control_indirect;
        out_control_call <= control_call;
        out_control_returns <= control_returns;
        out_control_skip <= control_skip;
        out_control_may_send <= control_may_send;
        out_control_send <= control_send;
        out_control_tagged <= control_tagged;
        out_control_check_expects <= control_check_expects;
        out_control_check_index <= control_check_index;
        out_control_check_barrier <= control_check_barrier;
        out_control_check_enters <= control_check_enters;
        out_control_check_leaves <= control_check_leaves;
        out_control_check_steps <= control_check_steps;
        out_control_float <= control_float;
        out_control_writes_float <= control_writes_float;
        out_control_float_store <= control_float_store;
        out_control_first_half <= control_first_half;
        out_control_second_half <= control_second_half;
        out_control_deferred <= (awaits_a || awaits_rs2) && !control_store;
        out_pending <= issue && control_writes && !step_guess_line_valid && !control_check_steps && (control_load || control_multiply || awaits_a || awaits_rs2);
        out_awaits_a <= awaits_a;
        out_awaits_rs2 <= awaits_rs2;
        out_cause <= decoder_cause;
        if (attention && !step_in_line && !second_half) begin
            out_task <= Task_Attend;
        end else if (fetched_missed) begin
            out_task <= Task_Refill;
        end else begin
            out_task <= decoder_asks_for;
        end
        out_a <= operands_0_value;
        out_b <= operands_1_value;
        out_rs2 <= operands_2_value;
        out_following <= following;
        out_target <= target;
        out_guessed_pc <= guessed_pc;
        out_control_first_half <= first_half;
        out_control_second_half <= high_half;
        if (first_half) begin
            out_following <= step_pc;
            out_step_guess_branch_taken <= 1'd0;
            out_step_guess_branch_known <= 1'd0;
            out_step_guess_line_valid <= 1'd0;
        end
        if (detour_jumps) begin
            out_step_guess_branch_taken <= 1'd1;
            out_guessed_pc <= target;
        end else if (detour_returns) begin
            out_step_guess_branch_taken <= 1'd1;
            out_guessed_pc <= return_address;
        end
    end
endmodule

module picmode_decode_returns (
    input wire clock,
    input wire guessed_push,
    input wire guessed_pop,
    input wire [31:0] guessed_link,
    input wire calling,
    input wire committed_push,
    input wire committed_pop,
    input wire [31:0] committed_link,
    input wire drained,
    output reg [31:0] top
);
    reg [5:0] next_depth;
    wire [31:0] links_read_data;
    reg [5:0] depth;
    reg [5:0] guessed_depth;
    reg [31:0] newest;
    reg newest_is_top;

    picmode_decode_returns_links links (
        .clock(clock),
        .read_address(guessed_depth),
        .read_data(links_read_data),
        .write_enable(committed_push),
        .write_address(depth + 6'd1),
        .write_data(committed_link)
    );

    always @(*) begin
        top = links_read_data & 32'hfffffffc;
        if (newest_is_top) begin
            top = newest;
        end
    end

    always @(*) begin
        next_depth = depth;
        if (committed_push) begin
            next_depth = depth + 6'd1;
        end else if (committed_pop) begin
            next_depth = depth - 6'd1;
        end
    end

    initial begin
        depth = 6'd0;
        guessed_depth = 6'd0;
        newest = 32'd0;
        newest_is_top = 1'd0;
    end

    always @(posedge clock) begin
        depth <= next_depth;
        if (calling) begin
            newest <= guessed_link;
        end
        if (drained) begin
            guessed_depth <= next_depth;
            newest_is_top <= 1'd0;
        end else if (guessed_push) begin
            guessed_depth <= guessed_depth + 6'd1;
            newest_is_top <= 1'd1;
        end else if (guessed_pop) begin
            guessed_depth <= guessed_depth - 6'd1;
            newest_is_top <= 1'd0;
        end
    end
endmodule

module picmode_decode_returns_links (
    input wire clock,
    input wire [5:0] read_address,
    output wire [31:0] read_data,
    input wire write_enable,
    input wire [5:0] write_address,
    input wire [31:0] write_data
);
    reg [31:0] words [0:15];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 16; i = i + 1) words[i] = 0;
    `endif
    `ifdef PICMODE_NO_LUT_RAM
    reg [31:0] word;
    always @(negedge clock) word <= words[read_address[3:0]];
    assign read_data = word;
    `else
    assign read_data = words[read_address[3:0]];
    `endif
    always @(posedge clock) if (write_enable) words[write_address[3:0]] <= write_data;
endmodule

module picmode_decode_operands (
    input wire [4:0] register,
    input wire [31:0] stored,
    input wire used,
    input wire [31:0] otherwise,
    input wire from_execute_writes,
    input wire [4:0] from_execute_rd,
    input wire from_execute_pending,
    input wire [31:0] from_execute_value,
    input wire from_memory_writes,
    input wire [4:0] from_memory_rd,
    input wire from_memory_pending,
    input wire [31:0] from_memory_value,
    output wire [31:0] value
);
    wire in_execute;
    wire in_memory;
    reg [31:0] newest_early;
    wire [31:0] newest_chosen;

    picmode_decode_operands_newest newest (
        .late(in_execute || in_memory),
        .early(newest_early),
        .first(from_execute_value),
        .second(from_memory_value),
        .chosen(newest_chosen)
    );

    assign value = newest_chosen;
    assign in_execute = used && from_execute_writes && (from_execute_rd == register);
    assign in_memory = used && from_memory_writes && (from_memory_rd == register);

    always @(*) begin
        if (in_execute) begin
            newest_early = 32'hffffffff;
        end else if (in_memory) begin
            newest_early = 32'd0;
        end else if (used) begin
            newest_early = stored;
        end else begin
            newest_early = otherwise;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_decode_operands_newest (
    input wire late,
    input wire [31:0] early,
    input wire [31:0] first,
    input wire [31:0] second,
    output reg [31:0] chosen
);
    always @(*) begin
        chosen = early;
        if (late) begin
            chosen = (first & early) | (second & ~early);
        end
    end
endmodule

module picmode_decode_ports (
    input wire clock,
    input wire [4:0] register,
    input wire from_commit_writes,
    input wire [4:0] from_commit_rd,
    input wire from_commit_pending,
    input wire [31:0] from_commit_value,
    output reg [31:0] value
);
    wire [31:0] file_read_data;

    picmode_decode_ports_file file (
        .clock(clock),
        .read_address({1'd0, register}),
        .read_data(file_read_data),
        .write_enable(from_commit_writes && !from_commit_pending),
        .write_address({1'd0, from_commit_rd}),
        .write_data(from_commit_value)
    );

    always @(*) begin
        if (register == 5'd0) begin
            value = 32'd0;
        end else if (from_commit_writes && (from_commit_rd == register)) begin
            value = from_commit_value;
        end else begin
            value = file_read_data;
        end
    end
endmodule

module picmode_decode_ports_file (
    input wire clock,
    input wire [5:0] read_address,
    output wire [31:0] read_data,
    input wire write_enable,
    input wire [5:0] write_address,
    input wire [31:0] write_data
);
    reg [31:0] words [0:31];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 32; i = i + 1) words[i] = 0;
    `endif
    `ifdef PICMODE_NO_LUT_RAM
    reg [31:0] word;
    always @(negedge clock) word <= words[read_address[4:0]];
    assign read_data = word;
    `else
    assign read_data = words[read_address[4:0]];
    `endif
    always @(posedge clock) if (write_enable) words[write_address[4:0]] <= write_data;
endmodule

(* keep_hierarchy *)
module picmode_decode_interlock (
    input wire valid,
    input wire [31:0] word,
    input wire kind_jal,
    input wire kind_returns,
    input wire kind_reads_rs1,
    input wire kind_reads_rs2,
    input wire kind_needs_rs1,
    input wire kind_needs_rs2,
    input wire kind_float,
    input wire kind_float_store,
    input wire kind_has_halves,
    input wire in_execute_valid,
    input wire [4:0] in_execute_rd,
    input wire late,
    input wire in_memory_valid,
    input wire [4:0] in_memory_rd,
    input wire held,
    output wire waits,
    output wire stall
);
    wire [4:0] rs1;
    wire [4:0] rs2;

    assign waits = valid && ((in_execute_valid && (((in_execute_rd == rs1) && (kind_needs_rs1 || (late && kind_reads_rs1))) || ((in_execute_rd == rs2) && (kind_needs_rs2 || (late && kind_reads_rs2))))) || (in_memory_valid && (((in_memory_rd == rs1) && kind_reads_rs1) || ((in_memory_rd == rs2) && kind_reads_rs2))));
    assign stall = waits || held;
    assign rs1 = word[19:15];
    assign rs2 = word[24:20];
endmodule

module picmode_decode_decoder (
    input wire [31:0] word,
    input wire in_line,
    input wire kind_jal,
    input wire kind_returns,
    input wire kind_reads_rs1,
    input wire kind_reads_rs2,
    input wire kind_needs_rs1,
    input wire kind_needs_rs2,
    input wire kind_float,
    input wire kind_float_store,
    input wire kind_has_halves,
    input wire float_state_on,
    input wire [2:0] float_state_rounding,
    output wire control_reads_rs1,
    output wire control_reads_rs2,
    output wire control_writes,
    output wire control_late,
    output wire control_deferred,
    output wire control_alu_subtract,
    output wire control_alu_bitwise,
    output wire control_alu_shift,
    output wire control_alu_set_if_less,
    output wire control_alu_compares_unsigned,
    output wire control_load,
    output wire control_store,
    output wire control_byte,
    output wire control_half,
    output wire control_multiply,
    output wire control_branch,
    output wire control_jump,
    output wire control_indirect,
    output wire control_call,
    output wire control_returns,
    output wire control_skip,
    output wire control_may_send,
    output wire control_send,
    output wire control_tagged,
    output wire control_check_expects,
    output wire control_check_index,
    output wire control_check_barrier,
    output wire control_check_enters,
    output wire control_check_leaves,
    output wire control_check_steps,
    output wire control_float,
    output wire control_writes_float,
    output wire control_float_store,
    output wire control_first_half,
    output wire control_second_half,
    output reg [4:0] asks_for,
    output reg [4:0] cause,
    output wire uses_pc,
    output wire uses_immediate,
    output reg [31:0] immediate,
    output wire [31:0] high_offset,
    output reg [2:0] rounding,
    output reg [31:0] offset
);
    localparam [4:0] Task_None = 5'd0;
    localparam [4:0] Task_Raise = 5'd3;
    localparam [4:0] Task_Csr = 5'd4;
    localparam [4:0] Task_Calculate = 5'd5;
    localparam [4:0] Task_Fence = 5'd6;
    localparam [4:0] Task_Return = 5'd7;
    localparam [4:0] CAUSES_ILLEGAL = 5'd2;
    localparam [4:0] CAUSES_BREAKPOINT = 5'd3;
    localparam [4:0] CAUSES_ENVIRONMENT_CALL = 5'd11;
    localparam [4:0] LINK_REGISTER = 5'd1;
    localparam HAS_CHECKS = 1'd1;
    reg [31:0] sign;
    reg [31:0] low_offset;
    wire is_uneven;
    wire legal_yes;
    wire only_outside_line_yes;
    wire writes_rd_yes;
    wire adds_to_pc_yes;
    wire takes_rs2_yes;
    wire upper_immediate_yes;
    wire csr_immediate_yes;
    wire no_immediate_yes;
    wire subtract_yes;
    wire bitwise_yes;
    wire shift_yes;
    wire set_if_less_yes;
    wire compares_unsigned_yes;
    wire load_yes;
    wire store_yes;
    wire one_byte_yes;
    wire two_bytes_yes;
    wire multiply_yes;
    wire serial_yes;
    wire branch_yes;
    wire jal_yes;
    wire jalr_yes;
    wire skip_yes;
    wire send_yes;
    wire may_send_yes;
    wire checks_tags_yes;
    wire sendi_yes;
    wire index_yes;
    wire swb_yes;
    wire enter_yes;
    wire leave_yes;
    wire steps_yes;
    wire needs_fpu_yes;
    wire rounds_yes;
    wire writes_float_yes;
    wire csr_yes;
    wire fence_i_yes;
    wire mret_yes;
    wire ecall_yes;
    wire ebreak_yes;

    picmode_decode_decoder_legal legal (
        .word(word),
        .yes(legal_yes)
    );

    picmode_decode_decoder_only_outside_line only_outside_line (
        .word(word),
        .yes(only_outside_line_yes)
    );

    picmode_decode_decoder_writes_rd writes_rd (
        .word(word),
        .yes(writes_rd_yes)
    );

    picmode_decode_decoder_adds_to_pc adds_to_pc (
        .word(word),
        .yes(adds_to_pc_yes)
    );

    picmode_decode_decoder_takes_rs2 takes_rs2 (
        .word(word),
        .yes(takes_rs2_yes)
    );

    picmode_decode_decoder_upper_immediate upper_immediate (
        .word(word),
        .yes(upper_immediate_yes)
    );

    picmode_decode_decoder_csr_immediate csr_immediate (
        .word(word),
        .yes(csr_immediate_yes)
    );

    picmode_decode_decoder_no_immediate no_immediate (
        .word(word),
        .yes(no_immediate_yes)
    );

    picmode_decode_decoder_subtract subtract (
        .word(word),
        .yes(subtract_yes)
    );

    picmode_decode_decoder_bitwise bitwise (
        .word(word),
        .yes(bitwise_yes)
    );

    picmode_decode_decoder_shift shift (
        .word(word),
        .yes(shift_yes)
    );

    picmode_decode_decoder_set_if_less set_if_less (
        .word(word),
        .yes(set_if_less_yes)
    );

    picmode_decode_decoder_compares_unsigned compares_unsigned (
        .word(word),
        .yes(compares_unsigned_yes)
    );

    picmode_decode_decoder_load load (
        .word(word),
        .yes(load_yes)
    );

    picmode_decode_decoder_store store (
        .word(word),
        .yes(store_yes)
    );

    picmode_decode_decoder_one_byte one_byte (
        .word(word),
        .yes(one_byte_yes)
    );

    picmode_decode_decoder_two_bytes two_bytes (
        .word(word),
        .yes(two_bytes_yes)
    );

    picmode_decode_decoder_multiply multiply (
        .word(word),
        .yes(multiply_yes)
    );

    picmode_decode_decoder_serial serial (
        .word(word),
        .yes(serial_yes)
    );

    picmode_decode_decoder_branch branch (
        .word(word),
        .yes(branch_yes)
    );

    picmode_fetch_predecode_is_jal jal (
        .word(word),
        .yes(jal_yes)
    );

    picmode_fetch_predecode_is_jalr jalr (
        .word(word),
        .yes(jalr_yes)
    );

    picmode_decode_decoder_skip skip (
        .word(word),
        .yes(skip_yes)
    );

    picmode_decode_decoder_send send (
        .word(word),
        .yes(send_yes)
    );

    picmode_decode_decoder_may_send may_send (
        .word(word),
        .yes(may_send_yes)
    );

    picmode_decode_decoder_checks_tags checks_tags (
        .word(word),
        .yes(checks_tags_yes)
    );

    picmode_fetch_predecode_is_sendi sendi (
        .word(word),
        .yes(sendi_yes)
    );

    picmode_decode_decoder_index index (
        .word(word),
        .yes(index_yes)
    );

    picmode_decode_decoder_swb swb (
        .word(word),
        .yes(swb_yes)
    );

    picmode_decode_decoder_enter enter (
        .word(word),
        .yes(enter_yes)
    );

    picmode_fetch_predecode_is_leave leave (
        .word(word),
        .yes(leave_yes)
    );

    picmode_decode_decoder_steps steps (
        .word(word),
        .yes(steps_yes)
    );

    picmode_decode_decoder_needs_fpu needs_fpu (
        .word(word),
        .yes(needs_fpu_yes)
    );

    picmode_decode_decoder_rounds rounds (
        .word(word),
        .yes(rounds_yes)
    );

    picmode_decode_decoder_writes_float writes_float (
        .word(word),
        .yes(writes_float_yes)
    );

    picmode_decode_decoder_csr csr (
        .word(word),
        .yes(csr_yes)
    );

    picmode_decode_decoder_fence_i fence_i (
        .word(word),
        .yes(fence_i_yes)
    );

    picmode_decode_decoder_mret mret (
        .word(word),
        .yes(mret_yes)
    );

    picmode_decode_decoder_ecall ecall (
        .word(word),
        .yes(ecall_yes)
    );

    picmode_decode_decoder_ebreak ebreak (
        .word(word),
        .yes(ebreak_yes)
    );

    assign control_reads_rs1 = kind_reads_rs1;
    assign control_reads_rs2 = kind_reads_rs2;
    assign control_writes = writes_rd_yes && (|word[11:7]);
    assign control_late = multiply_yes && (|word[13:12]);
    assign control_deferred = 1'd0;
    assign control_alu_subtract = subtract_yes;
    assign control_alu_bitwise = bitwise_yes;
    assign control_alu_shift = shift_yes;
    assign control_alu_set_if_less = set_if_less_yes;
    assign control_alu_compares_unsigned = compares_unsigned_yes;
    assign control_load = load_yes;
    assign control_store = store_yes;
    assign control_byte = one_byte_yes;
    assign control_half = two_bytes_yes;
    assign control_multiply = multiply_yes;
    assign control_branch = branch_yes;
    assign control_jump = jal_yes || jalr_yes;
    assign control_indirect = jalr_yes;
    assign control_call = control_jump && (word[11:7] == LINK_REGISTER);
    assign control_returns = kind_returns;
    assign control_skip = skip_yes;
    assign control_may_send = may_send_yes;
    assign control_send = send_yes;
    assign control_tagged = checks_tags_yes;
    assign control_check_expects = sendi_yes;
    assign control_check_index = index_yes;
    assign control_check_barrier = swb_yes;
    assign control_check_enters = enter_yes;
    assign control_check_leaves = leave_yes;
    assign control_check_steps = steps_yes;
    assign control_float = kind_float;
    assign control_writes_float = writes_float_yes;
    assign control_float_store = kind_float_store;
    assign control_first_half = 1'd0;
    assign control_second_half = 1'd0;
    assign uses_pc = adds_to_pc_yes;
    assign uses_immediate = !takes_rs2_yes;
    assign high_offset = low_offset + 32'd4;
    assign is_uneven = word[8] && !(HAS_CHECKS && word[3]);

    always @(*) begin
        asks_for = Task_Raise;
        if (legal_yes && !(in_line && only_outside_line_yes) && (in_line || !skip_yes) && (float_state_on || !needs_fpu_yes) && !(rounds_yes && (rounding > 3'd4))) begin
            if (ecall_yes) begin
            end else if (ebreak_yes) begin
            end else if (csr_yes) begin
                asks_for = Task_Csr;
            end else if (serial_yes) begin
                asks_for = Task_Calculate;
            end else if (fence_i_yes) begin
                asks_for = Task_Fence;
            end else if (mret_yes) begin
                asks_for = Task_Return;
            end else begin
                asks_for = Task_None;
            end
        end
    end

    always @(*) begin
        cause = CAUSES_ILLEGAL;
        if (legal_yes && !(in_line && only_outside_line_yes) && (in_line || !skip_yes) && (float_state_on || !needs_fpu_yes) && !(rounds_yes && (rounding > 3'd4))) begin
            if (ecall_yes) begin
                cause = CAUSES_ENVIRONMENT_CALL;
            end else if (ebreak_yes) begin
                cause = CAUSES_BREAKPOINT;
            end
        end
    end

    always @(*) begin
        if (no_immediate_yes) begin
            immediate = 32'd0;
        end else if (sendi_yes) begin
            immediate = 32'hffffffff;
        end else if (steps_yes) begin
            if (!word[12]) begin
                immediate = (word >> 32'd25) & 32'd63;
            end else if (word[31]) begin
                immediate = (word >> 32'd23) & 32'hfc;
            end else begin
                immediate = 32'hfffffffc;
            end
        end else if (upper_immediate_yes) begin
            immediate = word & 32'hfffff000;
        end else if (csr_immediate_yes) begin
            immediate = (word >> 32'd15) & 32'd31;
        end else if (store_yes) begin
            immediate = (sign << 32'd12) | ((word >> 32'd20) & 32'hfe0) | ((word >> 32'd7) & 32'd31);
        end else begin
            immediate = (sign << 32'd12) | (word >> 32'd20);
        end
    end

    always @(*) begin
        rounding = word[14:12];
        if (&word[14:12]) begin
            rounding = float_state_rounding;
        end
    end

    always @(*) begin
        if (word[2]) begin
            offset = (sign << 32'd20) | (word & 32'hff000) | ((word >> 32'd9) & 32'h800) | ((word >> 32'd20) & 32'h7fe);
        end else begin
            offset = (sign << 32'd12) | ((word << 32'd4) & 32'h800) | ((word >> 32'd20) & 32'h7e0) | ((word >> 32'd7) & 32'd28) | ({31'd0, is_uneven} << 32'd1);
        end
    end

    always @(*) begin
        sign = 32'd0;
        if (word[31]) begin
            sign = 32'hffffffff;
        end
    end

    always @(*) begin
        low_offset = (sign << 32'd12) | (word >> 32'd20);
        if (word[5]) begin
            low_offset = (sign << 32'd12) | ((word >> 32'd20) & 32'hfe0) | ((word >> 32'd7) & 32'd31);
        end
    end
endmodule

module picmode_decode_decoder_ebreak (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h503070;
    localparam [31:0] PATTERN_0 = 32'h100070;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_ecall (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h303070;
    localparam [31:0] PATTERN_0 = 32'h70;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_mret (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h203070;
    localparam [31:0] PATTERN_0 = 32'h200070;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_fence_i (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h104c;
    localparam [31:0] PATTERN_0 = 32'h100c;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_csr (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h1070;
    localparam [31:0] MASK_1 = 32'h2070;
    localparam [31:0] PATTERN_0 = 32'h1070;
    localparam [31:0] PATTERN_1 = 32'h2070;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_writes_float (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd60;
    localparam [31:0] MASK_1 = 32'h70;
    localparam [31:0] MASK_2 = 32'h60000068;
    localparam [31:0] MASK_3 = 32'h8000068;
    localparam [31:0] MASK_4 = 32'h80000068;
    localparam [31:0] MASK_5 = 32'h10000068;
    localparam [31:0] PATTERN_0 = 32'd4;
    localparam [31:0] PATTERN_1 = 32'h40;
    localparam [31:0] PATTERN_2 = 32'h40;
    localparam [31:0] PATTERN_3 = 32'h8000040;
    localparam [31:0] PATTERN_4 = 32'h40;
    localparam [31:0] PATTERN_5 = 32'h10000040;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_rounds (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h70;
    localparam [31:0] MASK_1 = 32'h20000068;
    localparam [31:0] PATTERN_0 = 32'h40;
    localparam [31:0] PATTERN_1 = 32'h40;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_needs_fpu (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd60;
    localparam [31:0] MASK_1 = 32'h5c;
    localparam [31:0] MASK_2 = 32'h68;
    localparam [31:0] MASK_3 = 32'h5c;
    localparam [31:0] MASK_4 = 32'h64;
    localparam [31:0] PATTERN_0 = 32'd4;
    localparam [31:0] PATTERN_1 = 32'd4;
    localparam [31:0] PATTERN_2 = 32'h40;
    localparam [31:0] PATTERN_3 = 32'h48;
    localparam [31:0] PATTERN_4 = 32'h44;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_steps (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h602c;
    localparam [31:0] PATTERN_0 = 32'h2028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_enter (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h8000702c;
    localparam [31:0] PATTERN_0 = 32'h3028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_swb (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h7068;
    localparam [31:0] PATTERN_0 = 32'h7008;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_index (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h702c;
    localparam [31:0] PATTERN_0 = 32'h2028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_checks_tags (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h6068;
    localparam [31:0] MASK_1 = 32'h6068;
    localparam [31:0] MASK_2 = 32'h118;
    localparam [31:0] PATTERN_0 = 32'h2008;
    localparam [31:0] PATTERN_1 = 32'h4008;
    localparam [31:0] PATTERN_2 = 32'h118;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_may_send (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h6c;
    localparam [31:0] MASK_1 = 32'h118;
    localparam [31:0] MASK_2 = 32'h702c;
    localparam [31:0] MASK_3 = 32'h8000602c;
    localparam [31:0] PATTERN_0 = 32'd8;
    localparam [31:0] PATTERN_1 = 32'h118;
    localparam [31:0] PATTERN_2 = 32'h2028;
    localparam [31:0] PATTERN_3 = 32'h2028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_send (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h606c;
    localparam [31:0] MASK_1 = 32'h7068;
    localparam [31:0] PATTERN_0 = 32'd8;
    localparam [31:0] PATTERN_1 = 32'h6008;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_skip (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h202c;
    localparam [31:0] MASK_1 = 32'h402c;
    localparam [31:0] MASK_2 = 32'h118;
    localparam [31:0] PATTERN_0 = 32'd40;
    localparam [31:0] PATTERN_1 = 32'h4028;
    localparam [31:0] PATTERN_2 = 32'd24;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_branch (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h74;
    localparam [31:0] MASK_1 = 32'h118;
    localparam [31:0] PATTERN_0 = 32'h60;
    localparam [31:0] PATTERN_1 = 32'h118;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_serial (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2004064;
    localparam [31:0] PATTERN_0 = 32'h2004020;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_multiply (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2004074;
    localparam [31:0] PATTERN_0 = 32'h2000030;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_two_bytes (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h105c;
    localparam [31:0] PATTERN_0 = 32'h1000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_one_byte (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h3058;
    localparam [31:0] PATTERN_0 = 32'd0;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_store (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h78;
    localparam [31:0] MASK_1 = 32'h7068;
    localparam [31:0] MASK_2 = 32'h8000702c;
    localparam [31:0] PATTERN_0 = 32'd32;
    localparam [31:0] PATTERN_1 = 32'h7008;
    localparam [31:0] PATTERN_2 = 32'h3028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_load (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h78;
    localparam [31:0] MASK_1 = 32'h706c;
    localparam [31:0] MASK_2 = 32'h7068;
    localparam [31:0] MASK_3 = 32'h702c;
    localparam [31:0] MASK_4 = 32'h8000002c;
    localparam [31:0] PATTERN_0 = 32'd0;
    localparam [31:0] PATTERN_1 = 32'd8;
    localparam [31:0] PATTERN_2 = 32'h6008;
    localparam [31:0] PATTERN_3 = 32'h2028;
    localparam [31:0] PATTERN_4 = 32'h80000028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_compares_unsigned (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2074;
    localparam [31:0] MASK_1 = 32'h706c;
    localparam [31:0] MASK_2 = 32'h200704c;
    localparam [31:0] MASK_3 = 32'h602c;
    localparam [31:0] MASK_4 = 32'h6018;
    localparam [31:0] PATTERN_0 = 32'h2060;
    localparam [31:0] PATTERN_1 = 32'h3000;
    localparam [31:0] PATTERN_2 = 32'h3000;
    localparam [31:0] PATTERN_3 = 32'h6028;
    localparam [31:0] PATTERN_4 = 32'h6018;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_set_if_less (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h6074;
    localparam [31:0] MASK_1 = 32'h2006054;
    localparam [31:0] PATTERN_0 = 32'h2010;
    localparam [31:0] PATTERN_1 = 32'h2010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_shift (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h3074;
    localparam [31:0] MASK_1 = 32'h2003054;
    localparam [31:0] PATTERN_0 = 32'h1010;
    localparam [31:0] PATTERN_1 = 32'h1010;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_bitwise (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h5074;
    localparam [31:0] MASK_1 = 32'h606c;
    localparam [31:0] MASK_2 = 32'h2005054;
    localparam [31:0] MASK_3 = 32'h200604c;
    localparam [31:0] PATTERN_0 = 32'h4010;
    localparam [31:0] PATTERN_1 = 32'h6000;
    localparam [31:0] PATTERN_2 = 32'h4010;
    localparam [31:0] PATTERN_3 = 32'h6000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_subtract (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h40001074;
    localparam [31:0] MASK_1 = 32'h7068;
    localparam [31:0] MASK_2 = 32'h7068;
    localparam [31:0] PATTERN_0 = 32'h40000030;
    localparam [31:0] PATTERN_1 = 32'h3008;
    localparam [31:0] PATTERN_2 = 32'h5008;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_no_immediate (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h5070;
    localparam [31:0] MASK_1 = 32'h6064;
    localparam [31:0] MASK_2 = 32'h2004064;
    localparam [31:0] PATTERN_0 = 32'h1070;
    localparam [31:0] PATTERN_1 = 32'h2060;
    localparam [31:0] PATTERN_2 = 32'h2004020;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_csr_immediate (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h4070;
    localparam [31:0] PATTERN_0 = 32'h4070;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_upper_immediate (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd20;
    localparam [31:0] PATTERN_0 = 32'd20;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_takes_rs2 (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h74;
    localparam [31:0] MASK_1 = 32'h4074;
    localparam [31:0] MASK_2 = 32'h2000074;
    localparam [31:0] MASK_3 = 32'h6048;
    localparam [31:0] MASK_4 = 32'h118;
    localparam [31:0] MASK_5 = 32'h202c;
    localparam [31:0] MASK_6 = 32'h402c;
    localparam [31:0] PATTERN_0 = 32'h60;
    localparam [31:0] PATTERN_1 = 32'd48;
    localparam [31:0] PATTERN_2 = 32'd48;
    localparam [31:0] PATTERN_3 = 32'h4008;
    localparam [31:0] PATTERN_4 = 32'h118;
    localparam [31:0] PATTERN_5 = 32'd40;
    localparam [31:0] PATTERN_6 = 32'h4028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_adds_to_pc (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd52;
    localparam [31:0] PATTERN_0 = 32'd20;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_writes_rd (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd20;
    localparam [31:0] MASK_1 = 32'd44;
    localparam [31:0] MASK_2 = 32'h64;
    localparam [31:0] MASK_3 = 32'h6c;
    localparam [31:0] MASK_4 = 32'h50;
    localparam [31:0] MASK_5 = 32'h1030;
    localparam [31:0] MASK_6 = 32'h2030;
    localparam [31:0] MASK_7 = 32'h90000018;
    localparam [31:0] MASK_8 = 32'h6048;
    localparam [31:0] MASK_9 = 32'h6060;
    localparam [31:0] PATTERN_0 = 32'd20;
    localparam [31:0] PATTERN_1 = 32'd44;
    localparam [31:0] PATTERN_2 = 32'h64;
    localparam [31:0] PATTERN_3 = 32'd0;
    localparam [31:0] PATTERN_4 = 32'd16;
    localparam [31:0] PATTERN_5 = 32'h1030;
    localparam [31:0] PATTERN_6 = 32'h2030;
    localparam [31:0] PATTERN_7 = 32'h80000010;
    localparam [31:0] PATTERN_8 = 32'h2008;
    localparam [31:0] PATTERN_9 = 32'h4000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_only_outside_line (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd44;
    localparam [31:0] MASK_1 = 32'h58;
    localparam [31:0] MASK_2 = 32'd52;
    localparam [31:0] MASK_3 = 32'h54;
    localparam [31:0] MASK_4 = 32'h68;
    localparam [31:0] MASK_5 = 32'h5c;
    localparam [31:0] MASK_6 = 32'h1038;
    localparam [31:0] MASK_7 = 32'h2038;
    localparam [31:0] MASK_8 = 32'h4038;
    localparam [31:0] MASK_9 = 32'h118;
    localparam [31:0] MASK_10 = 32'h7014;
    localparam [31:0] PATTERN_0 = 32'd12;
    localparam [31:0] PATTERN_1 = 32'h50;
    localparam [31:0] PATTERN_2 = 32'd4;
    localparam [31:0] PATTERN_3 = 32'd4;
    localparam [31:0] PATTERN_4 = 32'h40;
    localparam [31:0] PATTERN_5 = 32'h48;
    localparam [31:0] PATTERN_6 = 32'd8;
    localparam [31:0] PATTERN_7 = 32'd8;
    localparam [31:0] PATTERN_8 = 32'd8;
    localparam [31:0] PATTERN_9 = 32'h118;
    localparam [31:0] PATTERN_10 = 32'h3000;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
        if ((word & MASK_10) == PATTERN_10) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_decode_decoder_legal (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h5f;
    localparam [31:0] MASK_1 = 32'h7f;
    localparam [31:0] MASK_2 = 32'h7077;
    localparam [31:0] MASK_3 = 32'h207f;
    localparam [31:0] MASK_4 = 32'h407f;
    localparam [31:0] MASK_5 = 32'h207f;
    localparam [31:0] MASK_6 = 32'h505f;
    localparam [31:0] MASK_7 = 32'h603f;
    localparam [31:0] MASK_8 = 32'h107b;
    localparam [31:0] MASK_9 = 32'h207b;
    localparam [31:0] MASK_10 = 32'hfe00003f;
    localparam [31:0] MASK_11 = 32'hbe00407b;
    localparam [31:0] MASK_12 = 32'hbe00704f;
    localparam [31:0] MASK_13 = 32'hfc00007b;
    localparam [31:0] MASK_14 = 32'hbe00703f;
    localparam [31:0] MASK_15 = 32'h607f;
    localparam [31:0] MASK_16 = 32'hffefcf9f;
    localparam [31:0] MASK_17 = 32'hffffcfff;
    localparam [31:0] MASK_18 = 32'hffffcfdf;
    localparam [31:0] MASK_19 = 32'h107f;
    localparam [31:0] MASK_20 = 32'h207f;
    localparam [31:0] MASK_21 = 32'h604f;
    localparam [31:0] MASK_22 = 32'h4000073;
    localparam [31:0] MASK_23 = 32'he400006f;
    localparam [31:0] MASK_24 = 32'hbdf0006f;
    localparam [31:0] MASK_25 = 32'h7c00502f;
    localparam [31:0] MASK_26 = 32'h7c00606f;
    localparam [31:0] MASK_27 = 32'hd400606f;
    localparam [31:0] MASK_28 = 32'hbdf0704f;
    localparam [31:0] MASK_29 = 32'hede0006f;
    localparam [31:0] MASK_30 = 32'h7ff0006f;
    localparam [31:0] MASK_31 = 32'hbff0606f;
    localparam [31:0] MASK_32 = 32'hcff0702f;
    localparam [31:0] MASK_33 = 32'h7ff0006f;
    localparam [31:0] MASK_34 = 32'h5ff7;
    localparam [31:0] MASK_35 = 32'hfff00fbf;
    localparam [31:0] MASK_36 = 32'h207f;
    localparam [31:0] MASK_37 = 32'hfe00403f;
    localparam [31:0] MASK_38 = 32'h217f;
    localparam [31:0] MASK_39 = 32'h8000605f;
    localparam [31:0] MASK_40 = 32'h1f0705f;
    localparam [31:0] MASK_41 = 32'hfe000fff;
    localparam [31:0] MASK_42 = 32'hfff;
    localparam [31:0] PATTERN_0 = 32'd23;
    localparam [31:0] PATTERN_1 = 32'h6f;
    localparam [31:0] PATTERN_2 = 32'h67;
    localparam [31:0] PATTERN_3 = 32'h63;
    localparam [31:0] PATTERN_4 = 32'h4063;
    localparam [31:0] PATTERN_5 = 32'd3;
    localparam [31:0] PATTERN_6 = 32'd3;
    localparam [31:0] PATTERN_7 = 32'd35;
    localparam [31:0] PATTERN_8 = 32'd19;
    localparam [31:0] PATTERN_9 = 32'h2013;
    localparam [31:0] PATTERN_10 = 32'd19;
    localparam [31:0] PATTERN_11 = 32'h4013;
    localparam [31:0] PATTERN_12 = 32'd3;
    localparam [31:0] PATTERN_13 = 32'd51;
    localparam [31:0] PATTERN_14 = 32'h5033;
    localparam [31:0] PATTERN_15 = 32'd15;
    localparam [31:0] PATTERN_16 = 32'd19;
    localparam [31:0] PATTERN_17 = 32'h30200073;
    localparam [31:0] PATTERN_18 = 32'h10500053;
    localparam [31:0] PATTERN_19 = 32'h1073;
    localparam [31:0] PATTERN_20 = 32'h2073;
    localparam [31:0] PATTERN_21 = 32'h2007;
    localparam [31:0] PATTERN_22 = 32'h43;
    localparam [31:0] PATTERN_23 = 32'h43;
    localparam [31:0] PATTERN_24 = 32'h18000043;
    localparam [31:0] PATTERN_25 = 32'h20000003;
    localparam [31:0] PATTERN_26 = 32'h20000043;
    localparam [31:0] PATTERN_27 = 32'h43;
    localparam [31:0] PATTERN_28 = 32'ha0001043;
    localparam [31:0] PATTERN_29 = 32'hc0000043;
    localparam [31:0] PATTERN_30 = 32'h40100043;
    localparam [31:0] PATTERN_31 = 32'ha0000043;
    localparam [31:0] PATTERN_32 = 32'hc0000003;
    localparam [31:0] PATTERN_33 = 32'h42000043;
    localparam [31:0] PATTERN_34 = 32'd3;
    localparam [31:0] PATTERN_35 = 32'd11;
    localparam [31:0] PATTERN_36 = 32'h200b;
    localparam [31:0] PATTERN_37 = 32'h400b;
    localparam [31:0] PATTERN_38 = 32'h15b;
    localparam [31:0] PATTERN_39 = 32'h200b;
    localparam [31:0] PATTERN_40 = 32'h300b;
    localparam [31:0] PATTERN_41 = 32'd43;
    localparam [31:0] PATTERN_42 = 32'h5b;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
        if ((word & MASK_10) == PATTERN_10) begin
            yes = 1'd1;
        end
        if ((word & MASK_11) == PATTERN_11) begin
            yes = 1'd1;
        end
        if ((word & MASK_12) == PATTERN_12) begin
            yes = 1'd1;
        end
        if ((word & MASK_13) == PATTERN_13) begin
            yes = 1'd1;
        end
        if ((word & MASK_14) == PATTERN_14) begin
            yes = 1'd1;
        end
        if ((word & MASK_15) == PATTERN_15) begin
            yes = 1'd1;
        end
        if ((word & MASK_16) == PATTERN_16) begin
            yes = 1'd1;
        end
        if ((word & MASK_17) == PATTERN_17) begin
            yes = 1'd1;
        end
        if ((word & MASK_18) == PATTERN_18) begin
            yes = 1'd1;
        end
        if ((word & MASK_19) == PATTERN_19) begin
            yes = 1'd1;
        end
        if ((word & MASK_20) == PATTERN_20) begin
            yes = 1'd1;
        end
        if ((word & MASK_21) == PATTERN_21) begin
            yes = 1'd1;
        end
        if ((word & MASK_22) == PATTERN_22) begin
            yes = 1'd1;
        end
        if ((word & MASK_23) == PATTERN_23) begin
            yes = 1'd1;
        end
        if ((word & MASK_24) == PATTERN_24) begin
            yes = 1'd1;
        end
        if ((word & MASK_25) == PATTERN_25) begin
            yes = 1'd1;
        end
        if ((word & MASK_26) == PATTERN_26) begin
            yes = 1'd1;
        end
        if ((word & MASK_27) == PATTERN_27) begin
            yes = 1'd1;
        end
        if ((word & MASK_28) == PATTERN_28) begin
            yes = 1'd1;
        end
        if ((word & MASK_29) == PATTERN_29) begin
            yes = 1'd1;
        end
        if ((word & MASK_30) == PATTERN_30) begin
            yes = 1'd1;
        end
        if ((word & MASK_31) == PATTERN_31) begin
            yes = 1'd1;
        end
        if ((word & MASK_32) == PATTERN_32) begin
            yes = 1'd1;
        end
        if ((word & MASK_33) == PATTERN_33) begin
            yes = 1'd1;
        end
        if ((word & MASK_34) == PATTERN_34) begin
            yes = 1'd1;
        end
        if ((word & MASK_35) == PATTERN_35) begin
            yes = 1'd1;
        end
        if ((word & MASK_36) == PATTERN_36) begin
            yes = 1'd1;
        end
        if ((word & MASK_37) == PATTERN_37) begin
            yes = 1'd1;
        end
        if ((word & MASK_38) == PATTERN_38) begin
            yes = 1'd1;
        end
        if ((word & MASK_39) == PATTERN_39) begin
            yes = 1'd1;
        end
        if ((word & MASK_40) == PATTERN_40) begin
            yes = 1'd1;
        end
        if ((word & MASK_41) == PATTERN_41) begin
            yes = 1'd1;
        end
        if ((word & MASK_42) == PATTERN_42) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch (
    input wire clock,
    output wire fetched_valid,
    output wire [31:0] fetched_step_pc,
    output wire [31:0] fetched_step_word,
    output wire fetched_step_in_line,
    output wire fetched_step_last,
    output wire fetched_step_guess_branch_taken,
    output wire fetched_step_guess_branch_known,
    output wire fetched_step_guess_branch_conditional,
    output wire fetched_step_guess_branch_sends,
    output wire fetched_step_guess_branch_varies,
    output wire [1:0] fetched_step_guess_branch_strength,
    output wire [1:0] fetched_step_guess_branch_trust,
    output wire [1:0] fetched_step_guess_branch_pattern,
    output wire [3:0] fetched_step_guess_branch_rival,
    output wire [12:0] fetched_step_guess_branch_row,
    output wire [13:0] fetched_step_guess_branch_pattern_row,
    output wire [12:0] fetched_step_guess_branch_target_row,
    output wire fetched_step_guess_line_valid,
    output wire fetched_step_guess_line_empty,
    output wire [12:0] fetched_step_guess_line_entry,
    output wire fetched_missed,
    output wire fetched_kind_jal,
    output wire fetched_kind_returns,
    output wire fetched_kind_reads_rs1,
    output wire fetched_kind_reads_rs2,
    output wire fetched_kind_needs_rs1,
    output wire fetched_kind_needs_rs2,
    output wire fetched_kind_float,
    output wire fetched_kind_float_store,
    output wire fetched_kind_has_halves,
    output wire [31:0] guessed_pc,
    input wire stall,
    input wire busy,
    input wire restart_valid,
    input wire [31:0] restart_pc,
    input wire correction_valid,
    input wire [31:0] correction_pc,
    input wire from_decode_jumps,
    input wire from_decode_returns,
    input wire [31:0] from_decode_target,
    input wire [31:0] return_address,
    input wire restart_in_line,
    input wire [12:0] committed,
    input wire [31:0] held_pc,
    output wire read_line,
    output reg [12:0] line_position,
    input wire [31:0] line_word_word,
    input wire line_word_last,
    input wire line_word_kind_jal,
    input wire line_word_kind_returns,
    input wire line_word_kind_reads_rs1,
    input wire line_word_kind_reads_rs2,
    input wire line_word_kind_needs_rs1,
    input wire line_word_kind_needs_rs2,
    input wire line_word_kind_float,
    input wire line_word_kind_float_store,
    input wire line_word_kind_has_halves,
    input wire [12:0] next_position,
    input wire branch_lesson_valid,
    input wire [31:0] branch_lesson_pc,
    input wire branch_lesson_guess_taken,
    input wire branch_lesson_guess_known,
    input wire branch_lesson_guess_conditional,
    input wire branch_lesson_guess_sends,
    input wire branch_lesson_guess_varies,
    input wire [1:0] branch_lesson_guess_strength,
    input wire [1:0] branch_lesson_guess_trust,
    input wire [1:0] branch_lesson_guess_pattern,
    input wire [3:0] branch_lesson_guess_rival,
    input wire [12:0] branch_lesson_guess_row,
    input wire [13:0] branch_lesson_guess_pattern_row,
    input wire [12:0] branch_lesson_guess_target_row,
    input wire branch_lesson_transfers,
    input wire branch_lesson_conditional,
    input wire branch_lesson_indirect,
    input wire branch_lesson_returns,
    input wire branch_lesson_taken,
    input wire [31:0] branch_lesson_target,
    input wire branch_lesson_sends,
    input wire branch_lesson_is_check,
    input wire branch_lesson_line_valid,
    input wire branch_lesson_line_empty,
    input wire [12:0] branch_lesson_line_entry,
    input wire branch_lesson_was_right,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data,
    input wire refill,
    output wire bus_request_start,
    output wire bus_request_write,
    output wire bus_request_posted,
    output wire bus_request_burst,
    output wire [31:0] bus_request_address,
    output wire [3:0] bus_request_lanes,
    output wire [31:0] bus_request_data,
    input wire bus_reply_valid,
    input wire bus_reply_last,
    input wire bus_reply_error,
    input wire [31:0] bus_reply_address,
    input wire [31:0] bus_reply_data,
    input wire bus_free
);
    localparam NO_GUESS_BRANCH_TAKEN = 1'd0;
    localparam NO_GUESS_BRANCH_KNOWN = 1'd0;
    localparam NO_GUESS_BRANCH_CONDITIONAL = 1'd0;
    localparam NO_GUESS_BRANCH_SENDS = 1'd0;
    localparam NO_GUESS_BRANCH_VARIES = 1'd0;
    localparam [1:0] NO_GUESS_BRANCH_STRENGTH = 2'd0;
    localparam [1:0] NO_GUESS_BRANCH_TRUST = 2'd0;
    localparam [1:0] NO_GUESS_BRANCH_PATTERN = 2'd0;
    localparam [3:0] NO_GUESS_BRANCH_RIVAL = 4'd0;
    localparam [12:0] NO_GUESS_BRANCH_ROW = 13'd0;
    localparam [13:0] NO_GUESS_BRANCH_PATTERN_ROW = 14'd0;
    localparam [12:0] NO_GUESS_BRANCH_TARGET_ROW = 13'd0;
    localparam NO_GUESS_LINE_VALID = 1'd0;
    localparam NO_GUESS_LINE_EMPTY = 1'd0;
    localparam [12:0] NO_GUESS_LINE_ENTRY = 13'd0;
    localparam HAS_XPIC = 1'd1;
    localparam HAS_CHECKS = 1'd1;
    reg [4:0] stride;
    wire guess_branch_taken;
    wire guess_branch_known;
    wire guess_branch_conditional;
    wire guess_branch_sends;
    wire guess_branch_varies;
    wire [1:0] guess_branch_strength;
    wire [1:0] guess_branch_trust;
    wire [1:0] guess_branch_pattern;
    wire [3:0] guess_branch_rival;
    wire [12:0] guess_branch_row;
    wire [13:0] guess_branch_pattern_row;
    wire [12:0] guess_branch_target_row;
    wire guess_line_valid;
    wire guess_line_empty;
    wire [12:0] guess_line_entry;
    wire detours;
    wire [31:0] next_pc;
    wire discard;
    wire enters;
    wire pc_moves;
    wire icache_hit;
    wire [31:0] icache_word;
    wire icache_bus_request_start;
    wire icache_bus_request_write;
    wire icache_bus_request_posted;
    wire icache_bus_request_burst;
    wire [31:0] icache_bus_request_address;
    wire [3:0] icache_bus_request_lanes;
    wire [31:0] icache_bus_request_data;
    wire branches_0_guess_branch_taken;
    wire branches_0_guess_branch_known;
    wire branches_0_guess_branch_conditional;
    wire branches_0_guess_branch_sends;
    wire branches_0_guess_branch_varies;
    wire [1:0] branches_0_guess_branch_strength;
    wire [1:0] branches_0_guess_branch_trust;
    wire [1:0] branches_0_guess_branch_pattern;
    wire [3:0] branches_0_guess_branch_rival;
    wire [12:0] branches_0_guess_branch_row;
    wire [13:0] branches_0_guess_branch_pattern_row;
    wire [12:0] branches_0_guess_branch_target_row;
    wire branches_0_guess_line_valid;
    wire branches_0_guess_line_empty;
    wire [12:0] branches_0_guess_line_entry;
    wire [31:0] branches_0_target;
    reg [31:0] pc;
    reg in_line;
    reg skips;
    reg out_valid;
    reg [31:0] out_step_pc;
    reg [31:0] out_step_word;
    reg out_step_in_line;
    reg out_step_last;
    reg out_step_guess_branch_taken;
    reg out_step_guess_branch_known;
    reg out_step_guess_branch_conditional;
    reg out_step_guess_branch_sends;
    reg out_step_guess_branch_varies;
    reg [1:0] out_step_guess_branch_strength;
    reg [1:0] out_step_guess_branch_trust;
    reg [1:0] out_step_guess_branch_pattern;
    reg [3:0] out_step_guess_branch_rival;
    reg [12:0] out_step_guess_branch_row;
    reg [13:0] out_step_guess_branch_pattern_row;
    reg [12:0] out_step_guess_branch_target_row;
    reg out_step_guess_line_valid;
    reg out_step_guess_line_empty;
    reg [12:0] out_step_guess_line_entry;
    reg out_missed;
    reg out_kind_jal;
    reg out_kind_returns;
    reg out_kind_reads_rs1;
    reg out_kind_reads_rs2;
    reg out_kind_needs_rs1;
    reg out_kind_needs_rs2;
    reg out_kind_float;
    reg out_kind_float_store;
    reg out_kind_has_halves;
    wire predecode_kind_jal;
    wire predecode_kind_returns;
    wire predecode_kind_reads_rs1;
    wire predecode_kind_reads_rs2;
    wire predecode_kind_needs_rs1;
    wire predecode_kind_needs_rs2;
    wire predecode_kind_float;
    wire predecode_kind_float_store;
    wire predecode_kind_has_halves;
    wire predecode_skips;
    reg [31:0] jump_otherwise;
    wire [31:0] jump_chosen;
    wire [31:0] follow_chosen;
    wire moves_chosen;

    picmode_fetch_icache icache (
        .clock(clock),
        .read_enable(pc_moves),
        .read_address(next_pc),
        .address(pc),
        .hit(icache_hit),
        .word(icache_word),
        .clear_row(clear_row),
        .clear_instructions(clear_instructions),
        .clear_guesses(clear_guesses),
        .clear_evict_data(clear_evict_data),
        .clear_drop_data(clear_drop_data),
        .refill(refill),
        .refill_address(held_pc),
        .bus_request_start(icache_bus_request_start),
        .bus_request_write(icache_bus_request_write),
        .bus_request_posted(icache_bus_request_posted),
        .bus_request_burst(icache_bus_request_burst),
        .bus_request_address(icache_bus_request_address),
        .bus_request_lanes(icache_bus_request_lanes),
        .bus_request_data(icache_bus_request_data),
        .bus_reply_valid(bus_reply_valid),
        .bus_reply_last(bus_reply_last),
        .bus_reply_error(bus_reply_error),
        .bus_reply_address(bus_reply_address),
        .bus_reply_data(bus_reply_data),
        .bus_free(bus_free)
    );

    picmode_fetch_branches branches_0 (
        .clock(clock),
        .read_enable(pc_moves),
        .next_pc(next_pc),
        .pc(pc),
        .issues(!stall && !detours && !in_line),
        .discard(discard),
        .return_address(return_address),
        .may_return(out_valid && !(out_step_guess_branch_taken && out_step_word[2])),
        .guess_branch_taken(branches_0_guess_branch_taken),
        .guess_branch_known(branches_0_guess_branch_known),
        .guess_branch_conditional(branches_0_guess_branch_conditional),
        .guess_branch_sends(branches_0_guess_branch_sends),
        .guess_branch_varies(branches_0_guess_branch_varies),
        .guess_branch_strength(branches_0_guess_branch_strength),
        .guess_branch_trust(branches_0_guess_branch_trust),
        .guess_branch_pattern(branches_0_guess_branch_pattern),
        .guess_branch_rival(branches_0_guess_branch_rival),
        .guess_branch_row(branches_0_guess_branch_row),
        .guess_branch_pattern_row(branches_0_guess_branch_pattern_row),
        .guess_branch_target_row(branches_0_guess_branch_target_row),
        .guess_line_valid(branches_0_guess_line_valid),
        .guess_line_empty(branches_0_guess_line_empty),
        .guess_line_entry(branches_0_guess_line_entry),
        .target(branches_0_target),
        .lesson_valid(branch_lesson_valid),
        .lesson_pc(branch_lesson_pc),
        .lesson_guess_taken(branch_lesson_guess_taken),
        .lesson_guess_known(branch_lesson_guess_known),
        .lesson_guess_conditional(branch_lesson_guess_conditional),
        .lesson_guess_sends(branch_lesson_guess_sends),
        .lesson_guess_varies(branch_lesson_guess_varies),
        .lesson_guess_strength(branch_lesson_guess_strength),
        .lesson_guess_trust(branch_lesson_guess_trust),
        .lesson_guess_pattern(branch_lesson_guess_pattern),
        .lesson_guess_rival(branch_lesson_guess_rival),
        .lesson_guess_row(branch_lesson_guess_row),
        .lesson_guess_pattern_row(branch_lesson_guess_pattern_row),
        .lesson_guess_target_row(branch_lesson_guess_target_row),
        .lesson_transfers(branch_lesson_transfers),
        .lesson_conditional(branch_lesson_conditional),
        .lesson_indirect(branch_lesson_indirect),
        .lesson_returns(branch_lesson_returns),
        .lesson_taken(branch_lesson_taken),
        .lesson_target(branch_lesson_target),
        .lesson_sends(branch_lesson_sends),
        .lesson_is_check(branch_lesson_is_check),
        .lesson_line_valid(branch_lesson_line_valid),
        .lesson_line_empty(branch_lesson_line_empty),
        .lesson_line_entry(branch_lesson_line_entry),
        .lesson_was_right(branch_lesson_was_right),
        .clear_row(clear_row),
        .clear_instructions(clear_instructions),
        .clear_guesses(clear_guesses),
        .clear_evict_data(clear_evict_data),
        .clear_drop_data(clear_drop_data)
    );

    picmode_fetch_predecode predecode (
        .word(icache_word),
        .kind_jal(predecode_kind_jal),
        .kind_returns(predecode_kind_returns),
        .kind_reads_rs1(predecode_kind_reads_rs1),
        .kind_reads_rs2(predecode_kind_reads_rs2),
        .kind_needs_rs1(predecode_kind_needs_rs1),
        .kind_needs_rs2(predecode_kind_needs_rs2),
        .kind_float(predecode_kind_float),
        .kind_float_store(predecode_kind_float_store),
        .kind_has_halves(predecode_kind_has_halves),
        .skips(predecode_skips)
    );

    picmode_fetch_jump jump (
        .when(from_decode_jumps && !discard),
        .then(from_decode_target),
        .otherwise(jump_otherwise),
        .chosen(jump_chosen)
    );

    picmode_fetch_jump follow (
        .when(guess_branch_taken && !discard && !detours && !skips),
        .then(branches_0_target),
        .otherwise(jump_chosen),
        .chosen(follow_chosen)
    );

    picmode_fetch_moves moves (
        .when(stall),
        .then(discard),
        .otherwise(discard || detours || !in_line || skips),
        .chosen(moves_chosen)
    );

    assign fetched_valid = out_valid;
    assign fetched_step_pc = out_step_pc;
    assign fetched_step_word = out_step_word;
    assign fetched_step_in_line = out_step_in_line;
    assign fetched_step_last = out_step_last;
    assign fetched_step_guess_branch_taken = out_step_guess_branch_taken;
    assign fetched_step_guess_branch_known = out_step_guess_branch_known;
    assign fetched_step_guess_branch_conditional = out_step_guess_branch_conditional;
    assign fetched_step_guess_branch_sends = out_step_guess_branch_sends;
    assign fetched_step_guess_branch_varies = out_step_guess_branch_varies;
    assign fetched_step_guess_branch_strength = out_step_guess_branch_strength;
    assign fetched_step_guess_branch_trust = out_step_guess_branch_trust;
    assign fetched_step_guess_branch_pattern = out_step_guess_branch_pattern;
    assign fetched_step_guess_branch_rival = out_step_guess_branch_rival;
    assign fetched_step_guess_branch_row = out_step_guess_branch_row;
    assign fetched_step_guess_branch_pattern_row = out_step_guess_branch_pattern_row;
    assign fetched_step_guess_branch_target_row = out_step_guess_branch_target_row;
    assign fetched_step_guess_line_valid = out_step_guess_line_valid;
    assign fetched_step_guess_line_empty = out_step_guess_line_empty;
    assign fetched_step_guess_line_entry = out_step_guess_line_entry;
    assign fetched_missed = out_missed;
    assign fetched_kind_jal = out_kind_jal;
    assign fetched_kind_returns = out_kind_returns;
    assign fetched_kind_reads_rs1 = out_kind_reads_rs1;
    assign fetched_kind_reads_rs2 = out_kind_reads_rs2;
    assign fetched_kind_needs_rs1 = out_kind_needs_rs1;
    assign fetched_kind_needs_rs2 = out_kind_needs_rs2;
    assign fetched_kind_float = out_kind_float;
    assign fetched_kind_float_store = out_kind_float_store;
    assign fetched_kind_has_halves = out_kind_has_halves;
    assign guessed_pc = pc;
    assign read_line = discard || !stall;
    assign bus_request_start = icache_bus_request_start;
    assign bus_request_write = icache_bus_request_write;
    assign bus_request_posted = icache_bus_request_posted;
    assign bus_request_burst = icache_bus_request_burst;
    assign bus_request_address = icache_bus_request_address;
    assign bus_request_lanes = icache_bus_request_lanes;
    assign bus_request_data = icache_bus_request_data;
    assign guess_branch_taken = branches_0_guess_branch_taken;
    assign guess_branch_known = branches_0_guess_branch_known;
    assign guess_branch_conditional = branches_0_guess_branch_conditional;
    assign guess_branch_sends = branches_0_guess_branch_sends;
    assign guess_branch_varies = branches_0_guess_branch_varies;
    assign guess_branch_strength = branches_0_guess_branch_strength;
    assign guess_branch_trust = branches_0_guess_branch_trust;
    assign guess_branch_pattern = branches_0_guess_branch_pattern;
    assign guess_branch_rival = branches_0_guess_branch_rival;
    assign guess_branch_row = branches_0_guess_branch_row;
    assign guess_branch_pattern_row = branches_0_guess_branch_pattern_row;
    assign guess_branch_target_row = branches_0_guess_branch_target_row;
    assign guess_line_valid = branches_0_guess_line_valid;
    assign guess_line_empty = branches_0_guess_line_empty;
    assign guess_line_entry = branches_0_guess_line_entry;
    assign detours = from_decode_jumps || from_decode_returns;
    assign next_pc = follow_chosen;
    assign discard = restart_valid || correction_valid;
    assign enters = guess_line_valid && !guess_line_empty && !in_line && !discard && !detours;
    assign pc_moves = moves_chosen;

    always @(*) begin
        if (restart_valid) begin
            line_position = committed;
        end else if (in_line) begin
            line_position = next_position;
        end else begin
            line_position = guess_line_entry;
        end
    end

    always @(*) begin
        stride = 5'd1;
        if (skips) begin
            stride = out_step_word[11:7];
        end
    end

    always @(*) begin
        if (restart_valid) begin
            jump_otherwise = restart_pc;
        end else if (correction_valid) begin
            jump_otherwise = correction_pc;
        end else if (from_decode_returns) begin
            jump_otherwise = return_address;
        end else begin
            jump_otherwise = pc + ({27'd0, stride} << 32'd2);
        end
    end

    initial begin
        pc = 32'd0;
        in_line = 1'd0;
        skips = 1'd0;
        out_valid = 1'd0;
        out_step_pc = 32'd0;
        out_step_word = 32'd0;
        out_step_in_line = 1'd0;
        out_step_last = 1'd0;
        out_step_guess_branch_taken = 1'd0;
        out_step_guess_branch_known = 1'd0;
        out_step_guess_branch_conditional = 1'd0;
        out_step_guess_branch_sends = 1'd0;
        out_step_guess_branch_varies = 1'd0;
        out_step_guess_branch_strength = 2'd0;
        out_step_guess_branch_trust = 2'd0;
        out_step_guess_branch_pattern = 2'd0;
        out_step_guess_branch_rival = 4'd0;
        out_step_guess_branch_row = 13'd0;
        out_step_guess_branch_pattern_row = 14'd0;
        out_step_guess_branch_target_row = 13'd0;
        out_step_guess_line_valid = 1'd0;
        out_step_guess_line_empty = 1'd0;
        out_step_guess_line_entry = 13'd0;
        out_missed = 1'd0;
        out_kind_jal = 1'd0;
        out_kind_returns = 1'd0;
        out_kind_reads_rs1 = 1'd0;
        out_kind_reads_rs2 = 1'd0;
        out_kind_needs_rs1 = 1'd0;
        out_kind_needs_rs2 = 1'd0;
        out_kind_float = 1'd0;
        out_kind_float_store = 1'd0;
        out_kind_has_halves = 1'd0;
    end

    always @(posedge clock) begin
        if (pc_moves) begin
            pc <= next_pc & 32'hfffffffc;
        end
        if (read_line) begin
            if (discard || detours) begin
                in_line <= restart_valid && restart_in_line;
            end else begin
                in_line <= enters || (in_line && !line_word_last);
            end
            skips <= enters && predecode_skips;
        end
        if (!HAS_XPIC) begin
            in_line <= 1'd0;
        end
        if (!HAS_CHECKS) begin
            skips <= 1'd0;
        end
        if (!stall) begin
            out_valid <= !detours;
            out_missed <= !in_line && !icache_hit;
            out_step_in_line <= in_line;
            out_step_last <= line_word_last;
            if (in_line) begin
                out_step_word <= line_word_word;
                out_kind_jal <= line_word_kind_jal;
                out_kind_returns <= line_word_kind_returns;
                out_kind_reads_rs1 <= line_word_kind_reads_rs1;
                out_kind_reads_rs2 <= line_word_kind_reads_rs2;
                out_kind_needs_rs1 <= line_word_kind_needs_rs1;
                out_kind_needs_rs2 <= line_word_kind_needs_rs2;
                out_kind_float <= line_word_kind_float;
                out_kind_float_store <= line_word_kind_float_store;
                out_kind_has_halves <= line_word_kind_has_halves;
                out_step_guess_branch_taken <= NO_GUESS_BRANCH_TAKEN;
                out_step_guess_branch_known <= NO_GUESS_BRANCH_KNOWN;
                out_step_guess_branch_conditional <= NO_GUESS_BRANCH_CONDITIONAL;
                out_step_guess_branch_sends <= NO_GUESS_BRANCH_SENDS;
                out_step_guess_branch_varies <= NO_GUESS_BRANCH_VARIES;
                out_step_guess_branch_strength <= NO_GUESS_BRANCH_STRENGTH;
                out_step_guess_branch_trust <= NO_GUESS_BRANCH_TRUST;
                out_step_guess_branch_pattern <= NO_GUESS_BRANCH_PATTERN;
                out_step_guess_branch_rival <= NO_GUESS_BRANCH_RIVAL;
                out_step_guess_branch_row <= NO_GUESS_BRANCH_ROW;
                out_step_guess_branch_pattern_row <= NO_GUESS_BRANCH_PATTERN_ROW;
                out_step_guess_branch_target_row <= NO_GUESS_BRANCH_TARGET_ROW;
                out_step_guess_line_valid <= NO_GUESS_LINE_VALID;
                out_step_guess_line_empty <= NO_GUESS_LINE_EMPTY;
                out_step_guess_line_entry <= NO_GUESS_LINE_ENTRY;
            end else begin
                out_step_word <= icache_word;
                out_kind_jal <= predecode_kind_jal;
                out_kind_returns <= predecode_kind_returns;
                out_kind_reads_rs1 <= predecode_kind_reads_rs1;
                out_kind_reads_rs2 <= predecode_kind_reads_rs2;
                out_kind_needs_rs1 <= predecode_kind_needs_rs1;
                out_kind_needs_rs2 <= predecode_kind_needs_rs2;
                out_kind_float <= predecode_kind_float;
                out_kind_float_store <= predecode_kind_float_store;
                out_kind_has_halves <= predecode_kind_has_halves;
                out_step_guess_branch_taken <= guess_branch_taken;
                out_step_guess_branch_known <= guess_branch_known;
                out_step_guess_branch_conditional <= guess_branch_conditional;
                out_step_guess_branch_sends <= guess_branch_sends;
                out_step_guess_branch_varies <= guess_branch_varies;
                out_step_guess_branch_strength <= guess_branch_strength;
                out_step_guess_branch_trust <= guess_branch_trust;
                out_step_guess_branch_pattern <= guess_branch_pattern;
                out_step_guess_branch_rival <= guess_branch_rival;
                out_step_guess_branch_row <= guess_branch_row;
                out_step_guess_branch_pattern_row <= guess_branch_pattern_row;
                out_step_guess_branch_target_row <= guess_branch_target_row;
                out_step_guess_line_valid <= guess_line_valid;
                out_step_guess_line_empty <= guess_line_empty;
                out_step_guess_line_entry <= guess_line_entry;
                out_step_pc <= pc;
            end
            if (HAS_XPIC && restart_valid) begin
                out_step_pc <= held_pc;
            end
        end
        if (discard || busy) begin
            out_valid <= 1'd0;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fetch_moves (
    input wire when,
    input wire then,
    input wire otherwise,
    output wire chosen
);
    assign chosen = (when && then) || (!when && otherwise);
endmodule

(* keep_hierarchy *)
module picmode_fetch_jump (
    input wire when,
    input wire [31:0] then,
    input wire [31:0] otherwise,
    output reg [31:0] chosen
);
    always @(*) begin
        chosen = otherwise;
        if (when) begin
            chosen = then;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fetch_predecode (
    input wire [31:0] word,
    output wire kind_jal,
    output wire kind_returns,
    output wire kind_reads_rs1,
    output wire kind_reads_rs2,
    output wire kind_needs_rs1,
    output wire kind_needs_rs2,
    output wire kind_float,
    output wire kind_float_store,
    output wire kind_has_halves,
    output wire skips
);
    localparam [4:0] LINK_REGISTER = 5'd1;
    localparam HAS_RETURN_STACK = 1'd1;
    wire reads_rs1_yes;
    wire reads_rs2_yes;
    wire needs_rs1_yes;
    wire needs_rs2_yes;
    wire float_yes;
    wire float_store_yes;
    wire has_halves_yes;
    wire is_jal_yes;
    wire is_jalr_yes;
    wire is_leave_yes;
    wire is_sendi_yes;

    picmode_fetch_predecode_reads_rs1 reads_rs1 (
        .word(word),
        .yes(reads_rs1_yes)
    );

    picmode_fetch_predecode_reads_rs2 reads_rs2 (
        .word(word),
        .yes(reads_rs2_yes)
    );

    picmode_fetch_predecode_needs_rs1 needs_rs1 (
        .word(word),
        .yes(needs_rs1_yes)
    );

    picmode_fetch_predecode_needs_rs2 needs_rs2 (
        .word(word),
        .yes(needs_rs2_yes)
    );

    picmode_fetch_predecode_float float (
        .word(word),
        .yes(float_yes)
    );

    picmode_fetch_predecode_float_store float_store (
        .word(word),
        .yes(float_store_yes)
    );

    picmode_fetch_predecode_has_halves has_halves (
        .word(word),
        .yes(has_halves_yes)
    );

    picmode_fetch_predecode_is_jal is_jal (
        .word(word),
        .yes(is_jal_yes)
    );

    picmode_fetch_predecode_is_jalr is_jalr (
        .word(word),
        .yes(is_jalr_yes)
    );

    picmode_fetch_predecode_is_leave is_leave (
        .word(word),
        .yes(is_leave_yes)
    );

    picmode_fetch_predecode_is_sendi is_sendi (
        .word(word),
        .yes(is_sendi_yes)
    );

    assign kind_jal = is_jal_yes;
    assign kind_returns = HAS_RETURN_STACK && (is_leave_yes || (is_jalr_yes && (word[11:7] == 5'd0) && (word[19:15] == LINK_REGISTER)));
    assign kind_reads_rs1 = reads_rs1_yes;
    assign kind_reads_rs2 = reads_rs2_yes;
    assign kind_needs_rs1 = needs_rs1_yes;
    assign kind_needs_rs2 = needs_rs2_yes;
    assign kind_float = float_yes;
    assign kind_float_store = float_store_yes;
    assign kind_has_halves = has_halves_yes;
    assign skips = is_sendi_yes;
endmodule

module picmode_fetch_predecode_is_sendi (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h7068;
    localparam [31:0] PATTERN_0 = 32'h6008;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_is_leave (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h8000002c;
    localparam [31:0] PATTERN_0 = 32'h80000028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_is_jalr (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h6c;
    localparam [31:0] PATTERN_0 = 32'h64;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_is_jal (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd44;
    localparam [31:0] PATTERN_0 = 32'd44;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_has_halves (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h105c;
    localparam [31:0] PATTERN_0 = 32'h1004;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_float_store (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h74;
    localparam [31:0] PATTERN_0 = 32'd36;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_float (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h68;
    localparam [31:0] MASK_1 = 32'h5c;
    localparam [31:0] MASK_2 = 32'h64;
    localparam [31:0] PATTERN_0 = 32'h40;
    localparam [31:0] PATTERN_1 = 32'h48;
    localparam [31:0] PATTERN_2 = 32'h44;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_needs_rs2 (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'h2000074;
    localparam [31:0] MASK_1 = 32'h102c;
    localparam [31:0] MASK_2 = 32'h202c;
    localparam [31:0] MASK_3 = 32'h402c;
    localparam [31:0] PATTERN_0 = 32'h2000030;
    localparam [31:0] PATTERN_1 = 32'd40;
    localparam [31:0] PATTERN_2 = 32'd40;
    localparam [31:0] PATTERN_3 = 32'h4028;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_needs_rs1 (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd60;
    localparam [31:0] MASK_1 = 32'h58;
    localparam [31:0] MASK_2 = 32'h5070;
    localparam [31:0] MASK_3 = 32'h6064;
    localparam [31:0] MASK_4 = 32'h2000064;
    localparam [31:0] MASK_5 = 32'h58000078;
    localparam [31:0] MASK_6 = 32'h604c;
    localparam [31:0] MASK_7 = 32'h6048;
    localparam [31:0] MASK_8 = 32'd44;
    localparam [31:0] MASK_9 = 32'h118;
    localparam [31:0] PATTERN_0 = 32'd36;
    localparam [31:0] PATTERN_1 = 32'd0;
    localparam [31:0] PATTERN_2 = 32'h1070;
    localparam [31:0] PATTERN_3 = 32'h2060;
    localparam [31:0] PATTERN_4 = 32'h2000020;
    localparam [31:0] PATTERN_5 = 32'h50000050;
    localparam [31:0] PATTERN_6 = 32'd8;
    localparam [31:0] PATTERN_7 = 32'h6008;
    localparam [31:0] PATTERN_8 = 32'd40;
    localparam [31:0] PATTERN_9 = 32'd24;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
        if ((word & MASK_7) == PATTERN_7) begin
            yes = 1'd1;
        end
        if ((word & MASK_8) == PATTERN_8) begin
            yes = 1'd1;
        end
        if ((word & MASK_9) == PATTERN_9) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_reads_rs2 (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd60;
    localparam [31:0] MASK_1 = 32'h6c;
    localparam [31:0] MASK_2 = 32'h6048;
    localparam [31:0] MASK_3 = 32'h118;
    localparam [31:0] MASK_4 = 32'h102c;
    localparam [31:0] MASK_5 = 32'h5048;
    localparam [31:0] MASK_6 = 32'h8000002c;
    localparam [31:0] PATTERN_0 = 32'd32;
    localparam [31:0] PATTERN_1 = 32'd32;
    localparam [31:0] PATTERN_2 = 32'h4008;
    localparam [31:0] PATTERN_3 = 32'h118;
    localparam [31:0] PATTERN_4 = 32'd40;
    localparam [31:0] PATTERN_5 = 32'h5008;
    localparam [31:0] PATTERN_6 = 32'd40;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_predecode_reads_rs1 (
    input wire [31:0] word,
    output reg yes
);
    localparam [31:0] MASK_0 = 32'd56;
    localparam [31:0] MASK_1 = 32'h44;
    localparam [31:0] MASK_2 = 32'h5024;
    localparam [31:0] MASK_3 = 32'h6024;
    localparam [31:0] MASK_4 = 32'h58;
    localparam [31:0] MASK_5 = 32'h58000034;
    localparam [31:0] MASK_6 = 32'd24;
    localparam [31:0] PATTERN_0 = 32'd32;
    localparam [31:0] PATTERN_1 = 32'd0;
    localparam [31:0] PATTERN_2 = 32'h1020;
    localparam [31:0] PATTERN_3 = 32'h2020;
    localparam [31:0] PATTERN_4 = 32'd0;
    localparam [31:0] PATTERN_5 = 32'h50000010;
    localparam [31:0] PATTERN_6 = 32'd24;
    always @(*) begin
        yes = 1'd0;
        if ((word & MASK_0) == PATTERN_0) begin
            yes = 1'd1;
        end
        if ((word & MASK_1) == PATTERN_1) begin
            yes = 1'd1;
        end
        if ((word & MASK_2) == PATTERN_2) begin
            yes = 1'd1;
        end
        if ((word & MASK_3) == PATTERN_3) begin
            yes = 1'd1;
        end
        if ((word & MASK_4) == PATTERN_4) begin
            yes = 1'd1;
        end
        if ((word & MASK_5) == PATTERN_5) begin
            yes = 1'd1;
        end
        if ((word & MASK_6) == PATTERN_6) begin
            yes = 1'd1;
        end
    end
endmodule

module picmode_fetch_branches (
    input wire clock,
    input wire read_enable,
    input wire [31:0] next_pc,
    input wire [31:0] pc,
    input wire issues,
    input wire discard,
    input wire [31:0] return_address,
    input wire may_return,
    output wire guess_branch_taken,
    output wire guess_branch_known,
    output wire guess_branch_conditional,
    output wire guess_branch_sends,
    output wire guess_branch_varies,
    output wire [1:0] guess_branch_strength,
    output wire [1:0] guess_branch_trust,
    output wire [1:0] guess_branch_pattern,
    output wire [3:0] guess_branch_rival,
    output wire [12:0] guess_branch_row,
    output wire [13:0] guess_branch_pattern_row,
    output wire [12:0] guess_branch_target_row,
    output wire guess_line_valid,
    output wire guess_line_empty,
    output wire [12:0] guess_line_entry,
    output reg [31:0] target,
    input wire lesson_valid,
    input wire [31:0] lesson_pc,
    input wire lesson_guess_taken,
    input wire lesson_guess_known,
    input wire lesson_guess_conditional,
    input wire lesson_guess_sends,
    input wire lesson_guess_varies,
    input wire [1:0] lesson_guess_strength,
    input wire [1:0] lesson_guess_trust,
    input wire [1:0] lesson_guess_pattern,
    input wire [3:0] lesson_guess_rival,
    input wire [12:0] lesson_guess_row,
    input wire [13:0] lesson_guess_pattern_row,
    input wire [12:0] lesson_guess_target_row,
    input wire lesson_transfers,
    input wire lesson_conditional,
    input wire lesson_indirect,
    input wire lesson_returns,
    input wire lesson_taken,
    input wire [31:0] lesson_target,
    input wire lesson_sends,
    input wire lesson_is_check,
    input wire lesson_line_valid,
    input wire lesson_line_empty,
    input wire [12:0] lesson_line_entry,
    input wire lesson_was_right,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data
);
    localparam PREDICTS_LINES = 1'd1;
    localparam [12:0] ENTRY_MASK = 13'h3ff;
    wire [35:0] read;
    wire [1:0] kind;
    wire [17:0] usual;
    wire taught_taken;
    wire taught_known;
    wire taught_conditional;
    wire taught_sends;
    wire taught_varies;
    wire [1:0] taught_strength;
    wire [1:0] taught_trust;
    wire [1:0] taught_pattern;
    wire [3:0] taught_rival;
    wire [12:0] taught_row;
    wire [13:0] taught_pattern_row;
    wire [12:0] taught_target_row;
    wire sends;
    wire went;
    reg [17:0] reached;
    wire rival_was_right;
    reg [3:0] counters;
    wire keep;
    wire [35:0] rows_read_data;
    reg [3:0] rows_write_lanes;
    reg [31:0] rows_write_address;
    wire [1:0] history_0_pattern;
    wire [13:0] history_0_row;
    wire history_0_next_leans;
    reg [17:0] targets_0_followed;
    wire [17:0] targets_0_next_target;
    wire [12:0] targets_0_row;
    reg [35:0] entry;
    reg [12:0] row;
    reg [17:0] rival;
    reg leans;
    reg enters;
    wire [1:0] own_moved;
    reg trust_up;
    wire [1:0] trust_moved;

    picmode_fetch_branches_rows rows (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(next_pc >> 32'd2),
        .read_data(rows_read_data),
        .write_lanes(rows_write_lanes),
        .write_address(rows_write_address),
        .write_data(({18'd0, reached} << 32'd18) | ({4'd0, ((lesson_pc >> 32'd2) ^ (lesson_pc >> 32'd13)) & 32'h7ff} << 32'd7) | ({35'd0, lesson_returns || sends} << 32'd6) | ({35'd0, lesson_conditional || sends} << 32'd5) | ({32'd0, counters} << 32'd1) | {35'd0, keep})
    );

    picmode_fetch_branches_history history_0 (
        .clock(clock),
        .read_enable(read_enable),
        .next_pc(next_pc),
        .pc(pc),
        .discard(discard),
        .lesson_valid(lesson_valid),
        .lesson_pc(lesson_pc),
        .lesson_guess_taken(lesson_guess_taken),
        .lesson_guess_known(lesson_guess_known),
        .lesson_guess_conditional(lesson_guess_conditional),
        .lesson_guess_sends(lesson_guess_sends),
        .lesson_guess_varies(lesson_guess_varies),
        .lesson_guess_strength(lesson_guess_strength),
        .lesson_guess_trust(lesson_guess_trust),
        .lesson_guess_pattern(lesson_guess_pattern),
        .lesson_guess_rival(lesson_guess_rival),
        .lesson_guess_row(lesson_guess_row),
        .lesson_guess_pattern_row(lesson_guess_pattern_row),
        .lesson_guess_target_row(lesson_guess_target_row),
        .lesson_transfers(lesson_transfers),
        .lesson_conditional(lesson_conditional),
        .lesson_indirect(lesson_indirect),
        .lesson_returns(lesson_returns),
        .lesson_taken(lesson_taken),
        .lesson_target(lesson_target),
        .lesson_sends(lesson_sends),
        .lesson_is_check(lesson_is_check),
        .lesson_line_valid(lesson_line_valid),
        .lesson_line_empty(lesson_line_empty),
        .lesson_line_entry(lesson_line_entry),
        .lesson_was_right(lesson_was_right),
        .passes(issues && guess_branch_known && guess_branch_conditional),
        .taken(leans),
        .pattern(history_0_pattern),
        .row(history_0_row),
        .next_leans(history_0_next_leans)
    );

    picmode_fetch_branches_targets targets_0 (
        .clock(clock),
        .read_enable(read_enable),
        .next_pc(next_pc),
        .pc(pc),
        .discard(discard),
        .passes(issues && guess_branch_known && guess_branch_varies),
        .followed(targets_0_followed),
        .learns(lesson_valid && taught_known && taught_varies),
        .lesson_row(taught_target_row),
        .lesson(reached),
        .next_target(targets_0_next_target),
        .row(targets_0_row)
    );

    picmode_fetch_branches_history_counter own (
        .value(taught_strength),
        .up(went),
        .moved(own_moved)
    );

    picmode_fetch_branches_history_counter trust (
        .value(taught_trust),
        .up(trust_up),
        .moved(trust_moved)
    );

    assign guess_branch_taken = guess_branch_known && leans && (may_return || !entry[6]);
    assign guess_branch_known = entry[0] && (entry[17:7] == (pc[12:2] ^ pc[23:13]));
    assign guess_branch_conditional = entry[6:5] == 2'd1;
    assign guess_branch_sends = PREDICTS_LINES && (entry[6:5] == 2'd3);
    assign guess_branch_varies = guess_branch_sends || ((entry[6:5] == 2'd0) && (guess_branch_strength == 2'd3));
    assign guess_branch_strength = entry[2:1];
    assign guess_branch_trust = entry[4:3];
    assign guess_branch_pattern = history_0_pattern;
    assign guess_branch_rival = rival[3:0] ^ rival[7:4] ^ rival[17:14];
    assign guess_branch_row = row;
    assign guess_branch_pattern_row = history_0_row;
    assign guess_branch_target_row = targets_0_row;
    assign guess_line_valid = PREDICTS_LINES && guess_branch_known && enters;
    assign guess_line_empty = entry[34];
    assign guess_line_entry = entry[30:18] & ENTRY_MASK;
    assign read = rows_read_data;
    assign kind = read[6:5];
    assign usual = targets_0_next_target;
    assign taught_taken = lesson_guess_taken;
    assign taught_known = lesson_guess_known;
    assign taught_conditional = lesson_guess_conditional;
    assign taught_sends = lesson_guess_sends;
    assign taught_varies = lesson_guess_varies;
    assign taught_strength = lesson_guess_strength;
    assign taught_trust = lesson_guess_trust;
    assign taught_pattern = lesson_guess_pattern;
    assign taught_rival = lesson_guess_rival;
    assign taught_row = lesson_guess_row;
    assign taught_pattern_row = lesson_guess_pattern_row;
    assign taught_target_row = lesson_guess_target_row;
    assign sends = PREDICTS_LINES && lesson_sends;
    assign went = lesson_taken || (sends && lesson_line_valid);
    assign rival_was_right = taught_rival == (reached[3:0] ^ reached[7:4] ^ reached[17:14]);
    assign keep = !clear_guesses && (sends || lesson_returns || (lesson_transfers && (lesson_target[31:20] == lesson_pc[31:20])));

    always @(*) begin
        target = (pc & 32'hfff00000) | ({14'd0, entry[35:18]} << 32'd2);
        if (entry[6]) begin
            target = return_address;
        end
    end

    always @(*) begin
        reached = lesson_target[19:2];
        if (sends && lesson_line_valid) begin
            reached = 18'h20000 | ({17'd0, lesson_line_empty} << 32'd16) | {5'd0, lesson_line_entry & ENTRY_MASK};
        end else if (sends) begin
            reached = 18'd0;
        end
    end

    always @(*) begin
        counters = ({2'd0, taught_trust} << 32'd2) | {2'd0, own_moved};
        if (taught_conditional && (taught_pattern[1] != taught_strength[1])) begin
            counters = ({2'd0, trust_moved} << 32'd2) | {2'd0, own_moved};
        end
        if (taught_varies && (rival_was_right != lesson_was_right)) begin
            counters = ({2'd0, trust_moved} << 32'd2) | {2'd0, own_moved};
        end
        if (sends) begin
            if (!taught_known || !taught_sends) begin
                counters = 4'd2;
                if (lesson_is_check) begin
                    counters = 4'd1;
                end
            end
        end else if (lesson_indirect && !lesson_returns) begin
            if (!taught_known || !taught_varies || taught_sends) begin
                counters = 4'd3;
            end
        end else if (!taught_known || !taught_conditional || !lesson_conditional) begin
            counters = 4'd2;
        end
    end

    always @(*) begin
        rows_write_lanes = 4'd0;
        if (clear_guesses) begin
            rows_write_lanes = 4'd1;
        end else if (lesson_valid && went && keep) begin
            rows_write_lanes = 4'd15;
        end else if (lesson_valid && taught_known) begin
            rows_write_lanes = 4'd1;
        end
    end

    always @(*) begin
        rows_write_address = {19'd0, taught_row};
        if (clear_guesses) begin
            rows_write_address = {18'd0, clear_row};
        end
    end

    always @(*) begin
        targets_0_followed = entry[35:18];
        if (guess_branch_sends && !enters) begin
            targets_0_followed = 18'd0;
        end
    end

    always @(*) begin
        trust_up = taught_pattern[1] == lesson_taken;
        if (taught_varies) begin
            trust_up = taught_trust[1] == lesson_was_right;
        end
    end

    initial begin
        entry = 36'd0;
        row = 13'd0;
        rival = 18'd0;
        leans = 1'd0;
        enters = 1'd0;
    end

    always @(posedge clock) begin
        if (read_enable) begin
            entry <= read;
            row <= pc[14:2];
            leans <= read[2] && (kind != 2'd3);
            enters <= read[2] && (kind == 2'd3);
        end
        if (read_enable && read[4] && (kind == 2'd1)) begin
            leans <= history_0_next_leans;
        end
        if (read_enable && read[4] && (kind != 2'd1)) begin
            entry <= ({18'd0, usual} << 32'd18) | (read & 36'h3ffff);
            enters <= usual[17] && (kind == 2'd3);
            rival <= 18'd0;
            if (read[2]) begin
                rival <= read[35:18];
            end
        end else if (read_enable) begin
            rival <= usual;
        end
    end
endmodule

module picmode_fetch_branches_targets (
    input wire clock,
    input wire read_enable,
    input wire [31:0] next_pc,
    input wire [31:0] pc,
    input wire discard,
    input wire passes,
    input wire [17:0] followed,
    input wire learns,
    input wire [12:0] lesson_row,
    input wire [17:0] lesson,
    output wire [17:0] next_target,
    output wire [12:0] row
);
    reg [12:0] next_committed;
    wire [17:0] rows_read_data;
    reg [12:0] guessed;
    reg [12:0] committed;
    reg recovers;
    reg [12:0] read_with;
    reg [12:0] current_row;
    wire [17:0] term_0 = lesson ^ (lesson >> 32'd8) ^ (lesson >> 32'd17);
    wire [17:0] term_1 = followed ^ (followed >> 32'd8) ^ (followed >> 32'd17);

    picmode_fetch_branches_targets_rows rows (
        .clock(clock),
        .read_enable(read_enable),
        .read_address((next_pc >> 32'd2) ^ {19'd0, guessed}),
        .read_data(rows_read_data),
        .write_lanes(learns),
        .write_address({19'd0, lesson_row}),
        .write_data(lesson)
    );

    assign next_target = rows_read_data;
    assign row = current_row;

    always @(*) begin
        next_committed = committed;
        if (learns) begin
            next_committed = (committed << 32'd3) ^ term_0[12:0];
        end
    end

    initial begin
        guessed = 13'd0;
        committed = 13'd0;
        recovers = 1'd0;
        read_with = 13'd0;
        current_row = 13'd0;
    end

    always @(posedge clock) begin
        if (read_enable) begin
            read_with <= guessed;
            current_row <= pc[14:2] ^ read_with;
        end
        committed <= next_committed;
        recovers <= discard;
        if (recovers) begin
            guessed <= next_committed;
        end else if (passes) begin
            guessed <= (guessed << 32'd3) ^ term_1[12:0];
        end
    end
endmodule

module picmode_fetch_branches_targets_rows (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [17:0] read_data,
    input wire write_lanes,
    input wire [31:0] write_address,
    input wire [17:0] write_data
);
    (* no_rw_check *) reg [17:0] words [0:1023];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 1024; i = i + 1) words[i] = 0;
    `endif
    reg [17:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes) words[write_address[9:0]] <= write_data;
        if (read_enable) word <= words[read_address[9:0]];
    end
endmodule

module picmode_fetch_branches_history (
    input wire clock,
    input wire read_enable,
    input wire [31:0] next_pc,
    input wire [31:0] pc,
    input wire discard,
    input wire lesson_valid,
    input wire [31:0] lesson_pc,
    input wire lesson_guess_taken,
    input wire lesson_guess_known,
    input wire lesson_guess_conditional,
    input wire lesson_guess_sends,
    input wire lesson_guess_varies,
    input wire [1:0] lesson_guess_strength,
    input wire [1:0] lesson_guess_trust,
    input wire [1:0] lesson_guess_pattern,
    input wire [3:0] lesson_guess_rival,
    input wire [12:0] lesson_guess_row,
    input wire [13:0] lesson_guess_pattern_row,
    input wire [12:0] lesson_guess_target_row,
    input wire lesson_transfers,
    input wire lesson_conditional,
    input wire lesson_indirect,
    input wire lesson_returns,
    input wire lesson_taken,
    input wire [31:0] lesson_target,
    input wire lesson_sends,
    input wire lesson_is_check,
    input wire lesson_line_valid,
    input wire lesson_line_empty,
    input wire [12:0] lesson_line_entry,
    input wire lesson_was_right,
    input wire passes,
    input wire taken,
    output wire [1:0] pattern,
    output wire [13:0] row,
    output wire next_leans
);
    localparam [4:0] ROW_BITS = 5'd13;
    localparam [31:0] ROW_MASK = 32'h1fff;
    wire [31:0] folded;
    wire learns;
    reg [31:0] next_committed;
    wire [1:0] counters_read_data;
    reg [31:0] guessed;
    reg [31:0] committed;
    reg recovers;
    reg [31:0] read_with;
    reg [1:0] current;
    reg [13:0] current_row;
    wire [1:0] counter_moved;
    wire [31:0] term_0 = (pc >> 32'd2) ^ read_with;

    picmode_fetch_branches_history_counters counters (
        .clock(clock),
        .read_enable(read_enable),
        .read_address((next_pc >> 32'd2) ^ folded),
        .read_data(counters_read_data),
        .write_lanes(learns),
        .write_address({18'd0, lesson_guess_pattern_row}),
        .write_data(counter_moved)
    );

    picmode_fetch_branches_history_counter counter (
        .value(lesson_guess_pattern),
        .up(lesson_taken),
        .moved(counter_moved)
    );

    assign pattern = current;
    assign row = current_row;
    assign next_leans = counters_read_data[1];
    assign folded = (guessed ^ (guessed >> ROW_BITS)) & ROW_MASK;
    assign learns = lesson_valid && lesson_guess_known && lesson_guess_conditional;

    always @(*) begin
        next_committed = committed;
        if (learns) begin
            next_committed = (committed << 32'd1) | {31'd0, lesson_taken};
        end
    end

    initial begin
        guessed = 32'd0;
        committed = 32'd0;
        recovers = 1'd0;
        read_with = 32'd0;
        current = 2'd0;
        current_row = 14'd0;
    end

    always @(posedge clock) begin
        if (read_enable) begin
            read_with <= folded;
            current <= counters_read_data;
            current_row <= term_0[13:0];
        end
        committed <= next_committed;
        recovers <= discard;
        if (recovers) begin
            guessed <= next_committed;
        end else if (passes) begin
            guessed <= (guessed << 32'd1) | {31'd0, taken};
        end
    end
endmodule

module picmode_fetch_branches_history_counter (
    input wire [1:0] value,
    input wire up,
    output reg [1:0] moved
);
    always @(*) begin
        moved = value;
        if (up && (value != 2'd3)) begin
            moved = value + 2'd1;
        end else if (!up && (value != 2'd0)) begin
            moved = value - 2'd1;
        end
    end
endmodule

module picmode_fetch_branches_history_counters (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [1:0] read_data,
    input wire write_lanes,
    input wire [31:0] write_address,
    input wire [1:0] write_data
);
    (* no_rw_check *) reg [1:0] words [0:8191];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 8192; i = i + 1) words[i] = 0;
    `endif
    reg [1:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes) words[write_address[12:0]] <= write_data;
        if (read_enable) word <= words[read_address[12:0]];
    end
endmodule

module picmode_fetch_branches_rows (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [35:0] read_data,
    input wire [3:0] write_lanes,
    input wire [31:0] write_address,
    input wire [35:0] write_data
);
    (* no_rw_check *) reg [35:0] words [0:1023];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 1024; i = i + 1) words[i] = 0;
    `endif
    reg [35:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes[0]) words[write_address[9:0]][0 +: 9] <= write_data[0 +: 9];
        if (write_lanes[1]) words[write_address[9:0]][9 +: 9] <= write_data[9 +: 9];
        if (write_lanes[2]) words[write_address[9:0]][18 +: 9] <= write_data[18 +: 9];
        if (write_lanes[3]) words[write_address[9:0]][27 +: 9] <= write_data[27 +: 9];
        if (read_enable) word <= words[read_address[9:0]];
    end
endmodule

module picmode_fetch_icache (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    input wire [31:0] address,
    output wire hit,
    output wire [31:0] word,
    input wire [13:0] clear_row,
    input wire clear_instructions,
    input wire clear_guesses,
    input wire clear_evict_data,
    input wire clear_drop_data,
    input wire refill,
    input wire [31:0] refill_address,
    output wire bus_request_start,
    output wire bus_request_write,
    output wire bus_request_posted,
    output wire bus_request_burst,
    output wire [31:0] bus_request_address,
    output wire [3:0] bus_request_lanes,
    output wire [31:0] bus_request_data,
    input wire bus_reply_valid,
    input wire bus_reply_last,
    input wire bus_reply_error,
    input wire [31:0] bus_reply_address,
    input wire [31:0] bus_reply_data,
    input wire bus_free
);
    localparam [1:0] WAY_MASK = 2'd0;
    localparam [4:0] LINE_BITS = 5'd5;
    localparam LINE_READ_WRITE = 1'd0;
    localparam LINE_READ_POSTED = 1'd0;
    localparam LINE_READ_BURST = 1'd1;
    localparam [3:0] LINE_READ_LANES = 4'd15;
    localparam [31:0] LINE_READ_DATA = 32'd0;
    wire array_hit;
    wire [1:0] array_hit_way;
    wire [31:0] array_word;
    wire [3:0] array_present;
    wire [31:0] array_victim_word;
    wire [3:0] array_victim_present;
    wire [31:0] array_victim_tag;
    reg [3:0] array_write_ways;
    reg [31:0] array_write_address;
    reg waiting;
    reg filling;
    reg [1:0] victim;

    picmode_fetch_icache_array array (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_address),
        .address(address),
        .hit(array_hit),
        .hit_way(array_hit_way),
        .word(array_word),
        .present(array_present),
        .victim(2'd0),
        .victim_word(array_victim_word),
        .victim_present(array_victim_present),
        .victim_tag(array_victim_tag),
        .write_ways(array_write_ways),
        .write_address(array_write_address),
        .write_lanes(4'd15),
        .write_data(bus_reply_data),
        .write_present(4'd0),
        .write_set_tag(1'd1),
        .write_tag_valid(bus_reply_last && !bus_reply_error && !clear_instructions)
    );

    assign hit = array_hit;
    assign word = array_word;
    assign bus_request_start = (refill || waiting) && bus_free;
    assign bus_request_write = LINE_READ_WRITE;
    assign bus_request_posted = LINE_READ_POSTED;
    assign bus_request_burst = LINE_READ_BURST;
    assign bus_request_address = refill_address;
    assign bus_request_lanes = LINE_READ_LANES;
    assign bus_request_data = LINE_READ_DATA;

    always @(*) begin
        array_write_ways = 4'd0;
        if (clear_instructions) begin
            array_write_ways = 4'd15;
        end else if (filling && bus_reply_valid) begin
            array_write_ways = 4'd1 << victim;
        end
    end

    always @(*) begin
        array_write_address = bus_reply_address;
        if (clear_instructions) begin
            array_write_address = {18'd0, clear_row} << LINE_BITS;
        end
    end

    initial begin
        waiting = 1'd0;
        filling = 1'd0;
        victim = 2'd0;
    end

    always @(posedge clock) begin
        waiting <= (refill || waiting) && !bus_free;
        if (refill) begin
            filling <= 1'd1;
            victim <= (victim + 2'd1) & WAY_MASK;
        end else if ((bus_reply_valid && bus_reply_last) || clear_instructions) begin
            filling <= 1'd0;
        end
    end
endmodule

module picmode_fetch_icache_array (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    input wire [31:0] address,
    output reg hit,
    output wire [1:0] hit_way,
    output wire [31:0] word,
    output wire [3:0] present,
    input wire [1:0] victim,
    output wire [31:0] victim_word,
    output wire [3:0] victim_present,
    output wire [31:0] victim_tag,
    input wire [3:0] write_ways,
    input wire [31:0] write_address,
    input wire [3:0] write_lanes,
    input wire [31:0] write_data,
    input wire [3:0] write_present,
    input wire write_set_tag,
    input wire write_tag_valid
);
    wire ways_0_hit;
    wire [31:0] ways_0_word;
    wire [3:0] ways_0_present;
    wire [31:0] ways_0_tag;

    picmode_fetch_icache_array_ways ways_0 (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_address),
        .address(address),
        .write_ways(write_ways),
        .write_address(write_address),
        .write_lanes(write_lanes),
        .write_data(write_data),
        .write_present(write_present),
        .write_set_tag(write_set_tag),
        .write_tag_valid(write_tag_valid),
        .written(write_ways[0]),
        .hit(ways_0_hit),
        .word(ways_0_word),
        .present(ways_0_present),
        .tag(ways_0_tag)
    );

    assign hit_way = 2'd0;
    assign word = ways_0_word;
    assign present = ways_0_present;
    assign victim_word = ways_0_word;
    assign victim_present = ways_0_present;
    assign victim_tag = ways_0_tag;

    always @(*) begin
        hit = 1'd0;
        if (ways_0_hit) begin
            hit = 1'd1;
        end
    end
endmodule

module picmode_fetch_icache_array_ways (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    input wire [31:0] address,
    input wire [3:0] write_ways,
    input wire [31:0] write_address,
    input wire [3:0] write_lanes,
    input wire [31:0] write_data,
    input wire [3:0] write_present,
    input wire write_set_tag,
    input wire write_tag_valid,
    input wire written,
    output wire hit,
    output wire [31:0] word,
    output wire [3:0] present,
    output wire [31:0] tag
);
    localparam [31:0] TAG_MASK = 32'hffffc000;
    localparam [4:0] LINE_BITS = 5'd5;
    wire [35:0] data;
    wire [35:0] marks;
    wire [31:0] tags_read_data;
    wire [35:0] words_read_data;
    reg [3:0] words_write_lanes;
    wire same_line_yes;

    picmode_fetch_icache_array_ways_tags tags (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_address >> LINE_BITS),
        .read_data(tags_read_data),
        .write_lanes(written && write_set_tag),
        .write_address(write_address >> LINE_BITS),
        .write_data((write_address & TAG_MASK) | {31'd0, write_tag_valid})
    );

    picmode_fetch_icache_array_ways_words words (
        .clock(clock),
        .read_enable(read_enable),
        .read_address(read_address >> 32'd2),
        .read_data(words_read_data),
        .write_lanes(words_write_lanes),
        .write_address(write_address >> 32'd2),
        .write_data((data & 36'hff) | ((data & 36'hff00) << 32'd1) | ((data & 36'hff0000) << 32'd2) | ((data & 36'hff000000) << 32'd3) | ((marks & 36'd1) << 32'd8) | ((marks & 36'd2) << 32'd16) | ((marks & 36'd4) << 32'd24) | ((marks & 36'd8) << 32'd32))
    );

    picmode_fetch_icache_array_ways_same_line same_line (
        .a(tags_read_data & (TAG_MASK | 32'd1)),
        .b(address | 32'd1),
        .yes(same_line_yes)
    );

    assign hit = same_line_yes;
    assign word = {24'd0, words_read_data[7:0]} | ({24'd0, words_read_data[16:9]} << 32'd8) | ({24'd0, words_read_data[25:18]} << 32'd16) | ({24'd0, words_read_data[34:27]} << 32'd24);
    assign present = (words_read_data[11:8] & 4'd1) | (words_read_data[19:16] & 4'd2) | (words_read_data[27:24] & 4'd4) | (words_read_data[35:32] & 4'd8);
    assign tag = tags_read_data & TAG_MASK;
    assign data = {4'd0, write_data};
    assign marks = {32'd0, write_present};

    always @(*) begin
        words_write_lanes = 4'd0;
        if (written) begin
            words_write_lanes = write_lanes;
        end
    end
endmodule

(* keep_hierarchy *)
module picmode_fetch_icache_array_ways_same_line (
    input wire [31:0] a,
    input wire [31:0] b,
    output wire yes
);
    localparam [31:0] MASK = 32'hffffc001;
    assign yes = (a & MASK) == (b & MASK);
endmodule

module picmode_fetch_icache_array_ways_words (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [35:0] read_data,
    input wire [3:0] write_lanes,
    input wire [31:0] write_address,
    input wire [35:0] write_data
);
    (* no_rw_check *) reg [35:0] words [0:4095];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 4096; i = i + 1) words[i] = 0;
    `endif
    reg [35:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes[0]) words[write_address[11:0]][0 +: 9] <= write_data[0 +: 9];
        if (write_lanes[1]) words[write_address[11:0]][9 +: 9] <= write_data[9 +: 9];
        if (write_lanes[2]) words[write_address[11:0]][18 +: 9] <= write_data[18 +: 9];
        if (write_lanes[3]) words[write_address[11:0]][27 +: 9] <= write_data[27 +: 9];
        if (read_enable) word <= words[read_address[11:0]];
    end
endmodule

module picmode_fetch_icache_array_ways_tags (
    input wire clock,
    input wire read_enable,
    input wire [31:0] read_address,
    output wire [31:0] read_data,
    input wire write_lanes,
    input wire [31:0] write_address,
    input wire [31:0] write_data
);
    (* no_rw_check *) reg [31:0] words [0:511];
    `ifndef SYNTHESIS
    integer i;
    initial for (i = 0; i < 512; i = i + 1) words[i] = 0;
    `endif
    reg [31:0] word;
    `ifndef SYNTHESIS
    initial word = 0;
    `endif
    assign read_data = word;
    always @(posedge clock) begin
        if (write_lanes) words[write_address[8:0]] <= write_data;
        if (read_enable) word <= words[read_address[8:0]];
    end
endmodule

`default_nettype wire
// verilator lint_restore
