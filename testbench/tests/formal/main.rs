//! The proofs of `testbench/formal`, on the Verilog that `picmode verilog` writes. See docs/verification.md.

mod faults;
mod flow;
#[allow(dead_code)]
#[path = "../outside/tools.rs"]
mod tools;

use picmode_sim::Config;

use crate::faults::Fault;
use crate::flow::{Design, Verdict};

fn tiny() -> Config {
    Config::load(&flow::sources().join("tiny.toml")).unwrap()
}

fn proves(task: &str, name: &str, config: &Config) {
    let design = Design::new(&format!("{task}-{name}"), config, None);
    assert_eq!(design.prove(task), Verdict::Proved, "see {}", design.folder.join(task).display());
}

/// The witness breaks the fault's claim from reset, within the assumptions, and the proof no longer goes through.
fn finds(task: &str, fault: Fault) {
    let design = Design::new(fault.breaks, &tiny(), Some(&fault));
    let run = design.witness();
    assert!(run.failed.contains(fault.breaks), "{} did not fail: {run:?}", fault.breaks);
    assert_ne!(design.prove(task), Verdict::Proved);
}

#[test]
fn the_bus_master_alone_obeys_wishbone_until_a_fault_is_planted() {
    for name in Config::NAMES {
        let config = Config::named(name).unwrap();
        let verdict = |fault| Design::new("quick", &config, fault).prove_wishbone_quickly();
        assert_eq!(verdict(None), Verdict::Proved, "{name}");
        assert_eq!(verdict(Some(&faults::WRITE_DOES_NOT_WAIT)), Verdict::NotProved, "{name}");
    }
}

#[test]
fn the_lemmas_and_faults_name_only_what_the_core_has() {
    // Verilator wants every way that a lemma may name.
    let mut config = tiny();
    (config.dcache_bytes, config.dcache_ways) = (128, 4);
    let design = Design::new("names", &config, None);
    design.elaborate();
    let verilog = std::fs::read_to_string(design.folder.join("picmode_core.v")).unwrap();
    for fault in faults::ALL {
        assert_ne!(fault.plant(&verilog), verilog);
    }
}

#[test]
#[ignore = "part of `make prove`"]
fn one_run_within_the_assumptions_reaches_every_cover() {
    let run = Design::new("witness", &tiny(), None).witness();
    assert!(run.failed.is_empty() && run.broken_assumption.is_none(), "{run:?}");
    for property in ["wishbone", "tagged", "checks", "fetch", "order", "data", "pic"] {
        let text = std::fs::read_to_string(flow::sources().join(property).with_extension("sv")).unwrap();
        let covers: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("`COVER(")?.split(',').next()).collect();
        assert!(!covers.is_empty(), "{property} has no cover");
        for cover in covers {
            assert!(run.reached.contains(cover), "{cover} was not reached: {run:?}");
        }
    }
}

#[test]
#[ignore = "part of `make prove`"]
fn the_master_obeys_wishbone() {
    proves("wishbone", "default", &Config::default());
}

#[test]
#[ignore = "part of `make prove`"]
fn the_master_obeys_wishbone_without_a_data_cache() {
    proves("wishbone", "small", &Config::named("small").unwrap());
}

#[test]
#[ignore = "part of `make prove`"]
fn tagged_instructions_and_checks_are_right_for_all_operands() {
    proves("tagged", "default", &Config::default());
}

#[test]
#[ignore = "part of `make prove`"]
fn only_the_step_that_is_due_commits() {
    proves("order", "default", &Config::default());
}

#[test]
#[ignore = "part of `make prove`"]
fn the_data_cache_returns_what_was_stored() {
    proves("data", "default", &Config::default());
}

#[test]
#[ignore = "part of `make prove`"]
fn a_data_cache_with_ways_and_short_lines_does_too() {
    let mut config = Config::default();
    (config.dcache_bytes, config.dcache_ways, config.cache_line_bytes) = (64, 4, 8);
    proves("data", "ways", &config);
}

#[test]
#[ignore = "part of `make prove`"]
fn the_data_cache_of_the_core_whose_sends_are_proved_does_too() {
    proves("data", "tiny", &tiny());
}

#[test]
#[ignore = "part of `make prove`"]
fn fetch_supplies_the_word_in_memory() {
    proves("fetch", "tiny", &tiny());
}

#[test]
#[ignore = "part of `make prove`"]
fn a_send_runs_the_tables_line_for_its_pair() {
    proves("pic", "tiny", &tiny());
}

#[test]
#[ignore = "part of `make prove`"]
fn a_write_that_does_not_wait_is_found() {
    finds("wishbone", faults::WRITE_DOES_NOT_WAIT);
}

#[test]
#[ignore = "part of `make prove`"]
fn an_ignored_overflow_is_found() {
    finds("tagged", faults::OVERFLOW_IS_IGNORED);
}

#[test]
#[ignore = "part of `make prove`"]
fn an_ignored_length_is_found() {
    finds("tagged", faults::LENGTH_IS_IGNORED);
}

#[test]
#[ignore = "part of `make prove`"]
fn a_store_that_commits_from_a_wrong_line_is_found() {
    finds("order", faults::GUESSED_STORE_COMMITS);
}

#[test]
#[ignore = "part of `make prove`"]
fn a_write_back_of_absent_bytes_is_found() {
    finds("data", faults::HOLES_ARE_WRITTEN_BACK);
}

#[test]
#[ignore = "part of `make prove`"]
fn a_fence_that_keeps_the_instruction_cache_is_found() {
    finds("fetch", faults::FENCE_KEEPS_INSTRUCTIONS);
}

#[test]
#[ignore = "part of `make prove`"]
fn a_tag_check_that_ignores_the_type_is_found() {
    finds("pic", faults::TYPE_IS_NOT_CHECKED);
}
