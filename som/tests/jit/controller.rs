//! What the controller compiles, and which activations move.

use picmode_runtime::{Dna, Jit, Replace};
use picmode_sim::Config;

use crate::Program;

/// The instructions of an example under each `Replace`, as a share of the copier's.
fn shares(example: &str) -> [f64; 3] {
    let path = format!("{}/../examples/{example}.som", env!("CARGO_MANIFEST_DIR"));
    let program = Program::new(&[&std::fs::read_to_string(path)
        .unwrap()
        .split_once("\"\n")
        .unwrap()
        .1
        .replacen(example, "Test", 1)]);
    let plain = program.run(|_| ());
    [Replace::AtCall, Replace::AtReturn, Replace::Preemptive].map(|replace| {
        let run = program.run(|options| (options.jit, options.replace) = (Jit::Adaptive, replace));
        assert_eq!(run.seen(), plain.seen());
        run.counters.instructions as f64 / plain.counters.instructions as f64
    })
}

#[test]
fn one_long_loop_gains_only_if_it_can_be_preempted() {
    let [at_call, at_return, preemptive] = shares("LongLoop");
    assert!(at_call > 0.99 && at_return > 0.99 && preemptive < 0.7, "{at_call} {at_return} {preemptive}");
}

#[test]
fn one_long_method_that_calls_gains_when_it_is_returned_into() {
    let [at_call, at_return, preemptive] = shares("LongMethod");
    assert!(at_return < 0.7 * at_call && preemptive < 0.7 * at_call, "{at_call} {at_return} {preemptive}");
}

fn fibonacci(n: u32) -> Program {
    Program::of(&format!(
        "fib: n = ( n < 2 ifTrue: [ ^ n ]. ^ (self fib: n - 1) + (self fib: n - 2) ) run = ( self fib: {n} )"
    ))
}

#[test]
fn a_short_run_compiles_nothing_and_a_long_one_says_why_it_does() {
    let [short, long] = [12, 26].map(|n| fibonacci(n).run(|options| options.jit = Jit::Adaptive));
    assert_eq!(short.outcome.statistics.optimized_methods, 0);
    let time = |event| long.log.lines().find(|line| line.contains(event)).unwrap().split_whitespace().next().unwrap();
    let [decided, installed] =
        ["Test>>fib:: compile", "Test>>fib:: installed"].map(|event| time(event).parse::<u64>().unwrap());
    let host = long.outcome.statistics;
    // The core has run on meanwhile, and has stood still only for the link.
    let link = Dna::default().link.round_trip_microseconds as u64 * u64::from(Config::default().clock_mhz);
    assert!(installed > decided + 2 * link, "{}", long.log);
    assert!(host.host_delay_cycles > 0 && host.optimizer_cycles > 0);
}

#[test]
fn a_slow_link_makes_the_same_program_not_worth_compiling() {
    let run = fibonacci(26).run(|options| (options.jit, options.dna.link.bytes_per_second) = (Jit::Adaptive, 1000.0));
    assert_eq!(run.outcome.statistics.optimized_methods, 0);
    assert!(run.log.contains("Test>>fib:: wait"));
}

#[test]
fn adaptive_runs_repeat_exactly_and_call_the_host_ever_more_rarely() {
    let [first, again, longer] = [30, 30, 32].map(|n| fibonacci(n).run(|options| options.jit = Jit::Adaptive));
    assert_eq!((first.counters, &first.log), (again.counters, &again.log));
    let calls = longer.outcome.statistics.host_calls - first.outcome.statistics.host_calls;
    assert!(calls * 1_000_000 <= longer.counters.instructions - first.counters.instructions, "{calls}");
}

#[test]
fn constants_survive_their_file_and_a_bad_one_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let load = |text: String| {
        std::fs::write(&file, text).unwrap();
        Dna::load(file.path()).map_err(|error| error.to_string())
    };
    let (dna, text) = (Dna::default(), Dna::default().to_string());
    assert_eq!(load(format!("\u{feff}{}", text.replace('\n', "\r\n"))), Ok(dna.clone()));
    assert!(load(text.replace("version = 1", "version = 2")).unwrap_err().contains("version is 2"));
    assert!(load(text.replace("speed_up", "speedup")).unwrap_err().contains("speedup"));
    let mut slow = dna;
    slow.link.bytes_per_second = 0.0;
    assert!(load(slow.to_string()).unwrap_err().contains("bytes_per_second is 0"));
}
