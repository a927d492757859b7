//! How much the core and the host do, in instructions and calls.

use picmode_runtime::Dispatch;
use picmode_sim::Config;

use crate::{Run, run_classes};

/// Instructions and host calls for each turn of a warm loop around `body`.
fn each_turn(dispatch: Dispatch, body: &str) -> (u64, u64) {
    let turns = |count: u64| -> Run {
        let members =
            "| field | field = ( ^ field ) field: value = ( field := value ) apply: block = ( ^ block value )";
        let class = format!(
            "Test = ( {members} in: array = ( | x | x := 0. 1 to: {count} do: [ :i | {body} ]. ^ x )
                run = ( self in: (Array new: 1000) ) )"
        );
        let run = run_classes(&Config::default(), &[&class], |options| options.dispatch = Some(dispatch));
        run.printed();
        run
    };
    let (short, long) = (turns(100), turns(200));
    let instructions = long.counters.instructions - short.counters.instructions;
    (instructions / 100, long.statistics.host_calls - short.statistics.host_calls)
}

#[test]
fn common_sends_take_a_few_instructions_and_no_call() {
    let empty = each_turn(Dispatch::Pic, "").0;
    assert_eq!(empty, 2);
    let cases = [
        ("x := x + 1", 1),
        ("x := self field", 2),
        ("self field: i", 2),
        ("x := array at: i", 3),
        ("array at: i put: i", 3),
        ("i < 0 ifTrue: [ x := i ]", 1),
    ];
    for (body, instructions) in cases {
        assert_eq!(each_turn(Dispatch::Pic, body), (empty + instructions, 0), "{body}");
    }
}

#[test]
fn warm_blocks_strings_numbers_and_reflective_sends_stay_on_the_core() {
    let bodies = [
        "self apply: [ x := x + i ]",
        "self perform: #field: withArguments: (Array with: i)",
        "self perform: #hashcode inSuperclass: Object",
        "('ab' + 'cd' substringFrom: 2 to: 3) = 'bc'. 'ab' hashcode",
        "#(1 2) contains: 2",
        "x := i * 3 / 2 % 7 << 3 >>> 1",
        "x := (i * 0.5 + 1 // 3) sqrt round. (i << 40) * 3 % 2147483647 < 5",
        "Test new",
        "self instVarAt: 1 put: (self instVarAt: 1)",
        "#a asString isLetters. 'a' isDigits. 'a' isWhiteSpace",
        "system fullGC",
    ];
    for dispatch in [Dispatch::Pic, Dispatch::Software] {
        bodies.iter().for_each(|body| assert_eq!(each_turn(dispatch, body).1, 0, "{dispatch:?}: {body}"));
    }
}
