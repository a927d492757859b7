//! The files for Konata and for wave viewers, checked against the trace of the same run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::BufReader;

use tempfile::TempDir;
use vcd::Command;

use crate::{folder_with, run};

const LEGS: &str = "Legs = ( run = ( | sum | sum := 0.5.
    3 timesRepeat: [ #(4 'two' #x) do: [ :each | each isNil ifFalse: [ sum := sum + 1.5 ] ] ]. sum println ) )";

/// The folder, and each step of the trace by its cycle.
fn watched(options: &str) -> (TempDir, BTreeMap<u64, String>) {
    let folder = folder_with(&[("Legs.som", LEGS)]);
    assert_eq!(run(&folder, &format!("picmode run --trace trace.txt {options} Legs.som"), "").ends(0, &[]), "14.0\n");
    let trace = fs::read_to_string(folder.path().join("trace.txt")).unwrap();
    let step =
        |line: &str| line.trim_start().split_once("  ").map(|(cycle, step)| (cycle.parse().unwrap(), step.to_owned()));
    (folder, trace.lines().filter_map(step).collect())
}

#[derive(Debug, Default)]
struct Row {
    label: String,
    stages: String,
    /// The cycle after its last, and whether it retired.
    end: Option<(u64, bool)>,
}

#[test]
fn the_pipeline_log_retires_exactly_the_steps_of_the_trace_each_through_all_its_stages() {
    let (folder, trace) = watched("--pipeline log.kanata");
    let (log, mut rows, mut cycle) =
        (fs::read_to_string(folder.path().join("log.kanata")).unwrap(), Vec::<Row>::new(), 0);
    let mut waits = BTreeSet::new();
    for line in log.strip_prefix("Kanata\t0004\n").unwrap().lines() {
        let fields = Vec::from_iter(line.split('\t'));
        let number: usize = fields[1].parse().unwrap();
        assert!(["C=", "C", "I"].contains(&fields[0]) || rows[number].end.is_none(), "{line} is too late");
        match fields[..] {
            ["C=" | "C", _] => cycle += number as u64,
            ["I", ..] => rows.insert(number, Row::default()),
            ["L", _, "0", text] => rows[number].label += text,
            ["L", _, "1", _] => {}
            ["S", _, "0", stage] => rows[number].stages += stage,
            ["S", _, "1", name] => _ = waits.insert(name),
            ["E", _, "1", name] => assert!(waits.contains(name)),
            ["R", _, _, kind] => rows[number].end = Some((cycle, kind == "0")),
            _ => panic!("{line}"),
        }
    }
    let mut retired = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.end.filter(|end| end.1)?.0 - 1))));
    // The first half of `fld` or `fsd` has the later row.
    retired.sort_by_key(|&(_, cycle)| cycle);
    let steps = Vec::from_iter(trace.iter().filter(|(_, step)| !step.contains(", mtval 0x")));
    assert_eq!(retired.len(), steps.len());
    for ((row, cycle), (&expected, step)) in retired.into_iter().zip(steps) {
        assert!(cycle == expected && step[2..10] == row.label[..8], "{row:?} at {cycle}, {step} at {expected}");
        assert!(row.stages == "FDXMC" || row.stages == "XMC" && row.label[9..].starts_with('f'), "{row:?}");
        assert_eq!(row.label.contains("| ") && row.label.contains("[slot "), step.contains("slot "), "{row:?}");
    }
    assert_eq!(waits, ["stall", "wait"].into());
    for mark in [
        "for String]",
        "sent to Symbol]",
        "wrong guess: type",
        "wrong guess: branch",
        "wrong path",
        "dcache miss",
        "trap: PIC miss",
    ] {
        assert!(rows.iter().any(|row| row.label.contains(mark)), "{mark}");
    }
}

/// The number of signals, and every change of the one at `path`.
fn changes(folder: &TempDir, file: &str, path: &[&str]) -> (usize, BTreeMap<u64, String>) {
    let mut parser = vcd::Parser::new(BufReader::new(File::open(folder.path().join(file)).unwrap()));
    let wanted = parser.parse_header().unwrap().find_var(path).unwrap_or_else(|| panic!("{path:?}")).code;
    let (mut time, mut signals, mut changes) = (0, BTreeSet::new(), BTreeMap::new());
    for command in parser {
        let (code, value) = match command.unwrap() {
            Command::Timestamp(now) => {
                time = now;
                continue;
            }
            Command::ChangeScalar(code, bit) => (code, bit.to_string()),
            Command::ChangeVector(code, bits) => (code, bits.to_string()),
            Command::ChangeString(code, text) => (code, text),
            _ => continue,
        };
        signals.insert(code.to_string());
        changes.extend((code == wanted).then_some((time, value)));
    }
    (signals.len(), changes)
}

#[test]
fn the_short_waves_show_each_step_as_text_in_its_cycle_and_its_type_as_a_class() {
    let (folder, trace) = watched("--waves short.vcd");
    let wave = |scope, name| changes(&folder, "short.vcd", &["picmode", scope, name]);
    let ((signals, instructions), (_, classes)) = (wave("commit", "instruction"), wave("retire", "class"));
    assert!(signals < 40, "{signals}");
    for (cycle, step) in trace.iter().filter(|(_, step)| !step.contains(", mtval 0x")) {
        let shown = instructions.range(..=2 * cycle).next_back().unwrap().1;
        assert!(
            step.replace(", ", ",").replace(' ', "_").contains(shown) && shown != "-",
            "{shown} in cycle {cycle}: {step}"
        );
    }
    assert!(["String", "Symbol"].iter().all(|class| classes.values().any(|shown| shown == class)));
}

#[test]
fn the_short_and_the_full_waves_agree_within_one_window() {
    let folder = folder_with(&[("sends.s", include_str!("../../examples/sends.s"))]);
    run(&folder, "picmode run --vcd full.vcd --waves short.vcd --vcd-window 100..300 sends.s", "").ends(0, &[]);
    let rises = |file, path: &[&str]| {
        let changes = changes(&folder, file, path).1.into_iter();
        Vec::from_iter(changes.filter(|(time, level)| level == "1" && (204..596).contains(time)).map(|(time, _)| time))
    };
    let short = rises("short.vcd", &["picmode", "retire", "valid"]);
    assert!(short.len() > 10);
    assert_eq!(short, Vec::from_iter(rises("full.vcd", &["TOP", "rvfi_valid"]).into_iter().map(|time| time + 1)));
    let times = Vec::from_iter(changes(&folder, "short.vcd", &["picmode", "clock"]).1.into_keys());
    assert_eq!(times, Vec::from_iter(200..600));
    run(&folder, "picmode run --engine model --pipeline log sends.s", "").ends(2, &["need --engine lockstep or rtl"]);
}
