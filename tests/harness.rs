//! `picmode cosim` and `picmode mutate` as a user meets them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The exit status, and both streams in one text.
fn picmode(folder: &Path, words: &str) -> (i32, String) {
    let ran = Command::new(env!("CARGO_BIN_EXE_picmode")).args(words.split(' ')).current_dir(folder).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

fn json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn a_divergence_prints_a_command_that_repeats_it_and_writes_its_waves() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // The same fault as in the testbench's tests, so that its builds are shared.
    let newer = "used && from_execute_writes && (from_execute_rd == register)";
    let faulty = format!("{newer} && !(from_memory_writes && from_memory_rd == register)");
    fs::write(folder.join("core.v"), picmode_hdl::verilog(&Default::default()).unwrap().replace(newer, &faulty))
        .unwrap();

    let (status, report) = picmode(folder, "cosim --jobs 1 --verilog core.v --json result.json");
    let result = json(&folder.join("result.json"));
    assert_eq!((status, &result["divergences"]), (3, &1.into()), "{report}");
    assert!(["programs", "instructions", "bins_hit", "bins_total"].iter().all(|key| result[key].as_u64() > Some(0)));

    let replay = report.lines().find_map(|line| line.strip_prefix("replay: picmode ")).unwrap();
    let (status, again) = picmode(folder, replay);
    let steps = result["failures"][0]["report"].as_str().unwrap();
    // The replay adds each step's symbol.
    let rest = steps.lines().try_fold(&*again, |rest, line| Some(rest.split_once(line)?.1));
    assert!(status == 3 && rest.is_some(), "{again}");
    assert!(fs::read_to_string(folder.join("picmode-divergence.vcd")).unwrap().contains("rvfi_valid"));
}

#[test]
fn a_saved_result_merges_with_a_byte_order_mark_and_crlf() {
    let folder = tempfile::tempdir().unwrap();
    let (status, report) = picmode(folder.path(), "cosim --programs 1 --json a.json");
    let text = fs::read_to_string(folder.path().join("a.json")).unwrap();
    fs::write(folder.path().join("b.json"), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(
        (status, picmode(folder.path(), "cosim --merge b.json")),
        (0, (0, report.split_inclusive('\n').take(8).collect()))
    );
}

#[test]
fn wrong_usage_is_named_with_status_2() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tiny.toml"), "ram_bytes = 16384").unwrap();
    for (words, message) in [
        ("cosim --shard 3/2", "expected I/N"),
        ("cosim --config tiny.toml", "need ram_bytes"),
        ("cosim --config random --code-coverage lines", "need one configuration"),
        ("cosim --merge tiny.toml", "no result of picmode cosim"),
        ("cosim --json absent/result.json", "cannot write"),
        ("mutate --mutants 0", "--mutants"),
        ("mutate --config tiny.toml", "need ram_bytes"),
    ] {
        let (status, report) = picmode(folder.path(), words);
        assert!(status == 2 && report.contains(message), "{words}: {report}");
    }
}

#[test]
fn mutants_come_from_both_halves_of_the_core_and_most_are_caught() {
    let folder = tempfile::tempdir().unwrap();
    let (status, report) = picmode(folder.path(), "mutate --mutants 8 --programs 2 --jobs 1 --json score.json");
    assert_eq!(status, 0, "{report}");
    let score = json(&folder.path().join("score.json"));
    let mutants = score["mutants"].as_array().unwrap();
    let caught = mutants.iter().filter(|mutant| mutant["check"].is_string()).count();
    assert_eq!(mutants.iter().filter(|mutant| mutant["in_pic_logic"] == true).count(), 4);
    assert!(caught >= 4 && score["caught"] == caught && report.matches("survivor").count() == 8 - caught, "{report}");
}
