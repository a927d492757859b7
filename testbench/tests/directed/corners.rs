//! The corners of a line: PC-relative operands, skips, illegal instructions, exceptions and interrupts.

use std::collections::BTreeSet;

use picmode_isa::{Cause, Op};
use picmode_sim::{Config, Options};

use crate::harness::{always, configurations, run, try_run};

#[test]
fn pc_relative_operands_and_links_use_the_sends_pc() {
    let fragment = "
    site: sendr zero
    after: j done
    callee: mv a2, ra; ret
        .line site, 0; nop; nop; auipc a1, 1; jal callee; .endline";
    always(fragment, |pass| {
        assert_eq!(pass.registers("a1 a2"), [pass.address("site").0 + 0x1000, pass.address("after").0]);
    });
}

#[test]
fn a_guard_jumps_only_when_its_skip_fails_and_an_annulled_jump_does_not_end_the_line() {
    let fragment = "
        andi a0, s0, 1
    site: sendr zero
        j done
    slow: li a2, 1
        .line site, 0; skz a0, 1; j slow; li a1, 1; .endline";
    always(fragment, |pass| match pass.registers("a0 a1 a2")[..] {
        [0, 1, 0] => assert_eq!(pass.slots("site"), [true, false, true]),
        [1, 0, 1] => assert_eq!(pass.slots("site"), [true, true]),
        ref other => panic!("{other:?}"),
    });
}

#[test]
fn a_skip_outside_a_line_is_illegal() {
    always("here: skeq zero, zero", |pass| {
        assert_eq!(pass.traps(), [(Cause::IllegalInstruction, pass.address("here"), Op::Skeq.bits())]);
        assert_eq!(pass.registers("s1"), [0]);
    });
}

#[test]
fn an_annulled_slot_cannot_fault_or_have_any_effect() {
    for slot in [
        ".word 0",
        "ecall",
        "lw a1, 1(zero)",
        "lw a1, 0(zero)",
        "sw a1, CONSOLE(zero)",
        "jr 2(zero)",
        "div a1, a0, a0",
        "sendr a0",
    ] {
        let fragment =
            format!("li a0, 5\nsite: sendr zero\n.line site, 0; skeq a0, a0; {slot}; addi a2, a1, 1; .endline");
        for config in configurations() {
            let run = run(&config, &fragment);
            assert!(run.console.is_empty());
            assert!(
                run.passes.iter().all(|pass| pass.traps().is_empty() && pass.registers("a1 a2") == [0, 1]),
                "{slot}"
            );
        }
    }
}

#[test]
fn an_annulled_skip_annuls_nothing() {
    let fragment = "site: sendr zero\n.line site, 0; skeq a0, a0; skeq a0, a0; li a1, 1; .endline";
    always(fragment, |pass| assert_eq!(pass.slots("site"), [true, false, true]));
}

#[test]
fn a_skip_in_the_last_slot_annuls_nothing() {
    let fragment = "
    one: sendr zero
        li a1, 1
    two: sendr zero
        jal 1f
        j done
    1:  li a2, 1
        .line one, 0; skeq a0, a0; .endline
        .line two, 0; nop; skeq a0, a0; .endline";
    always(fragment, |pass| assert_eq!(pass.registers("a1 a2"), [1, 1]));
}

#[test]
fn a_skip_still_annuls_across_a_stall() {
    let fragment = "
        li a0, A
    site: send -1(a0)
        .line site, 1; lbu a1, 3(a0); skeq a0, a0; addi a2, a1, 1; addi a3, a1, 2; .endline";
    always(fragment, |pass| assert_eq!(pass.registers("a2 a3"), [0, 12]));
}

#[test]
fn sends_and_tagged_csr_fence_and_system_instructions_are_illegal_in_a_line() {
    let forbidden =
        "send sendr tadd tsub taddi tsubi csrrw csrrs csrrc csrrwi csrrsi csrrci fence fence.i ecall ebreak mret wfi";
    for op in forbidden.split(' ').map(|name| Op::named(name).unwrap()) {
        let word = op.bits() | if op.mnemonic().starts_with("csr") { 0x340 << 20 } else { 0 };
        always(&format!("site: sendr zero\n.line site, 0; nop; .word {word}; .endline"), |pass| {
            assert_eq!(pass.traps(), [(Cause::IllegalInstruction, pass.address("site"), word)]);
            assert_eq!(pass.registers("s1"), [2]);
        });
    }
}

#[test]
fn an_exception_in_a_line_is_precise_and_gives_the_send_the_type_and_the_slot() {
    let faults = [
        ("lw a2, 2(zero)", Cause::LoadMisaligned, 2),
        ("lbu a2, 9(zero)", Cause::LoadFault, 9),
        ("sh a2, 1(zero)", Cause::StoreMisaligned, 1),
        ("sw a2, 8(zero)", Cause::StoreFault, 8),
        ("jalr a2, 6(zero)", Cause::FetchMisaligned, 6),
    ];
    for (slot, cause, value) in faults {
        let fragment = format!(
            "li a0, C
            site: send -1(a0)
                li a4, 1
                .line site, 3; li a1, 1; skeq a0, a0; nop; {slot}; li a3, 1; .endline"
        );
        always(&fragment, |pass| {
            assert_eq!(pass.traps(), [(cause, pass.address("site"), value)]);
            assert_eq!(pass.registers("a1 a2 a3 a4 s1 s2"), [1, 0, 0, 0, 4, 3]);
        });
    }
}

#[test]
fn a_send_whose_receiver_cannot_be_read_traps_as_a_load_would() {
    for (receiver, cause) in [(0x101, Cause::LoadFault), (0x103, Cause::LoadMisaligned)] {
        always(&format!("li a0, {receiver}\nsite: send -1(a0)"), |pass| {
            assert_eq!(pass.traps(), [(cause, pass.address("site"), receiver - 1)]);
        });
    }
}

#[test]
fn a_line_resumes_after_a_slot_that_takes_many_cycles() {
    let fragment = "
        li a0, 100; li a1, 7; la a5, scratch
    site: sendr zero
        addi a4, a4, 1
        .line site, 0
            div a2, a0, a1; mulh a3, a0, a1; sb a0, CONSOLE(zero); sw a2, 0(a5); lw a4, 0(a5); sll a4, a4, a1; rem a3, a0, a1
        .endline";
    always(fragment, |pass| assert_eq!(pass.registers("a2 a3 a4"), [14, 2, (14 << 7) + 1]));
}

#[test]
fn an_interrupt_at_any_cycle_never_falls_between_a_send_and_the_end_of_its_line() {
    let fragment = "
        la t0, handler; csrw mtvec, t0; li t0, 0x800; csrw mie, t0; csrsi mstatus, 8
        li a0, A; li a6, 1
    before: nop
    site: send -1(a0)
    failing: tadd a3, a6, a6
    after: nop
        csrci mstatus, 8
        j done
    handler: sw zero, IRQ(zero); mret
        .line site, 1; addi a1, a1, 1; lw a2, 3(a0); div a2, a2, a1; addi a1, a1, 1; .endline
        .line failing, 0; addi a1, a1, 1; addi a1, a1, 1; .endline";
    let config = Config::default();
    let quiet = run(&config, fragment);
    let mut places = BTreeSet::new();
    for cycle in quiet.passes[0].steps[0].0..quiet.passes[2].steps.last().unwrap().0 {
        let mut options = Options::default();
        options.interrupts = vec![cycle];
        for pass in try_run(&config, fragment, options).unwrap().passes {
            assert_eq!(pass.registers("a1 a2"), [4, 10], "interrupt at {cycle}");
            for pair in pass.steps.windows(2).filter(|pair| pair[1].1.trap.is_some()) {
                assert!(pair[1].1.slot.is_none() && pair[0].1.next_pc != pair[0].1.pc, "interrupt at {cycle}");
                places.insert(pair[1].1.pc);
            }
        }
    }
    assert!(["site", "failing", "after"].iter().all(|label| places.contains(&quiet.address(label))));
}

#[test]
fn the_timer_interrupts_and_yields_to_the_external_interrupt() {
    let fragment = "
        sw zero, -2024(zero); sw zero, -2020(zero)   # mtimecmp = 0
        andi a0, s0, 1; sw a0, IRQ(zero)
        li t0, 0x880; csrw mie, t0; csrsi mstatus, 8
    here: j here";
    always(fragment, |pass| {
        let cause = if pass.registers("a0") == [1] { Cause::ExternalInterrupt } else { Cause::TimerInterrupt };
        assert_eq!(pass.traps(), [(cause, pass.address("here"), 0)]);
    });
}

#[test]
fn a_miss_does_not_retire_the_send_and_csrs_keep_the_last_one_that_did() {
    let fragment = "
        la t0, handler; csrw mtvec, t0
        li a0, 1
    failing: taddi a0, a0, 2
        csrr a1, mpicpc; csrr a2, mpictype
        li a0, B
    found: send -1(a0)
        taddi zero, zero, 2
        csrr a5, minstret
    missing: sendr a0
    handler: csrr a6, minstret; csrr a3, mpicpc; csrr a4, mpictype
        .line failing, 0; .endline
        .line found, 2; nop; .endline";
    always(fragment, |pass| {
        assert_eq!(pass.registers("a1 a2 a3 a4"), [pass.address("failing").0, 0, pass.address("found").0, 2]);
        assert_eq!(pass.traps(), [(Cause::PicMiss, pass.address("missing"), pass.address("B").0)]);
        let instructions = pass.registers("a5 a6");
        assert!(instructions == [0, 0] || instructions[1] == instructions[0] + 1);
    });
}

#[test]
fn a_core_without_xpic_refuses_its_instructions_and_csrs() {
    for instruction in
        ["send -1(a0)", "sendr a0", "tadd a0, a0, a0", "tsubi a0, a0, 2", "skz a0, 1", "csrr a0, mpicline"]
    {
        let pass = run(&Config::named("no-pic").unwrap(), &format!("csrr a1, misa\nhere: {instruction}"))
            .passes
            .pop()
            .unwrap();
        assert_eq!(pass.traps(), [(Cause::IllegalInstruction, pass.address("here"), pass.at("here")[0].word)]);
        assert_eq!(pass.registers("a1"), [0x4000_1128]);
    }
}
