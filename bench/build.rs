//! Tells the crate which commit and compiler it is built from, so that results can record them.

use std::path::Path;
use std::process::Command;

fn output(program: &str, arguments: &str) -> Option<String> {
    let ran = Command::new(program).args(arguments.split(' ')).output().ok().filter(|ran| ran.status.success())?;
    Some(String::from_utf8_lossy(&ran.stdout).trim().to_owned())
}

/// A packaged crate has no repository, but Cargo leaves the commit in a file.
fn packaged_commit() -> Option<String> {
    let text = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    let commit = text.split('"').skip_while(|word| *word != "sha1").nth(2)?;
    Some(format!("{commit:.12}{}", if text.contains("\"dirty\": true") { "-dirty" } else { "" }))
}

fn checked_out_commit() -> Option<String> {
    // A copy of the sources may lie in some other project's repository.
    output("git", "rev-parse --show-prefix").filter(|prefix| prefix == "bench/")?;
    let history = output("git", "rev-parse --git-path logs/HEAD")?;
    for path in [&history, "../hdl/src", "../isa/src", "../runtime/src", "../sim/src", "../som/lib", "../som/src"] {
        // Cargo takes a missing file to have changed.
        if Path::new(path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    output("git", "describe --always --dirty --abbrev=12 --exclude=*")
}

fn main() {
    for path in ["src", "drivers", "suite", "sends", "twins"] {
        println!("cargo::rerun-if-changed={path}");
    }
    if let Some(commit) = packaged_commit().or_else(checked_out_commit) {
        println!("cargo::rustc-env=PICMODE_COMMIT={commit}");
    }
    if let Some(version) = std::env::var("RUSTC").ok().and_then(|rustc| output(&rustc, "--version")) {
        println!("cargo::rustc-env=PICMODE_RUSTC={version}");
    }
}
