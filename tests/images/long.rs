//! What takes minutes. `make images` runs it.

use std::path::Path;

use crate::sessions::whole_session;
use crate::{Folder, IMAGE, Ran, scratch};

fn projects(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { projects(&path) } else { vec![path.display().to_string()] })
        .filter(|it| it.ends_with(".sb"))
        .collect()
}

/// What `script.st` writes into `answers.txt` in picmode, and in `squeak-vm`.
fn on_both(files: &[(&str, &str)]) -> (String, String) {
    const RUN: &str = "Compiler evaluate: (FileStream readOnlyFileNamed: 'script.st') contentsOfEntireFile";
    let [ours, theirs] = [Folder::new(), Folder::new()];
    for folder in [&ours, &theirs] {
        files.iter().for_each(|(name, text)| folder.write(name, text));
    }
    std::thread::scope(|threads| {
        threads.spawn(|| theirs.eval_in_reference(RUN));
        ours.eval("", &format!("{RUN}. 0")).answers("0");
    });
    (ours.read("answers.txt"), theirs.read("answers.txt"))
}

#[test]
#[ignore = "takes minutes"]
fn every_project_runs_with_no_error_that_squeak_vm_does_not_have() {
    let names = projects(&scratch().join("Projects"));
    let (ours, theirs) = on_both(&[("script.st", include_str!("projects.st")), ("projects.txt", &names.join("\n"))]);
    assert_eq!([names.len(), ours.lines().count(), theirs.lines().count()], [79; 3]);
    for (name, (own, other)) in names.iter().zip(ours.lines().zip(theirs.lines())) {
        assert!(own.split('\t').all(|part| other.split('\t').any(|it| it == part)), "{name}: {own}, but {other}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_image_recompiles_all_its_methods_and_goes_on() {
    let (ours, theirs) = on_both(&[("script.st", include_str!("recompile.st"))]);
    assert!(ours == theirs && ours.split(' ').next().unwrap().parse::<u32>().unwrap() > 16_000, "{ours}, {theirs}");
}

#[test]
#[ignore = "takes minutes"]
fn a_session_repeats_exactly_on_the_verilog_and_agrees_with_the_model_at_every_step() {
    let folder = Folder::new();
    folder.write("session.jsonl", whole_session());
    let cycles = ["lockstep", "rtl"].map(|engine| {
        let options = format!("--engine {engine} --replay session.jsonl --stats stats.json");
        folder.eval(&options, "ScratchFrameMorph someInstance workPane sprites first xpos").answers("10.0");
        // The image lists its folder, which must look the same to both runs.
        std::fs::remove_dir_all(folder.at("Scratch Projects")).unwrap();
        let stats: serde_json::Value = serde_json::from_str(&folder.read("stats.json")).unwrap();
        std::fs::remove_file(folder.at("stats.json")).unwrap();
        stats["cycles"].as_u64().unwrap()
    });
    assert_eq!(cycles[0], cycles[1]);
}

#[test]
#[ignore = "takes minutes"]
fn the_halves_of_tiny_benchmarks_take_at_most_2_cycles_a_bytecode_and_25_a_send() {
    let folder = Folder::new();
    folder.picmode("bench Scratch.image --variant default --only Bytecodes,Sends --iterations 1 --json out.json");
    let results: serde_json::Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    let cycles = |row: usize| results["measurements"][row]["phases"]["steady"][0]["cycles"].as_u64().unwrap();
    assert!(cycles(0) <= 2 * 500_000 && cycles(1) <= 25 * 150_049, "{} and {}", cycles(0), cycles(1));
}

#[test]
#[ignore = "takes minutes"]
fn every_workload_is_right_from_another_folder() {
    let mut command = Folder::new().command("bench --engine model --variant default --warm-up 1 --iterations 1");
    let elsewhere = tempfile::tempdir().unwrap();
    let ran = Ran::of(command.arg(scratch().join(IMAGE)).current_dir(&elsewhere));
    assert!(ran.status == Some(0) && ran.output.contains("Project"), "{ran:?}");
}
