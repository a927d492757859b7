//! The programs in `tests/programs`, each beside the output that it must give.

use std::path::{Path, PathBuf};

use picmode_runtime::Options;
use picmode_sim::Config;

use crate::run_on;

/// Runs them all before it fails, so that one wrong program hides no other.
fn check(config: &Config, folders: &[PathBuf], adjust: fn(&mut Options)) {
    assert!(!folders.is_empty());
    let wrong = |folder: &PathBuf| {
        let mut options = Options::new(folder.join(folder.file_name().unwrap()).with_extension("som"));
        adjust(&mut options);
        let run = run_on(config, options);
        let expected = std::fs::read_to_string(folder.join("expected.txt")).unwrap();
        let report =
            format!("{}: {:?}\n printed {:?}\nexpected {expected:?}", folder.display(), run.result, run.output);
        (run.result.is_err() || run.output != expected).then_some(report)
    };
    let reports: Vec<String> = folders.iter().filter_map(wrong).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

fn programs() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"))
}

fn check_all(config: &Config, adjust: fn(&mut Options)) {
    let folders: Vec<_> =
        programs().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    check(config, &folders, adjust);
}

#[test]
fn every_program_prints_what_it_should() {
    check_all(&Config::default(), |_| ());
}

#[test]
fn every_program_prints_the_same_with_a_collection_at_each_allocation() {
    check_all(&Config::default(), |options| options.collect_always = true);
}

#[test]
fn every_program_prints_the_same_with_the_shortest_lines_and_ram_elsewhere() {
    let mut config = Config::default();
    (config.pic_line_slots, config.ram_base) = (12, 0x4000_0000);
    check_all(&config, |_| ());
}

#[test]
fn programs_run_in_the_ram_of_the_small_configuration() {
    let folders = ["Queue", "Escaped", "NotABoolean", "BigAndBack"].map(|name| programs().join(name));
    check(&Config::named("small").unwrap(), &folders, |options| options.collect_always = true);
}
