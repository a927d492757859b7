//! A double is the same object wherever optimised code carries it, in halves or whole.

use crate::Program;

/// Runs `body` as a method 40 times. The last 10 have `late` set, which leaves the optimised code where it is first read.
#[track_caller]
fn answers(body: &str, expected: &str) {
    let program = Program::of(&format!(
        "| kept |
        try: n late: late = ( | a b set count | set := Set new. count := 0. {body} )
        run = ( 1 to: 40 do: [ :n | (self perform: #try:late: withArguments: (Array with: n with: n > 30)) println ] )"
    ));
    for run in program.eagerly() {
        assert_eq!(run.seen(), (&*format!("{expected}\n").repeat(40), Ok(0)));
        assert!(run.log.contains("Test>>try:late:: installed level 2"), "{}", run.log);
    }
}

#[test]
fn one_that_stays_unchanged_through_the_turns_of_a_loop() {
    answers("a := 0.5 * n. 1 to: 9 do: [ :i | i = 5 ifTrue: [ a := a + 1.0 ]. set add: a ]. ^ set size", "2");
    answers(
        "a := 0.5 * n. set := Hashtable new. set at: a put: 1.
        1 to: 9 do: [ :i | count := count + (set get: a). i = 5 ifTrue: [ a := a + 1.0. set at: a put: 10 ] ]. ^ count",
        "45",
    );
}

#[test]
fn one_that_was_there_before_a_loop_that_may_not_turn() {
    answers(
        "a := kept := 2.5. 1 to: n % 2 do: [ :i | a := a + 1.0 ]. set add: a. set add: kept. ^ set size - (n % 2)",
        "1",
    );
}

#[test]
fn one_that_has_two_names_after_a_join() {
    answers(
        "b := 0.5 * n. a := n % 2 = 0 ifTrue: [ b ] ifFalse: [ b + 1.0 ]. set add: a. set add: b. ^ set size - (n % 2)",
        "1",
    );
}

#[test]
fn one_that_the_copiers_code_gets_back() {
    answers(
        "a := kept := 2.5. 1 to: n % 2 do: [ :i | a := a + 1.0 ].
        late ifTrue: [ ^ (a == kept) == (n % 2 = 0) ]. ^ 0.0 < a",
        "true",
    );
    answers(
        "a := 0.5 * n. n % 2 = 1 ifTrue: [ kept := a ].
        late ifTrue: [ ^ (a == kept) == (n % 2 = 1) ]. ^ 0.0 < a",
        "true",
    );
}

#[test]
fn one_that_is_first_seen_in_a_later_loop() {
    answers(
        "[ a := 0.5 * count. count := count + 1. count < 9 ] whileTrue: [ ].
        1 to: 6 do: [ :i | i % 2 = 0 ifTrue: [ set add: a ] ]. ^ set size",
        "1",
    );
}
