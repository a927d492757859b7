//! The seven rules that define PIC mode.

use picmode_isa::Cause;
use picmode_isa::csr::Event;
use picmode_isa::pic::Type;

use crate::harness::{always, configurations, run, warm};

#[test]
fn rule_1_normal_mode_runs_code_that_a_copier_put_in_memory_through_the_instruction_cache() {
    let copier = "
        la t0, template; la t1, code_cache
        lw t2, 0(t0); slli t3, s0, 20; add t2, t2, t3; sw t2, 0(t1)   # each pass copies another constant
        lw t2, 4(t0); sw t2, 4(t1)
        .balign 32
        fence.i
        csrr a2, mhpmcounter4; jal code_cache; csrr a3, mhpmcounter4
        jal code_cache; csrr a4, mhpmcounter4
        mv a1, s0
        j done
    template: li a0, 100; ret
        .balign 64
    code_cache: .word 0, 0
        .balign 64";
    always(copier, |pass| assert_eq!(pass.registers("a0")[0], 100 + pass.registers("a1")[0]));
    let pass = warm(copier);
    let [before, first_call, second_call] = pass.registers("a2 a3 a4")[..] else { unreachable!() };
    assert_eq!((first_call - before, second_call - first_call), (1, 0));
}

#[test]
fn rule_2_a_send_takes_its_type_from_a_register_an_object_or_an_integers_tag() {
    let sends = "
        li a0, 0xfedcba98
    by_register: sendr a0
        li a0, B
    by_object: send -1(a0)
        li a0, 0x1234     # as an address, a bus error
    by_tag: send -1(a0)
        .line by_register, 0xfedcba98; li a1, 1; .endline
        .line by_object, 2; li a2, 2; .endline
        .line by_tag, 0; li a3, 3; .endline";
    always(sends, |pass| {
        let supplied = |label| (pass.at(label)[0].sent, pass.at(label)[0].access.map(|access| access.address));
        assert_eq!(supplied("by_register"), (Some(Type(0xfedc_ba98)), None));
        assert_eq!(supplied("by_object"), (Some(Type(2)), Some(pass.address("objects") + 8)));
        assert_eq!(supplied("by_tag"), (Some(Type::SMALL_INTEGER), None));
        assert_eq!(pass.registers("a1 a2 a3"), [1, 2, 3]);
    });
}

#[test]
fn rule_3_pc_and_type_select_a_line_which_runs_while_the_pc_stands_still() {
    let sends = "
        li a0, A; call both
        li a0, B; call both
        j done
    both:
    first: send -1(a0)
    second: send -1(a0)
        ret
        .line first, 1; addi a1, a1, 1; slli a1, a1, 4; .endline
        .line second, 1; addi a1, a1, 2; slli a1, a1, 4; .endline
        .line first, 2; addi a1, a1, 3; slli a1, a1, 4; .endline
        .line second, 2; addi a1, a1, 4; .endline";
    always(sends, |pass| {
        assert_eq!(pass.registers("a1"), [0x1234]);
        let (first, second) = (pass.address("first"), pass.address("second"));
        assert_eq!(
            pass.at("first").iter().map(|step| step.next_pc).collect::<Vec<_>>(),
            [first, first, second].repeat(2)
        );
    });
}

#[test]
fn rule_4_any_branch_jump_or_call_ends_the_line_taken_or_not() {
    for (transfer, arrives) in
        [("beq zero, zero, away", 1), ("bne zero, zero, away", 0), ("j away", 1), ("jal away", 1), ("jr a3", 1)]
    {
        let fragment = format!(
            "la a3, away
            site: sendr zero
                j done
            away: li a2, 1
                .line site, 0; li a1, 5; {transfer}; li a1, 6; .endline"
        );
        always(&fragment, |pass| assert_eq!(pass.registers("a1 a2"), [5, arrives], "{transfer}"));
    }
}

#[test]
fn rule_4_a_skip_annuls_the_next_slot_on_its_condition_and_the_line_goes_on() {
    let skips = [
        ("skeq a0, a0", "skeq a0, a1"),
        ("skne a0, a1", "skne a0, a0"),
        ("sklt a0, a1", "sklt a1, a1"),
        ("skge a1, a1", "skge a0, a1"),
        ("skltu a1, a0", "skltu a0, a1"),
        ("skgeu a0, a1", "skgeu a1, a0"),
        ("skeqi a0, -4", "skeqi a0, 4"),
        ("sknei a0, 4", "sknei a0, -4"),
        ("sklti a0, -3", "sklti a0, -4"),
        ("skgei a1, -1", "skgei a0, 0"),
        ("skltiu a1, -1", "skltiu a0, 5"),
        ("skgeiu a0, 5", "skgeiu a1, 7"),
        ("skz a0, 3", "skz a0, 4"),
        ("sknz a1, 3", "sknz a1, 1"),
    ];
    for (holds, fails) in skips {
        let fragment = format!(
            "li a0, -4; li a1, 6
            site: sendr zero
                .line site, 0; {holds}; li a2, 1; {fails}; li a3, 1; li a4, 1; .endline"
        );
        always(&fragment, |pass| {
            assert_eq!(pass.slots("site"), [true, false, true, true, true], "{holds}");
            assert_eq!(pass.registers("a2 a3 a4"), [0, 1, 1]);
        });
    }
}

#[test]
fn rule_5_a_pair_with_no_line_calls_the_copier_and_the_send_is_retried_with_no_fence() {
    let fragment = "
        la t0, copier; csrw mtvec, t0
        li a0, C
    site: send -1(a0)
        j done
    copier:
        csrr t0, mepc; csrr t1, mtval
        srli t2, t0, 2; slli t3, t1, 3; xor t2, t2, t3; srli t3, t1, 5; xor t2, t2, t3
        csrr t3, mpicmask; and t2, t2, t3; slli t2, t2, 4; csrr t3, mpictable; or t2, t2, t3
        ori t0, t0, 1; sw t0, 0(t2); sw t1, 4(t2); la t0, getter; sw t0, 8(t2); li t0, 1; sw t0, 12(t2)
        mret
    getter: lw a1, 3(a0)";
    for config in configurations() {
        let run = run(&config, fragment);
        assert_eq!(run.passes[0].traps(), [(Cause::PicMiss, run.address("site"), 3)]);
        assert!(run.passes.iter().all(|pass| pass.registers("a1") == [30]));
        assert_eq!((run.counters.pic_misses, run.counters.sends), (1, 3));
    }
}

#[test]
fn rule_6_tagged_arithmetic_writes_its_result_or_else_sends_with_small_integer() {
    const MAX: i32 = i32::MAX - 1;
    let cases = [
        ("tadd a2, a0, a1", 6, -10, Some(-4)),
        ("tadd a2, a0, a1", MAX - 2, 2, Some(MAX)),
        ("tadd a2, a0, a1", MAX, 2, None),
        ("tadd a2, a0, a1", i32::MIN, -2, None),
        ("tadd a2, a0, a1", 7, 2, None),
        ("tadd a2, a0, a1", 2, 7, None),
        ("tadd a2, a0, a1", 7, 7, None),
        ("tsub a2, a0, a1", -2, MAX, Some(i32::MIN)),
        ("tsub a2, a0, a1", -2, i32::MIN, Some(MAX)),
        ("tsub a2, a0, a1", 0, i32::MIN, None),
        ("tsub a2, a0, a1", i32::MIN, 2, None),
        ("tsub a2, a0, a1", 7, 7, None),
        ("taddi a2, a0, -2048", 8, 0, Some(-2040)),
        ("taddi a2, a0, 2", MAX, 0, None),
        ("taddi a2, a0, 3", 2, 0, None),
        ("tsubi a2, a0, 2", 8, 0, Some(6)),
        ("tsubi a2, a0, -2", MAX, 0, None),
        ("tsubi a2, a0, 2", 9, 0, None),
    ];
    for (instruction, a, b, result) in cases {
        let fragment = format!(
            "li a0, {a}; li a1, {b}; li a2, 77
            site: {instruction}
                mv a4, a2
                .line site, 0; addi a3, a2, 1; .endline"
        );
        always(&fragment, |pass| {
            let expected = result.map_or([77, 78], |result| [result as u32, 0]);
            assert_eq!(pass.registers("a4 a3"), expected, "{instruction} of {a} and {b}");
            assert_eq!(pass.at("site")[0].sent, result.is_none().then_some(Type::SMALL_INTEGER));
        });
    }
}

#[test]
fn rule_7_software_lists_a_sites_types_and_replaces_its_lines() {
    let fragment = "
        li a0, A
    site: send -1(a0)
        # Walk the table: collect the site's types as a bit set, and point its lines at `replacement`.
        la t0, table; li t1, 128; la t2, site + 1; la t5, replacement
    1:  lw t3, 0(t0); bne t3, t2, 2f
        lw t3, 4(t0); li t4, 1; sll t4, t4, t3; or a2, a2, t4
        sw t5, 8(t0)
    2:  addi t0, t0, 16; addi t1, t1, -1; bnez t1, 1b
        fence.i
        j done
    replacement: li a1, 99
        .line site, 1; li a1, 11; .endline
        .line site, 3; li a1, 33; .endline";
    for config in configurations() {
        let run = run(&config, fragment);
        let results: Vec<_> = run.passes.iter().map(|pass| pass.registers("a1 a2")).collect();
        assert_eq!(results, [[11, 0b1010], [99, 0b1010], [99, 0b1010]]);
        assert_eq!(run.counters.hardware.unwrap().count(Event::PicCacheMiss), 3, "fence.i empties the PIC cache");
    }
}
