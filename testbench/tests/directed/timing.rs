//! The cycle counts of `docs/core.md`, on the default core with its caches warm.

use picmode_sim::Config;

use crate::harness::{run, warm};

/// The cycles that `code` takes in a warm pass, after `setup`. `rest` holds its lines and callees.
fn cost(setup: &str, code: &str, rest: &str) -> u64 {
    warm(&format!("{setup}\nnop; nop\nfrom: nop\n{code}\nto: nop\nj done\n{rest}")).cycles_between("from", "to")[0]
}

/// The cycles of each send in the last pass, at a site that meets `types` types in turn, `rounds` times a pass, and reads
/// a field of each.
fn polymorphic_getter(config: &Config, types: u32, stride: u32, rounds: u32) -> Vec<u64> {
    let each = |text: &dyn Fn(u32) -> String| (1..=types).map(|n| text(n * stride)).collect::<String>();
    let lines = each(&|ty| format!(".line site, {ty}; lw a1, 3(a0); .endline\n"));
    let receivers = each(&|ty| format!(".word {ty}, 7\n"));
    let fragment = format!(
        "li a3, {rounds}
        round: la a0, receivers + 1; addi a2, a0, 8 * {types}
        from: nop
        site: send -1(a0)
        to: addi a0, a0, 8
            bne a0, a2, from
            addi a3, a3, -1; bnez a3, round
            j done
        receivers: {receivers}{lines}"
    );
    run(config, &fragment).passes.pop().unwrap().cycles_between("from", "to")
}

#[test]
fn a_predicted_getter_takes_2_cycles_and_3_if_its_result_is_an_address_at_once() {
    let line = ".line site, 1; lw a1, 3(a0); .endline";
    assert_eq!(cost("li a0, A", "site: send -1(a0)", line), 2);
    assert_eq!(cost("li a0, A", "site: send -1(a0)\nmv a2, a1", line), 2 + 1);
    assert_eq!(
        cost("li a0, A", "site: send -1(a0)\nsendr a1", &format!("{line}; .line site + 4, 10; .endline")),
        3 + 1
    );
}

#[test]
fn a_predicted_empty_line_is_a_one_cycle_type_guard() {
    assert_eq!(cost("li a0, A", "site: send -1(a0)", ".line site, 1; .endline"), 1);
}

#[test]
fn a_mispredicted_getter_takes_7_cycles_among_2_types_or_16() {
    let mut config = Config::default();
    config.type_predictor_entries = 2;
    for (types, stride) in [(2, 1), (16, 1), (16, 4), (16, 64)] {
        let cycles = polymorphic_getter(&config, types, stride, 1);
        assert!(cycles.contains(&7) && cycles.iter().all(|it| [2, 7].contains(it)), "{stride} apart: {cycles:?}");
    }
}

#[test]
fn types_that_come_in_turn_are_predicted() {
    for types in [2, 3] {
        let cycles = polymorphic_getter(&Config::default(), types, 1, 12);
        assert_eq!(cycles[cycles.len() / 2..], vec![2; cycles.len() / 2], "{types} types");
    }
}

#[test]
fn a_check_that_passes_takes_1_cycle() {
    let setup = "csrw mstack, zero; csrw mold, zero; li a0, A; li a1, 2; la sp, scratch + 8; la ra, to";
    for code in
        ["sendi a0, 1, 3", "tblt a1, zero, done", "index a2, a0, a1, 3", "swb a0, -4(sp)", "enter a2, sp, ra, 1"]
    {
        assert_eq!(cost(setup, code, ""), 1, "{code}");
    }
    assert_eq!(cost(setup, "jal 1f; j 2f; 1: enter sp, sp, ra, 0; nop; nop; leave sp, sp, 0; 2:", ""), 6);
}

#[test]
fn a_predicted_send_takes_3_cycles_before_the_methods_first_instruction() {
    let pass = warm("li a0, A; nop\nfrom: nop\nsite: send -1(a0)\nj done\nto: ret\n.line site, 1; jal to; .endline");
    assert_eq!(pass.cycles_between("from", "to"), [3]);
}

#[test]
fn a_checked_at_takes_10_cycles() {
    let at = "
        array: .word 9, 4, 100, 200
        .line site, 9
            lw t0, 3(a0); addi t1, a1, -2; skz a1, 1; j done; skltu t1, t0; j done
            slli t1, t1, 1; add t1, t1, a0; lw a0, 7(t1)
        .endline";
    assert_eq!(cost("la a0, array + 1; li a1, 4", "site: send -1(a0)", at), 10);
    assert_eq!(warm(&format!("la a0, array + 1; li a1, 4\nsite: send -1(a0)\nj done\n{at}")).registers("a0"), [200]);
}

#[test]
fn tagged_arithmetic_takes_1_cycle_when_it_does_what_it_has_done_twice() {
    assert_eq!(cost("", "tadd a0, a0, a1; tsub a0, a0, a1; taddi a0, a0, 2; tsubi a0, a0, 2", ""), 4);
    let fails_in = |passes: &str| cost(passes, "site: taddi a0, a0, 2", ".line site, 0; .endline");
    let [first, all, first_and_last, first_two] =
        ["seqz a0, s0", "li a0, 1", "andi a0, s0, 1; xori a0, a0, 1", "slti a0, s0, 2"].map(fails_in);
    assert_eq!([first, all, first_and_last, first_two], [1, 1, 8, 7]);
}

#[test]
fn a_refill_that_hits_the_data_cache_at_its_first_probe_takes_15_cycles_and_one_a_word() {
    for words in [0, 1, 2, 12, 16] {
        let body = "nop\n".repeat(words);
        // Each pass sends a new type, after reading the table and the lines into the data cache.
        let setup = "la t0, from; la t1, table + 2048 + 256\n1: lw t2, 0(t0); addi t0, t0, 4; bne t0, t1, 1b";
        let lines: String = (0..3).map(|ty| format!(".line site, {ty}\n{body}.endline\n")).collect();
        let refill = cost(setup, "site: sendr s0", &lines) - words as u64;
        assert_eq!(refill, if words == 0 { 14 } else { 15 + words as u64 }, "{words} words");
    }
}

#[test]
fn other_instructions_take_what_the_manual_says() {
    let pointer = "la a0, scratch";
    for (setup, code, cycles) in [
        ("", "add a0, a0, a0; sll a0, a0, a0; xor a0, a0, a0", 3),
        (pointer, "lw a1, 0(a0); sw a0, 4(a0); lw a2, 4(a0)", 3),
        (pointer, "lw a1, 0(a0); mv a2, a1; slli a2, a2, 1; sw a2, 4(a0)", 4),
        (pointer, "lb a1, 0(a0); bnez a1, done", 2),
        ("la a0, scratch; sw a0, 0(a0)", "lw a1, 0(a0); lw a2, 0(a1)", 3),
        (pointer, "sb a0, 0(a0); lw a1, 0(a0)", 11),
        ("la a0, scratch; sw s0, 0(a0); li a2, 2", "lw a1, 0(a0); beq a1, a2, 1f; nop; 1:", 6),
        ("", "mul a1, a0, a0; mulh a2, a0, a0", 2),
        ("", "mul a1, a0, a0; mv a2, a1", 2),
        ("", "mulh a1, a0, a0; mv a2, a1", 4),
        ("li a0, -1; li a2, 1", "divu a1, a0, a2", 40),
        ("li a0, 7; li a2, 9", "div a1, a0, a2", 16),
        ("", "csrr a1, mscratch", 8),
        ("", "bnez zero, done", 1),
        ("", "beqz zero, 1f; nop; 1:", 1),
        ("", "j 1f; nop; 1:", 1),
        ("li a0, 2", "beq s0, a0, 1f; nop; 1:", 4),
        ("", "jal 1f; j 2f; 1: nop; ret; nop; 2:", 4),
    ] {
        assert_eq!(cost(setup, code, ""), cycles, "{code}");
    }
}

#[test]
fn the_fpu_takes_what_the_manual_says() {
    let setup =
        "li a0, 0x2000; csrs mstatus, a0; li a0, 3; fcvt.d.w f1, a0; li a0, 20; fcvt.d.w f2, a0; la a0, scratch";
    for (code, cycles) in [
        ("fadd.d f3, f1, f2", 6),
        ("fmul.d f3, f1, f2; fsub.d f3, f3, f1", 12),
        ("fmadd.d f3, f1, f2, f1", 11),
        ("fdiv.d f3, f1, f2", 60),
        ("fsqrt.d f3, f1", 60),
        ("flt.d a1, f1, f2; fneg.d f3, f1", 6),
        ("fsd f1, 0(a0); fld f3, 0(a0)", 4),
        ("fld f3, 0(a0); fneg.d f3, f3", 7),
    ] {
        assert_eq!(cost(setup, code, ""), cycles, "{code}");
    }
}

#[test]
fn misses_of_the_data_cache_take_what_the_manual_says() {
    // The lines 16 KiB apart share a set and a bank, so each miss opens a row. The loop lets a write-back finish.
    let setup = |first: &str| {
        format!("la a0, scratch + 0x4000; la a1, scratch + 0x8000; {first}; li a2, 20; 1: addi a2, a2, -1; bnez a2, 1b")
    };
    for (first, code, cycles) in [
        ("lw a2, 0(a1)", "lw a2, 0(a0)", 25),
        ("sw a2, 0(a1)", "lw a2, 0(a0)", 25),
        ("sw a2, 0(a1)", "sw a2, 0(a0)", 22),
        ("csrwi mcache, 1; sw a2, 0(a1)", "sw a2, 0(a0)", 12),
    ] {
        assert_eq!(cost(&setup(first), code, ""), cycles, "{first}; {code}");
    }
}
