//! Eager, lazy and cloned activation, and the counts of frames.

use picmode_runtime::Framing;

use crate::layout::profiled;
use crate::manager::cramped;
use crate::{Mode, PIC, SOFTWARE, Setup, each};

fn framed(mode: Mode, activation: Framing) -> Setup {
    Setup::new(mode).with(|setup| setup.options.activation = activation)
}

fn fibonacci(n: u32) -> String {
    format!(
        "Test = ( fib: n = ( n < 2 ifTrue: [ ^ n ]. ^ (self fib: n - 1) + (self fib: n - 2) ) run = ( self fib: {n} ) )"
    )
}

/// `fib: 10` has 89 leaves and 88 other activations; `fib: 2` has 2 and 1.
#[test]
fn only_lazy_activation_leaves_without_a_frame_and_the_profile_counts_each_time() {
    for mode in [PIC, SOFTWARE] {
        for (activation, expected) in
            [(Framing::Lazy, (87, 87)), (Framing::Eager, (174, 0)), (Framing::Cloned, (174, 0))]
        {
            let [(_, few), (run, many)] = [2, 10].map(|n| profiled(framed(mode, activation), &fibonacci(n)));
            let (few, many) = (few.activations, many.activations);
            assert_eq!((many.framed - few.framed, many.frameless - few.frameless), expected, "{activation:?}");
            assert_eq!(many.frames_built - few.frames_built, expected.0);
            let unprofiled = framed(mode, activation).run(&[fibonacci(10)]);
            assert_eq!(run.counters.instructions, unprofiled.counters.instructions);
        }
    }
}

#[test]
fn an_activation_that_calls_only_from_stubs_counts_once_however_many_frames_it_builds() {
    let class = |calls| {
        format!(
            "Test = ( + n = ( n > 0 ifTrue: [ ^ self ]. ^ nil ) add = ( ^ self + 1 + 2 )
                run = ( {calls} timesRepeat: [ self perform: #add ] ) )"
        )
    };
    let [few, many] = [1, 11].map(|calls| profiled(Setup::new(PIC), &class(calls)).1.activations);
    let more = (many.framed - few.framed, many.frames_built - few.frames_built, many.frameless - few.frameless);
    assert_eq!(more, (10, 20, 20));
}

#[test]
fn methods_are_counted_by_whether_none_some_or_all_of_their_paths_build_a_frame() {
    let class = |calls: &str| {
        format!(
            "Test = ( never: n = ( n > 0 ifTrue: [ ^ 1 ]. ^ 2 ) some: n = ( n > 0 ifTrue: [ ^ 1 ]. ^ self never: n )
                always: n = ( ^ (self never: n) + 1 ) run = ( {calls} ) )"
        )
    };
    let counts = |activation, calls| {
        let host = framed(PIC, activation).run(&[class(calls)]).outcome.statistics;
        let counts = [host.methods_never_framed, host.methods_sometimes_framed, host.methods_always_framed];
        assert_eq!(counts.iter().sum::<u64>(), host.methods_compiled);
        counts
    };
    let [never, some, always] = counts(Framing::Lazy, "self never: 1");
    assert_eq!(counts(Framing::Lazy, "self never: 1. self some: 1"), [never, some + 1, always]);
    assert_eq!(counts(Framing::Lazy, "self always: 1"), [never, some, always + 1]);
    assert_eq!(counts(Framing::Eager, "self never: 1"), [0, 0, never + some + always]);
}

/// Constants that come from the template meet a join and a collection, so they are read from the frame.
const LOCALS: &str = "locals: n = ( | a b c | a := 'first'. a := 'a'. b := 100000.
    1 to: n do: [ :i | self garbage: i ]. n > 1 ifTrue: [ c := 3 ]. a println. b println. c println )
    garbage: n = ( n > 0 ifTrue: [ Array new: n ] )";

#[test]
fn a_template_is_made_at_the_second_call_and_gives_what_the_first_stored() {
    for mode in [PIC, SOFTWARE] {
        let bytes = [1, 2, 3].map(|calls| {
            let class = format!("Test = ( {LOCALS} run = ( {} ) )", "self locals: 1. ".repeat(calls));
            let run = framed(mode, Framing::Cloned).with(|setup| setup.options.collect_always = true).run(&[class]);
            assert_eq!(run.words(), ["a", "100000", "nil"].repeat(calls));
            run.outcome.statistics.template_bytes
        });
        // The three variables, and the loop's counter, limit and parameter.
        assert_eq!(bytes.map(|total| total - bytes[0]), [0, 24, 24]);
    }
    let eager =
        framed(PIC, Framing::Eager).run(&[format!("Test = ( {LOCALS} run = ( self locals: 2. self locals: 2 ) )")]);
    assert_eq!(eager.outcome.statistics.template_bytes, 0);
}

#[test]
fn a_frame_beyond_the_reach_of_an_offset_is_cloned_or_with_no_room_for_a_template_stored() {
    let (names, values) = (each(700, |n| format!("v{n} ")), each(700, |n| format!("v{n} := {n}. ")));
    let wide =
        |name| format!("{name} = ( | {names} | {values} 2 timesRepeat: [ self call: 1 ]. (v0 + v350 + v699) println )");
    let class = format!(
        "Test = ( {} {} call: n = ( n > 0 ifTrue: [ ^ 1 ] ) run = ( 3 timesRepeat: [ self one. self two ] ) )",
        wide("one"),
        wide("two")
    );
    let [roomy, full] = [framed(PIC, Framing::Cloned), framed(PIC, Framing::Cloned).with(cramped)].map(|setup| {
        let run = setup.run(&[&class]);
        assert_eq!(run.words(), ["1049"; 6]);
        run.outcome.statistics.template_bytes
    });
    assert!(roomy >= 2 * 2800 && full < 2 * 2800, "{roomy} {full}");
}
