//! Xcheck: each instruction where it passes, and at each edge where it fails.

use picmode_isa::Cause;
use picmode_isa::pic::Type;

use crate::harness::{Pass, configurations, run};

fn always(fragment: &str, check: impl Fn(&Pass)) {
    let cores = configurations().into_iter().filter(|config| config.has_checks());
    cores.for_each(|config| run(&config, fragment).passes.iter().for_each(&check));
}

/// Runs each setup and then `check`, whose line for a failure sets `a7`. Expects these values of `registers` and of `a7`.
fn cases(check: &str, registers: &str, cases: &[(&str, &[u32])]) {
    let site = |(n, (setup, _)): (usize, &(&str, _))| {
        let saves: String = registers.split(' ').chain(["a7"]).map(|it| format!("mv s3, {it}\n")).collect();
        format!("li a7, 0; {setup}\nsite{n}: {check}\n{saves}.line site{n}, 0; li a7, 1; .endline\n")
    };
    let fragment: String = cases.iter().enumerate().map(site).collect();
    let expected = Vec::from_iter(cases.iter().flat_map(|(_, values)| values.iter().copied()));
    always(&fragment, |pass| {
        let writes = pass.steps.iter().filter_map(|(_, step)| step.write);
        let saved = Vec::from_iter(writes.filter(|(register, _)| register.index() == 19).map(|(_, value)| value));
        assert_eq!((&saved, pass.traps()), (&expected, vec![]), "{check}");
    });
}

#[test]
fn sendi_runs_on_for_its_own_type_and_skips_its_words_for_any_other() {
    let fragment = "
        li a0, A; jal routine; li a0, B; jal routine; li a0, C; jal routine; li a0, 6; jal routine; j done
    routine: mv s3, ra
    site: sendi a0, 1, 2
        addi a1, a1, 1; addi a1, a1, 1
    after: addi a2, a2, 1; jr s3
    callee: mv a4, ra; ret
        .line site, 1; li a6, 1; .endline
        .line site, 2; addi a3, a3, 1; .endline
        .line site, 3; jal callee; .endline
        .line site, 0; bnez zero, done; li a6, 1; .endline";
    always(fragment, |pass| {
        assert_eq!(pass.registers("a1 a2 a3 a4 a6"), [2, 4, 1, pass.address("after").0, 0]);
        let sent = Vec::from_iter(pass.at("site").iter().filter(|step| step.slot.is_none()).map(|step| step.sent));
        assert_eq!(sent, [None, Some(Type(2)), Some(Type(3)), Some(Type::SMALL_INTEGER)]);
    });
}

#[test]
fn sendi_can_name_small_integers_and_compares_all_bits_of_a_type() {
    always("li a0, 6\nsendi a0, 0, 1; li a1, 1", |pass| assert_eq!(pass.registers("a1"), [1]));
    always("la a0, scratch + 1; li a1, 4097; sw a1, -1(a0)\nsite: sendi a0, 1, 0", |pass| {
        assert_eq!(pass.traps(), [(Cause::PicMiss, pass.address("site"), 4097)]);
    });
}

#[test]
fn a_tagged_branch_compares_integers_and_fails_for_a_pointer() {
    let operands = ["li a0, -2; li a1, 2", "li a0, 2; li a1, 2", "li a0, 1; li a1, 2", "li a0, 3; li a1, 3"];
    for (op, [less, equal]) in [("tbeq", [0, 1]), ("tbne", [1, 0]), ("tblt", [1, 0]), ("tbge", [0, 1])] {
        let [a, b, c, d] = operands.map(|it| format!("li a2, 1; {it}"));
        let outcomes: [(&str, &[u32]); 4] = [(&a, &[less, 0]), (&b, &[equal, 0]), (&c, &[0, 1]), (&d, &[0, 1])];
        cases(&format!("{op} a0, a1, 1f; li a2, 0; 1:"), "a2", &outcomes);
    }
}

#[test]
fn index_passes_from_one_to_the_length() {
    let with =
        |length: u32, index: i32| format!("la a0, scratch; li a1, {length}; sw a1, 4(a0); li a1, {index}; mv a2, a0");
    cases(
        "index a2, a0, a1, 4; sub a2, a2, a0",
        "a2",
        &[
            (&with(10, 2), &[4, 0]),
            (&with(10, 10), &[20, 0]),
            (&with(10, 12), &[0, 1]),
            (&with(10, 0), &[0, 1]),
            (&with(10, -2), &[0, 1]),
            (&with(10, 3), &[0, 1]),
            (&with(0, 2), &[0, 1]),
            (&with(1 << 21, 2), &[4, 0]),
            (&with(1 << 24, 1 << 24), &[1 << 25, 0]),
            (&with(10, (1 << 24) + 2), &[0, 1]),
        ],
    );
}

#[test]
fn swb_fails_only_for_a_young_pointer_into_an_old_object() {
    let with = |old: &str, value: u32| format!("la a0, scratch; sw zero, 0(a0); {old}; csrw mold, a1; li a1, {value}");
    cases(
        "swb a1, 0(a0); lw a2, 0(a0)",
        "a2",
        &[
            (&with("mv a1, a0", 5), &[0, 1]),
            (&with("mv a1, a0", 6), &[6, 0]),
            (&with("addi a1, a0, 1", 5), &[5, 0]),
            (&with("li a1, 5", 5), &[5, 0]),
            (&with("li a1, 6", 5), &[0, 1]),
        ],
    );
}

#[test]
fn enter_pushes_a_frame_down_to_the_limit_and_no_further() {
    let with =
        |limit: i32| format!("la a0, scratch + 4; sw zero, -4(a0); addi a1, a0, {limit}; csrw mstack, a1; li a1, 9");
    cases(
        "enter a2, a0, a1, 3; lw a3, -4(a0); sub a2, a0, a2",
        "a2 a3",
        &[(&with(-16), &[16, 9, 0]), (&format!("{}; mv a2, a0", with(-15)), &[0, 0, 1])],
    );
}

#[test]
fn leave_returns_to_what_enter_has_pushed() {
    let fragment = "
        csrw mstack, zero; la a0, scratch + 4; mv sp, a0
        jal callee
        sub a1, sp, a0; j done
    callee: enter sp, sp, ra, 63; sub a2, a0, sp; li ra, 0; leave sp, sp, 63";
    always(fragment, |pass| assert_eq!(pass.registers("a1 a2"), [0, 256]));
}

#[test]
fn a_check_that_fails_in_a_line_traps_and_writes_nothing() {
    for check in ["index a2, a0, zero, 3", "swb a1, 3(a0)"] {
        let fragment = format!(
            "li a0, A; lw a3, 3(a0); csrw mold, a0; li a1, 1\nsite: send -1(a0)\n.line site, 1; nop; {check}; .endline"
        );
        always(&fragment, |pass| {
            assert_eq!(pass.traps(), [(Cause::FailedInLine, pass.address("site"), 0)]);
            assert_eq!(pass.registers("a2 a3 s1"), [0, 10, 2]);
        });
    }
}

#[test]
fn a_core_without_xcheck_has_neither_its_instructions_nor_its_csrs() {
    let small = picmode_sim::Config::named("small").unwrap();
    for code in ["sendi zero, 0, 0", "tbeq zero, zero, done", "swb zero, 0(zero)", "leave sp, sp, 0", "csrr a0, mold"] {
        let causes = Vec::from_iter(run(&small, code).passes[0].traps().into_iter().map(|(cause, ..)| cause));
        assert_eq!(causes, [Cause::IllegalInstruction], "{code}");
    }
}
