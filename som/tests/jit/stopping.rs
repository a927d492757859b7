//! A run that is stopped from outside says where it was, whatever the core was doing.

use std::sync::Arc;

use picmode_runtime::{Dispatch, Error, Interruption, Jit};
use picmode_sim::Engine;

use crate::{Program, free_compiles};

/// Each never ends, and spends its time in another way.
const ENDLESS: [&str; 6] = [
    "[ true ] whileTrue: [ ]",
    "| n | n := 0. [ n := (n + 1) & 255. true ] whileTrue: [ ]",
    "[ true ] whileTrue: [ self fib: 30 ]",
    "| kept | kept := Array new: 500. [ true ] whileTrue: [ kept doIndexes: [ :i | kept at: i put: i // 3 ] ]",
    "| test | test := [ (2 raisedTo: 70) > 1.5 sin ]. test whileTrue: [ self perform: #fib: withArguments: #(3) ]",
    "[ true ] whileTrue: [ #(1 2) do: [ :each | self find: each ] ]",
];

fn endless(body: &str) -> Program {
    Program::of(&format!(
        "run = ( self outer. 0 println ) outer = ( self inner. 0 println ) inner = ( {body} )
         fib: n = ( n < 2 ifTrue: [ ^ n ]. ^ (self fib: n - 1) + (self fib: n - 2) )
         find: n = ( #(1 2) do: [ :each | each = n ifTrue: [ ^ each ] ] )"
    ))
}

#[track_caller]
fn assert_whole(backtrace: &str) {
    let lines: Vec<&str> = backtrace.lines().rev().filter(|line| line.starts_with("  at Test>>")).take(3).collect();
    let methods: Vec<&str> = lines.iter().filter_map(|line| line.split_whitespace().nth(1)).collect();
    assert_eq!(methods, ["Test>>run", "Test>>outer", "Test>>inner"], "{backtrace}");
}

#[test]
fn the_limit_finds_the_whole_stack_at_any_cycle_and_in_any_mode() {
    let mut random = fastrand::Rng::with_seed(1);
    for program in ENDLESS.map(endless) {
        for turn in 0..18 {
            let limit = random.u64(80_000..200_000);
            let run = program.run_on(if turn < 3 { Engine::Lockstep } else { Engine::Model }, |options| {
                options.jit = [Jit::Off, Jit::Eager, Jit::Adaptive][turn % 3];
                options.dispatch = Some([Dispatch::Pic, Dispatch::Software][turn % 2]);
                (options.max_cycles, options.heap_bytes, options.dna) = (Some(limit), Some(64 << 10), free_compiles());
            });
            let Err(Error::Limit(message)) = &run.outcome.result else { panic!("{:?}", run.outcome.result) };
            assert_whole(message);
            assert!(run.counters.core_time() < limit + 100_000, "{limit}: {:?}", run.counters);
        }
    }
}

#[test]
fn looking_for_an_interruption_changes_no_cycle_and_finding_one_ends_the_run() {
    let program = Program::of("run = ( (1 to: 300) do: [ :each | each // 3 ] )");
    let watched = |set: bool| {
        let interruption = Interruption { flag: Arc::new(set.into()), period: 7.try_into().unwrap() };
        program.run_on(Engine::Rtl, |options| options.interruption = Some(interruption))
    };
    assert_eq!(watched(false).counters, program.run_on(Engine::Rtl, |_| ()).counters);
    assert!(matches!(watched(true).outcome.result, Err(Error::Interrupted(_))));
}
