//! `compare`, and the measuring of programs that are not of a suite.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_in_order, compile, folder_with, project, run};

fn json(folder: &TempDir, name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(folder.path().join(name)).unwrap()).unwrap()
}

/// Two arrays that share the sets of a direct-mapped cache of 16 KiB, and one that does not.
const CONFLICT: &str = "#define APART __attribute__((aligned(16384)))
volatile int left[64] APART, right[64] APART;
volatile int *const other = (int *)0x80010400;
__attribute__((noinline)) void clash(void) { for (int i = 0; i < 64; i++) left[i] += right[i]; }
__attribute__((noinline)) void calm(void) { for (int i = 0; i < 64; i++) other[i] += i; }
int main(void) { for (int turn = 0; turn < 50; turn++) clash(), calm(); }";

#[test]
fn compare_finds_the_cache_the_function_and_the_arrays_and_its_parts_add_up() {
    let folder = folder_with(&[("main.c", CONFLICT)]);
    compile(&folder, "-O2");
    let table = run(&folder, "picmode compare --variant default --variant small --out out main.elf", "").ends(0, &[]);
    assert_in_order(
        &table,
        &["by cause", "data cache", "by method or function", "clash (mostly ", "On default:", "dcache  left", "right"],
    );
    let comparison = &json(&folder, "out/compare.json")["comparison"];
    for (side, config) in [("first", "default"), ("second", "small")] {
        run(&folder, &format!("picmode run --engine rtl --config {config} --stats stats.json main.elf"), "")
            .ends(0, &[]);
        let cycles = json(&folder, "stats.json")["cycles"].as_i64();
        for parts in ["causes", "methods"].map(|key| comparison[key].as_array().unwrap()) {
            assert_eq!(parts.iter().map(|part| part[side].as_i64()).sum::<Option<i64>>(), cycles);
            assert!(parts.iter().find(|part| part["name"] == "(halting)").unwrap()[side].as_i64() < Some(20));
        }
    }
    // Each element costs a miss in both arrays, but for the first use of each line.
    let worst = &comparison["conflicts"][0][0];
    assert!(
        worst["names"] == serde_json::json!(["left", "right"])
            && (6000..=6400).contains(&worst["misses"].as_i64().unwrap()),
        "{worst}"
    );
    assert_in_order(&fs::read_to_string(folder.path().join("out/compare.svg")).unwrap(), &["data cache", "clash"]);
    assert_in_order(
        &fs::read_to_string(folder.path().join("out/first/stacks.folded")).unwrap(),
        &["_start;main;clash "],
    );
}

const COUNT: &str = "Count = ( run: words = ( | sum | sum := 0.
    1 to: (words at: 2) asInteger do: [ :i | sum := sum + (self twice: i) ]. sum < 0 ifTrue: [ system exit: 1 ] )
    twice: n = ( ^ n < 3000 ifTrue: [ n + n ] ifFalse: [ -1000000 ] ) )";

#[test]
fn compare_takes_a_plain_class_with_arguments_and_refuses_what_it_cannot_add_up() {
    let folder = folder_with(&[("Count.som", COUNT)]);
    let compare = |rest: &str| run(&folder, &format!("picmode compare --variant default,jit=off {rest}"), "");
    let table = compare("--variant default,jit=eager Count.som 1000").ends(0, &["build/compare/compare.svg"]);
    assert!(
        table.contains("Count>>run: (mostly") && !table.split("conflict").next().unwrap().contains("optimised"),
        "{table}"
    );
    compare("--variant small Count.som 5000").ends(1, &["it ended with status 1"]);
    compare("Count.som 1").ends(2, &["--variant twice"]);
    compare("--variant small").ends(2, &["one program"]);
    compare("--variant small --placements 2 Count.som 1").ends(2, &["no --window or --placements"]);
}

#[test]
fn bench_takes_a_class_a_lone_benchmark_statements_an_executable_and_an_expression() {
    let mine = "Mine = Benchmark ( innerBenchmarkLoop: size = ( ^ true ) )";
    let folder =
        folder_with(&[("Count.som", COUNT), ("Mine.som", mine), ("three.s", "nop; nop; sw zero, -2044(zero)")]);
    let instructions = |words: &str| {
        run(&folder, &format!("picmode bench --engine model --variant default,jit=off --json out.json {words}"), "")
            .ends(0, &[]);
        json(&folder, "out.json")["measurements"][0]["phases"]["steady"][0]["instructions"].as_i64().unwrap()
    };
    run(&folder, "picmode run --engine model --jit off --stats stats.json Count.som 1000", "").ends(0, &[]);
    assert_eq!(json(&folder, "stats.json")["instructions"], instructions("Count.som 1000"));
    let [short, long] = [1000, 2000].map(|size| instructions(&format!("--warm-up 1 --iterations 1 Count.som {size}")));
    assert!(long - short > 5000 && short < instructions("Count.som 1000"));
    assert_eq!(instructions("Mine.som"), instructions("."));
    assert!(instructions("--eval '1 to: 9000 do: [ :i | i ]'") > instructions("--eval 1") + 9000);
    assert_eq!(instructions("three.s"), 3);
    let image = project().join(".tools/scratch/usr/share/scratch/Scratch.image");
    let expression = "| sum | sum := 'it''s' size. 1 to: 20000 do: [:i | sum := sum + 1]. ^ sum";
    let words = shlex::try_join(["--warm-up", "1", "--iterations", "1", "--eval", expression, image.to_str().unwrap()])
        .unwrap();
    assert!((40_000..400_000).contains(&instructions(&words)));
    run(&folder, "picmode bench three.s 1", "").ends(2, &["takes no arguments"]);
    run(&folder, "picmode bench Mine.som 1", "").ends(2, &["--only NAME:SIZE"]);
}

#[test]
fn a_sweep_over_two_keys_draws_a_curve_for_each_value_of_the_second_and_knows_its_arguments() {
    let folder = folder_with(&[("Count.som", COUNT)]);
    let sweep = |size| {
        let line = format!(
            "picmode sweep --engine model --vary jit=off,eager --vary dispatch=pic,software --out out Count.som {size}"
        );
        run(&folder, &line, "").ends(0, &["[4/4]"])
    };
    assert_ne!(sweep(10), sweep(2000));
    let plot = fs::read_to_string(folder.path().join("out/jit-by-dispatch.svg")).unwrap();
    assert_in_order(&plot, &["eager", "dispatch = pic", "dispatch = software"]);
    // Each curve has two points, and one in the legend.
    assert_eq!(plot.matches("<circle").count(), 6);
}
