//! The table's format, its search, and what may be cached of it.

use picmode_isa::Cause;
use picmode_isa::csr::Event;
use picmode_sim::{Address, Config, MachineError, Options};

use crate::harness::{always, configurations, run, try_run};

/// A send of type 0, after `occupied` entries from its first have been given `key` and the next one `line` and `length`.
fn probing(occupied: u32, key: u32, line: &str, length: &str) -> String {
    format!(
        "la a4, site; srli a4, a4, 2; la a5, table; li a6, {occupied}
        1:  andi t0, a4, 127; slli t0, t0, 4; add t0, t0, a5
            beqz a6, 2f
            li t1, {key}; sw t1, 0(t0); addi a4, a4, 1; addi a6, a6, -1; j 1b
        2:  la t1, site + 1; sw t1, 0(t0); li t1, {line}; sw t1, 8(t0); {length}; sw t1, 12(t0)
        site: sendr zero
            j done
        body: {}",
        "addi a1, a1, 1\n".repeat(33)
    )
}

#[test]
fn the_search_passes_over_tombstones_and_other_keys_for_sixteen_probes_and_no_more() {
    for key in [2, 0x8000_0001] {
        always(&probing(15, key, "body", "li t1, 1"), |pass| assert_eq!(pass.registers("a1"), [1]));
        always(&probing(16, key, "body", "li t1, 1"), |pass| {
            assert_eq!(pass.traps(), [(Cause::PicMiss, pass.address("site"), 0)]);
        });
    }
}

#[test]
fn an_entry_that_was_never_used_ends_the_search() {
    always(&probing(1, 0, "body", "li t1, 1"), |pass| assert_eq!(pass.traps()[0].0, Cause::PicMiss));
}

#[test]
fn a_line_may_be_empty_or_as_long_as_mpicline_and_no_longer() {
    always(&probing(0, 0, "0", "li t1, 0"), |pass| assert!(pass.traps().is_empty() && pass.slots("site").is_empty()));
    always(&probing(0, 0, "body + 3", "csrr t1, mpicline"), |pass| {
        assert!(pass.registers("a1")[0] >= 12 && pass.registers("a1") == pass.registers("t1"));
    });
    for length in ["csrr t1, mpicline; addi t1, t1, 1", "li t1, 65"] {
        always(&probing(0, 0, "body", length), |pass| {
            assert_eq!(pass.traps(), [(Cause::PicLineTooLong, pass.address("site"), 0)]);
        });
    }
}

#[test]
fn a_bus_error_in_the_table_or_halfway_through_a_line_is_a_load_fault_of_the_send() {
    always("csrw mpictable, zero; csrw mpicmask, zero\nsite: sendr zero", |pass| {
        assert_eq!(pass.traps(), [(Cause::LoadFault, pass.address("site"), 0)]);
    });
    for config in configurations() {
        let broken = Address(config.ram_base + 0x8000);
        let mut options = Options::default();
        options.bus_errors.push(broken..broken + 4);
        let run = try_run(&config, &probing(0, 0, &(broken.0 - 8).to_string(), "li t1, 4"), options).unwrap();
        assert!(run.passes.iter().all(|pass| pass.traps() == [(Cause::LoadFault, run.address("site"), broken.0)]));
    }
}

#[test]
fn eviction_from_the_pic_cache_is_invisible() {
    let lines: String = (0..40).map(|ty| format!(".line site, {ty}; addi a1, a1, {ty}; .endline\n")).collect();
    let fragment = format!("li a2, 40\nsite: sendr a0\naddi a0, a0, 1; bne a0, a2, site\n{lines}");
    for config in configurations() {
        let run = run(&config, &fragment);
        assert!(run.passes.iter().all(|pass| pass.traps().is_empty() && pass.registers("a1") == [780]));
        let refills = run.counters.hardware.unwrap().count(Event::PicCacheMiss);
        assert_eq!(refills, if config.pic_entries < 40 { 120 } else { 40 });
    }
}

#[test]
fn a_removed_line_misses_after_a_fence() {
    let fragment = "
    site: sendr zero
        la t0, site; slli t0, t0, 2; andi t0, t0, 127 * 16; la t1, table; add t0, t0, t1
        li t1, 2; sw t1, 0(t0); fence.i
        .line site, 0; nop; .endline";
    for config in configurations() {
        assert_eq!(run(&config, fragment).passes.iter().map(|pass| pass.traps().len()).collect::<Vec<_>>(), [0, 1, 1]);
    }
}

#[test]
fn using_a_line_or_code_that_was_edited_without_a_fence_is_a_software_error() {
    let line = "site: sendr zero\nla t0, body; sw zero, 0(t0)\n.line site, 0; body: nop; .endline";
    let code = "site: nop\nla t0, site; sw zero, 0(t0)";
    for fragment in [line, code] {
        let error = try_run(&Config::default(), fragment, Options::default()).err();
        assert!(
            matches!(&error, Some(MachineError::Software { problem, .. }) if problem.contains("fence.i")),
            "{error:?}"
        );
    }
}
