//! The files of `cases/`. Each expression is followed by `=>` and the answer of `squeak-vm`; an indented line goes on with
//! the one before. The expressions of a file build on each other.

use std::fs;
use std::path::Path;

use crate::Folder;

const RUN: &str = "Compiler evaluate: (FileStream readOnlyFileNamed: 'driver.st') contentsOfEntireFile";

fn check(run: impl FnOnce(&Folder)) {
    let mut files = Vec::from_iter(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/images/cases")
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().path()),
    );
    files.sort();
    let text = String::from_iter(files.iter().map(|path| fs::read_to_string(path).unwrap())).replace("\n    ", " ");
    let lines = Vec::from_iter(text.lines());
    let cases = Vec::from_iter(lines.chunks(2).map(|pair| (pair[0], pair[1].strip_prefix("=> ").unwrap())));
    assert!(cases.len() >= 300);
    let folder = Folder::new();
    folder.write("driver.st", include_str!("driver.st"));
    folder.write("cases.txt", Vec::from_iter(cases.iter().map(|case| case.0)).join("\n"));
    run(&folder);
    let answers = folder.read("answers.txt");
    let wrong = Vec::from_iter(cases.iter().zip(answers.lines()).filter(|((_, expected), answer)| expected != answer));
    assert!(wrong.is_empty() && answers.lines().count() == cases.len(), "{wrong:#?}");
}

fn check_with(options: &str) {
    // The eager optimiser compiles a method at its second call.
    let turns = if options.contains("eager") { 2 } else { 1 };
    check(|folder| folder.eval(options, &format!("Smalltalk at: #Turns put: {turns}. {RUN}. 0")).answers("0"));
}

#[test]
fn squeak_vm_gives_these_answers_in_a_snapshot_that_picmode_has_saved() {
    check(|folder| folder.eval_in_reference(RUN));
}

#[test]
fn the_copier_gives_them_with_software_dispatch() {
    check_with("--jit off --config no-pic");
}

#[test]
fn the_adaptive_optimiser_gives_them() {
    check_with("");
}

#[test]
#[ignore = "takes minutes; `make images` runs it"]
fn the_eager_optimiser_gives_them() {
    check_with("--jit eager");
}

#[test]
#[ignore = "takes minutes; `make images` runs it"]
fn every_other_way_to_run_gives_them() {
    #[rustfmt::skip]
    let ways = [
        "--jit off", "--dispatch software", "--dispatch software --jit eager", "--jit eager --level 1", "--replace at-call",
        "--layout block", "--layout merge", "--layout profile", "--activation eager", "--activation cloned", "--heap 24M",
    ];
    ways.into_iter().for_each(check_with);
}
