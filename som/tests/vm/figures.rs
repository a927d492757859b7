//! What the host's work is charged, and what a program learns of its own costs.

use picmode_runtime::{Dispatch, HostLink, Jit};
use picmode_sim::Config;

use crate::{Run, run_classes};

fn run_over(link: HostLink, jit: Jit, members: &str) -> Run {
    run_classes(&Config::default(), &[&format!("Test = ( {members} )")], |options| {
        (options.dna.link, options.jit, options.dispatch) = (link, jit, Some(Dispatch::Pic));
        options.heap_bytes = Some(256 << 10);
    })
}

fn numbers(run: &Run) -> Vec<u64> {
    run.printed().lines().map(|line| line.parse().unwrap()).collect()
}

const FREE: HostLink = HostLink { round_trip_microseconds: 0.0, bytes_per_second: 1e12 };

#[test]
fn every_host_call_is_charged_a_round_trip_and_its_bytes_apart_from_the_core() {
    let run = |link| run_over(link, Jit::Off, "run = ( 1 println )");
    let microsecond = u64::from(Config::default().clock_mhz);
    let (trips, bytes) =
        (run(HostLink { round_trip_microseconds: 10.0, ..FREE }), run(HostLink { bytes_per_second: 1e6, ..FREE }));
    assert!(trips.statistics.pic_misses > 0);
    assert_eq!(trips.statistics.host_delay_cycles, trips.statistics.host_calls * 10 * microsecond);
    assert_eq!(trips.counters.waited, trips.statistics.host_delay_cycles);
    assert_eq!(trips.counters.instructions, bytes.counters.instructions);

    let sum = format!("run = ( | n | n := 1. {} 1 println )", "n := n + 1. ".repeat(100));
    let longer = run_over(HostLink { bytes_per_second: 1e6, ..FREE }, Jit::Off, &sum).statistics;
    let more_code = longer.code_bytes - bytes.statistics.code_bytes;
    assert!(
        more_code >= 400 && longer.host_delay_cycles >= bytes.statistics.host_delay_cycles + more_code * microsecond
    );
}

#[test]
fn gc_stats_count_collections_their_time_and_the_bytes_allocated() {
    let members = "run = ( | kept before after |
        kept := Array new: 40000. before := system gcStats.
        1 to: 2000 do: [ :i | Array new: 247. i % 50 = 0 ifTrue: [ system fullGC ] ].
        after := system gcStats. after doIndexes: [ :i | ((after at: i) - (before at: i)) println ]. kept at: 1 )";
    let run = run_over(FREE, Jit::Off, members);
    let [collections, milliseconds, bytes] = numbers(&run)[..] else { panic!("{}", run.output) };
    assert!(collections > 30 && run.statistics.collections - collections <= 1, "{collections}");
    let whole = run.counters.core_time() / (1000 * u64::from(Config::default().clock_mhz));
    assert!((whole / 2..=whole).contains(&milliseconds), "{milliseconds} of {whole}");
    assert!((2_000_000..2_000_100).contains(&bytes), "{bytes}");
}

#[test]
fn compilation_time_is_what_copying_and_optimising_were_charged() {
    let members = "one = ( ^ #(1 2) inject: 0 into: [ :a :b | a + b ] )
        run = ( system totalCompilationTime println. 3 timesRepeat: [ self one ]. system totalCompilationTime println )";
    let slow = HostLink { round_trip_microseconds: 1000.0, ..FREE };
    let [copied, optimised] = [Jit::Off, Jit::Eager].map(|jit| run_over(slow, jit, members));
    let [before, after] = numbers(&copied)[..] else { panic!("{}", copied.output) };
    assert!(0 < before && before < after && after <= copied.statistics.methods_compiled, "{}", copied.output);
    assert!(numbers(&optimised)[1] > after, "{}", optimised.output);
    assert_eq!(numbers(&run_over(FREE, Jit::Off, members)), [0, 0]);
}
