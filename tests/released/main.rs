//! The files beside this one are of release 546f394, and never change. All of them have to keep working.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use picmode_bench::Phases;
use picmode_sim::Config;
use serde_json::Value;
use tempfile::TempDir;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn samples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, Command::new("cp").arg("-R").arg(project().join("tests/released/.")).arg("."));
    folder
}

#[track_caller]
fn run(folder: &TempDir, command: &mut Command) -> String {
    let ran = command.current_dir(folder).output().unwrap();
    let text = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    assert!(ran.status.success(), "{command:?}: {text}");
    text
}

#[track_caller]
fn picmode(folder: &TempDir, words: &str) -> String {
    run(folder, Command::new(env!("CARGO_BIN_EXE_picmode")).args(words.split(' ')))
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The path of every key, with all elements of a list taken together.
fn keys(value: &Value) -> BTreeSet<String> {
    let below = |(key, value)| keys(value).into_iter().chain([String::new()]).map(move |rest| format!("/{key}{rest}"));
    match value {
        Value::Object(fields) => fields.iter().flat_map(below).collect(),
        Value::Array(elements) => elements.iter().flat_map(keys).collect(),
        _ => BTreeSet::new(),
    }
}

#[test]
fn a_configuration_keeps_each_value_and_runs_a_program_with_the_old_constants() {
    let folder = samples();
    let path = folder.path().join("default.toml");
    let config = Config::load(&path).unwrap();
    assert!(
        fs::read_to_string(path).unwrap().lines().skip(1).all(|line| config.to_toml().lines().any(|it| it == line))
    );
    assert!(!config.fpu && !config.checks && !config.second_alu && config.history_entries == 0);
    fs::copy(project().join("examples/LongLoop.som"), folder.path().join("LongLoop.som")).unwrap();
    let summary = picmode(&folder, "run --engine model --config default.toml --dna dna.toml LongLoop.som");
    assert!(summary.contains("optimisations"), "{summary}");
}

#[test]
fn both_boards_run_a_program() {
    let folder = samples();
    fs::write(folder.path().join("a.s"), "li a0, 'y'; sw a0, -2040(zero); sw zero, -2044(zero)").unwrap();
    for board in ["ulx3s", "icebreaker"] {
        assert!(picmode(&folder, &format!("run --engine board --port virtual:{board}.toml a.s")).starts_with('y'));
    }
}

#[test]
fn shards_merge_to_the_same_totals_and_keep_their_keys() {
    let folder = samples();
    let report = picmode(&folder, "cosim --merge shard1.json shard2.json --json both.json");
    assert!(report.contains("instructions: 106350, sends: 4901, cycles: 914101") && report.contains("417 of 962"));
    let [old, new] = ["shard1.json", "both.json"].map(|name| keys(&json(folder.path().join(name))));
    assert_eq!(&old - &new, BTreeSet::new());
}

#[test]
fn a_sweep_keeps_its_saved_runs_and_writes_every_key_that_it_wrote() {
    let folder = samples();
    let results = || keys(&json(folder.path().join("sweep/results.json")));
    let saved = Vec::from_iter(folder.path().join("sweep/saved").read_dir().unwrap().map(|it| it.unwrap().path()));
    let old = results();
    picmode(&folder, "sweep --engine model --only Calls --vary jit=off,eager --iterations 1 --warm-up 0 --out sweep");
    assert_eq!((&old - &results(), saved.len()), (BTreeSet::new(), 2));
    for path in saved {
        let figures = json(path)["figures"].take();
        let phases: Phases = serde_json::from_value(figures.clone()).unwrap();
        assert_eq!(figures["steady"][0]["instructions"], phases.steady[0].instructions);
    }
}

#[test]
fn a_design_and_its_program_run_on_todays_core() {
    let folder = samples();
    let core = project().join("verilog-out/picmode_core.v");
    run(&folder, Command::new("iverilog").args("-g2001 -o bench design/bench.v design/system.v".split(' ')).arg(core));
    // The sample leaves out the zeros at the end of the 16 KiB.
    let program = include_str!("design/program.hex");
    fs::write(folder.path().join("program.hex"), program.to_owned() + &"0\n".repeat(4096 - program.lines().count()))
        .unwrap();
    let printed = run(&folder, Command::new("vvp").args(["-n", "bench"]));
    assert!(printed.starts_with("1040 in area, 90 corners, 8 misses in 40 sends\nexit 0"), "{printed}");
}
