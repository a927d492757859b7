//! The programs in `tests/programs`, each beside the output that it must give.

use std::path::{Path, PathBuf};

use picmode_runtime::{Dispatch, Framing, Jit, Layout, Options};
use picmode_sim::{Config, Engine};

use crate::{MODES, run_with};

fn programs() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"))
}

fn all() -> Vec<PathBuf> {
    programs().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

fn named(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| programs().join(name)).collect()
}

/// Runs them all before it fails, so that one wrong program hides no other.
fn check(engine: Engine, config: &Config, folders: &[PathBuf], adjust: impl Fn(&mut Options)) {
    assert!(!folders.is_empty());
    let wrong = |folder: &PathBuf| {
        let mut options = crate::copied(folder.join(folder.file_name().unwrap()).with_extension("som"));
        adjust(&mut options);
        let run = run_with(engine, config, options);
        let expected = std::fs::read_to_string(folder.join("expected.txt")).unwrap();
        let report =
            format!("{}: {:?}\n printed {:?}\nexpected {expected:?}", folder.display(), run.result, run.output);
        (run.result.is_err() || run.output != expected).then_some(report)
    };
    let reports: Vec<String> = folders.iter().filter_map(wrong).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

fn check_in_every_mode(collect_always: bool) {
    for (dispatch, arithmetic) in MODES {
        check(Engine::Model, &Config::default(), &all(), |options| {
            (options.dispatch, options.arithmetic) = (Some(dispatch), Some(arithmetic));
            options.collect_always = collect_always;
        });
    }
}

#[test]
fn every_program_prints_what_it_should_in_every_mode() {
    check_in_every_mode(false);
}

#[test]
fn every_program_prints_the_same_with_a_collection_at_each_allocation() {
    check_in_every_mode(true);
}

/// Each layout meets each activation. The other options take turns, so that each of these meets every value of those.
#[test]
fn every_program_prints_the_same_under_every_layout_and_activation() {
    for (row, layout) in [Layout::Method, Layout::Block, Layout::Merge, Layout::Profile].into_iter().enumerate() {
        for (column, activation) in [Framing::Eager, Framing::Lazy, Framing::Cloned].into_iter().enumerate() {
            check(Engine::Model, &Config::default(), &all(), |options| {
                (options.layout, options.activation) = (layout, activation);
                options.jit = [Jit::Off, Jit::Adaptive, Jit::Eager][(row + column) % 3];
                options.dispatch = Some([Dispatch::Pic, Dispatch::Software][(row + column) % 2]);
                options.collect_always = (row / 2 + column) % 2 == 0;
            });
        }
    }
}

#[test]
fn every_program_prints_the_same_with_the_shortest_lines_and_ram_elsewhere() {
    let mut config = Config::default();
    (config.pic_line_slots, config.ram_base) = (12, 0x4000_0000);
    check(Engine::Model, &config, &all(), |_| ());
}

#[test]
fn programs_run_and_collect_in_the_ram_of_the_small_configuration() {
    let folders = named(&["Queue", "Escaped", "NotABoolean", "BigAndBack", "Garbage"]);
    check(Engine::Model, &Config::named("small").unwrap(), &folders, |_| ());
}

#[test]
fn the_verilog_runs_programs_and_the_collector_as_the_model_does() {
    for dispatch in [Dispatch::Pic, Dispatch::Software] {
        check(Engine::Lockstep, &Config::default(), &named(&["Garbage", "NonLocalReturn", "Doubles"]), |options| {
            (options.dispatch, options.heap_bytes) = (Some(dispatch), Some(16 << 10));
        });
    }
}
