//! The manual as a reader uses it: its commands run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::packages::tool;
use crate::{assert_in_order, finish, folder_with, project, run, under_test};

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap_or_else(|error| panic!("{}: {error}", page.display()))
}

fn blocks<'t>(text: &'t str, language: &'t str) -> impl Iterator<Item = &'t str> {
    text.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// Runs each line after a `$` with Bash. Those below it must be printed in turn; `...` stands for any text.
fn follow(page: &str) {
    let (text, folder) = (read(&project().join("docs").join(page)), folder_with(&[]));
    for source in blocks(&text, "smalltalk\n") {
        fs::write(folder.path().join(source.split(' ').next().unwrap()).with_extension("som"), source).unwrap();
    }
    fs::create_dir(folder.path().join("bin")).unwrap();
    std::os::unix::fs::symlink(under_test(), folder.path().join("bin/picmode")).unwrap();
    let sources = ["examples", "verilog-out"].map(|name| project().join(name).display().to_string());
    run(&folder, &format!("cp -R {} .", shlex::try_join(sources.iter().map(String::as_str)).unwrap()), "").ends(0, &[]);

    let steps = Vec::from_iter(blocks(&text, "console").flat_map(|block| block.split("\n$ ").skip(1)));
    assert!(!steps.is_empty(), "{page}");
    for step in steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = finish(tool(&folder, "bash -e -o pipefail -c").arg(line), "");
        let parts = Vec::from_iter(shown.lines().flat_map(|line| line.split("...")).map(str::trim));
        let errors = ran.errors.clone();
        assert_in_order(&(ran.ends(0, &[]) + &errors), &parts);
    }
}

#[test]
fn the_guide_for_vm_builders_and_the_c_example_run_as_written() {
    ["tutorial.md", "programs.md"].into_iter().for_each(follow);
}

#[test]
fn the_guide_for_architects_runs_as_written() {
    follow("architects.md");
}

#[test]
fn the_guide_for_hardware_builders_runs_as_written() {
    follow("hardware.md");
}

fn pages() -> Vec<PathBuf> {
    let docs = project().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([project().join("README.md")]).collect()
}

fn anchor(heading: &str) -> String {
    heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-").replace(['`', '\'', '?', ',', '+'], "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain([project().join("CHANGELOG.md")]) {
        for link in read(&page).split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, name) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == name);
            if !(link.starts_with("https://") || target.exists() && (name.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_manual_stays_under_25000_words() {
    let words: usize = pages().iter().map(|page| read(page).split_whitespace().count()).sum();
    assert!(words < 25_000, "{words}");
}
