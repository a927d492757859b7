//! `picmode sweep` and `picmode study`, on cores that other tests have built already.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The status, and both streams.
fn picmode(folder: &Path, words: &str) -> (i32, String) {
    let ran = Command::new(env!("CARGO_BIN_EXE_picmode")).args(words.split(' ')).current_dir(folder).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

fn succeed(folder: &Path, words: &str) -> String {
    let (status, text) = picmode(folder, words);
    assert_eq!(status, 0, "{text}");
    text
}

fn json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn write_benchmark(folder: &Path, body: &str) {
    let source = format!("Fill = Benchmark ( innerBenchmarkLoop: size = ( {body} ) )");
    fs::write(folder.join("suite/Fill.som"), source).unwrap();
}

/// With a benchmark that misses the data cache.
fn suite() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("suite")).unwrap();
    fs::write(folder.path().join("suite/Benchmark.som"), "Benchmark = ( )").unwrap();
    write_benchmark(folder.path(), "^ (Array new: 5000) length = 5000");
    folder
}

const SWEEP: &str = "sweep suite --warm-up 2 --iterations 1 --vary memory_latency=5,10,40 --vary arith=tagged,software";

#[test]
fn shards_add_up_to_the_sweep_and_only_what_has_changed_is_run_again() {
    let suite = suite();
    let folder = suite.path();
    let sweep = |more: &str| succeed(folder, &format!("{SWEEP} {more}"));
    let runs = |text: String| text.matches("] Fill on ").count();
    assert_eq!(runs(sweep("--one-at-a-time --out whole")), 4);
    assert!(sweep("--one-at-a-time --shard 1/2 --out a").contains("with 2 of 4 runs"));
    assert_eq!(runs(sweep("--one-at-a-time --shard 2/2 --out b")), 2);
    for file in fs::read_dir(folder.join("b/saved")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join("a/saved").join(file.file_name())).unwrap();
    }
    assert_eq!(runs(sweep("--one-at-a-time --out a")), 0);
    let results = json(folder.join("a/results.json"));
    assert_eq!(results, json(folder.join("whole/results.json")));
    let speed_up = |point: usize| results["summaries"][point]["geometric_mean"].as_f64().unwrap();
    assert!(speed_up(2) < speed_up(1) && speed_up(1) < 0.95, "{results}");

    fs::write(fs::read_dir(folder.join("a/saved")).unwrap().next().unwrap().unwrap().path(), "{\"cut").unwrap();
    assert_eq!(runs(sweep("--out a")), 1 + 2);
    write_benchmark(folder, "^ true");
    assert_eq!(runs(sweep("--one-at-a-time --out a")), 4);
}

#[test]
fn the_report_needs_no_other_file_and_keeps_a_programs_words_as_text() {
    let suite = suite();
    let folder = suite.path();
    fs::write(folder.join("<i>.toml"), "").unwrap();
    let wrong = "Wrong = Benchmark ( innerBenchmarkLoop: size = ( '<script>' println. ^ false ) )";
    fs::write(folder.join("suite/Wrong.som"), wrong).unwrap();
    let (status, text) = picmode(folder, &format!("{SWEEP} --engine model --base <i>.toml --out out"));
    assert!(status == 1 && text.contains("6 of 12 runs failed"), "{text}");
    let page = fs::read_to_string(folder.join("out/report.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;i&gt;.toml,memory_latency=40"));
    assert!(["<script", "<i>", "src=", "href="].iter().all(|outside| !page.contains(outside)));
    for key in ["memory_latency", "arith"] {
        let plot = fs::read_to_string(folder.join("out").join(key).with_extension("svg")).unwrap();
        assert!(plot.contains("<polyline") && plot.contains("geometric mean") && page.contains(&plot));
    }
}

#[test]
fn a_wrong_sweep_is_refused_before_any_run() {
    let folder = tempfile::tempdir().unwrap();
    for (words, reason) in [
        ("--vary pic_entries", "KEY=VALUE"),
        ("--vary pic_entries=", "a whole number"),
        ("--vary pic_entries=64,100", "a power of two"),
        ("--vary ../x=1,2", "key of a configuration"),
        ("--vary pic_ways=1 --vary pic_ways=2", "varied twice"),
        ("--base no-pic --vary dispatch=pic,software", "no Xpic"),
        ("--vary pic_ways=1,2 --shard 3/2", "I at most N"),
    ] {
        let (status, text) = picmode(folder.path(), &format!("sweep {words}"));
        assert!(status == 2 && text.contains(reason), "{words}: {text}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_send_costs_what_the_cores_manual_says_and_software_more_with_more_classes() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "study sends --types 1,8 --out .");
    let costs = &json(folder.path().join("sends.json"))["sends"]["costs"];
    let cycles = |row: usize| [0, 1].map(|column| costs[row]["cycles"][column].as_f64().unwrap());
    let (software, pic) = (cycles(0), cycles(1));
    // 2 cycles if predicted and 7 if not, and one to wait for the receiver.
    assert!((1.9..3.2).contains(&pic[0]) && (4.5..8.2).contains(&pic[1]), "{pic:?}");
    assert!(software[0] > pic[0] && software[1] > pic[1], "{software:?}");
}

#[test]
fn the_study_of_xpic_gives_a_table_and_a_plot_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().join("mine");
    std::fs::create_dir(&suite).unwrap();
    let sums =
        "Sums = Benchmark ( innerBenchmarkLoop: size = ( | x | x := 0. 1 to: 500 do: [ :i | x := x + i ]. ^ true ) )";
    std::fs::write(suite.join("Sums.som"), sums).unwrap();
    std::fs::write(suite.join("Benchmark.som"), "Benchmark = ( )").unwrap();
    let study = || {
        succeed(folder.path(), "study xpic mine --no-synth --engine model --quiet 100000 --placements 2 --out .");
        std::fs::read_to_string(folder.path().join("xpic.txt")).unwrap()
    };
    let (table, ratios) = (study(), json(folder.path().join("xpic.json"))["ratios"].take());
    let copier = ratios[0]["copier"]["mean"].as_f64().unwrap();
    assert!(ratios[0]["name"] == "Sums" && copier > 1.5 && ratios[0]["copier"]["interval"].is_array(), "{ratios}");
    assert!(table.contains("mine: speed in instructions") && table.contains(&format!("{copier:.2} (")), "{table}");
    assert!(std::fs::read_to_string(folder.path().join("xpic.svg")).unwrap().contains("mine, mean"));
    assert_eq!((study(), folder.path().join("saved").read_dir().unwrap().count()), (table, 4));
}

#[test]
fn each_c_twin_gives_the_result_of_its_som_program() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), "study c --variant default,jit=off --out .");
    let twins = json(folder.path().join("c.json"))["c"]["variants"][0]["twins"].take();
    assert_eq!(twins.as_array().unwrap().len(), 5);
    for twin in twins.as_array().unwrap() {
        // A compiler that had worked the result out would leave next to nothing.
        assert!(twin["c_cycles"].as_u64().unwrap() > 100_000, "{twin}");
    }
}
