//! Optimised code gives up, and the program does not notice.

use picmode_runtime::Jit;

use crate::Program;

#[track_caller]
fn gives_up(program: &Program, expected: &str, events: &[&str]) {
    for run in program.eagerly() {
        assert_eq!(run.seen(), (expected, Ok(0)));
        assert!(events.iter().all(|event| run.log.contains(event)), "{}", run.log);
    }
}

#[test]
fn an_overflow_in_an_inlined_block_rebuilds_its_frames_its_cell_and_its_home() {
    let program = Program::of(
        "sum: array = ( | total | total := 0.
            array do: [ :each | total := total + each. total < 0 ifTrue: [ ^ total ] ]. ^ nil )
         run = ( 1 to: 5 do: [ :i | self sum: #(1 2 -9) ]. (self sum: #(1073741823 5 -2000000000 7)) println )",
    );
    gives_up(&program, "-926258172\n", &["Test>>sum:: deoptimised into 3 frames"]);
}

#[test]
fn a_class_that_is_loaded_during_a_call_invalidates_the_caller() {
    let test = "Test = ( make: name = ( ^ (system resolve: name) new )
        check: name = ( ^ (self perform: #make: withArguments: (Array with: name)) isNil )
        run = ( 1 to: 6 do: [ :i | self check: #Object ]. (self check: #Void) println ) )";
    let program = Program::new(&[test, "Void = ( isNil = ( ^ true ) )"]);
    gives_up(&program, "true\n", &["Test>>check:: its code is invalid, since Void is new", "returns to invalid code"]);
}

#[test]
fn a_new_subclass_invalidates_the_sends_to_self() {
    let test = "Test = ( size = ( ^ 1 ) twice = ( ^ self size * 2 )
        run = ( 1 to: 6 do: [ :i | self twice ]. Big new twice println ) )";
    gives_up(&Program::new(&[test, "Big = Test ( size = ( ^ 21 ) )"]), "42\n", &["invalid, since Big"]);
}

#[test]
fn a_global_that_is_rebound_under_many_activations_is_seen_by_each() {
    let program = Program::of(
        "down: n to: value = ( n = 0 ifTrue: [ system global: #Unit put: value. ^ 0 ]. ^ (self down: n - 1 to: value) + Unit )
         run = ( 1 to: 6 do: [ :i | self down: 3 to: 1 ]. (self down: 50 to: 2) println )",
    );
    gives_up(&program, "100\n", &["Unit is bound anew"]);
}

#[test]
fn a_method_that_reflection_runs_on_a_stranger_sends_to_that_stranger() {
    let test = "Test = ( name = ( ^ 'test' ) show = ( ^ self name )
        run = ( 1 to: 6 do: [ :i | self show ]. (Other new perform: #show inSuperclass: Test) println ) )";
    gives_up(&Program::new(&[test, "Other = ( name = ( ^ 'other' ) )"]), "other\n", &["on a stranger"]);
}

#[test]
fn an_error_in_inlined_code_has_the_whole_backtrace() {
    let program = Program::of(
        "inner: a = ( a length = 0 ifTrue: [ nil ]. ^ a concatenate: 'x' )
         middle: a = ( ^ 'y' concatenate: (self inner: a) )
         last: b = ( 1 to: 2 do: [ :i | ^ 'z' concatenate: b ] )
         outer: a with: b = ( self middle: a. ^ (self last: b) length )
         run = ( 1 to: 6 do: [ :i | self outer: 'a' with: 'b' ]. self outer: 'a' with: 3 )",
    );
    for run in program.eagerly() {
        let error = run.seen().1.unwrap_err();
        assert!(error.contains("Test>>last:") && error.contains("Test>>outer:with:"), "{error}");
        assert_eq!(run.log.matches("Test>>outer:with:: deoptimised").count(), 0, "{}", run.log);
    }
}

#[test]
fn an_error_in_a_method_that_fits_a_line_has_the_same_backtrace_in_optimised_code() {
    let cases = [
        ("n := a. ^ self via", "1", "nil"),
        ("^ a at: 1", "#(1)", "#()"),
        ("^ a perform: #length", "#(1)", "3"),
        ("^ [ :x | 10 / x ] value: a", "1", "0"),
        ("^ a ifTrue: [ 1 ] ifFalse: [ 1 / 0 ]", "true", "false"),
    ];
    for (body, good, bad) in cases {
        let program = Program::of(&format!(
            "| n | next = ( ^ 1 + n ) via = ( ^ self next ) try: a = ( {body} )
             run = ( 1 to: 9 do: [ :i | self try: (i < 9 ifTrue: [ {good} ] ifFalse: [ {bad} ]) ] )"
        ));
        for run in program.eagerly() {
            let backtrace = run.seen().1.err().unwrap_or(run.errors);
            assert!(backtrace.contains("Test>>try:"), "{body}: {backtrace}");
        }
    }
}

#[test]
fn a_method_whose_guesses_keep_failing_settles_down() {
    let cases: String = (1..=60).map(|case| format!("n = {case} ifTrue: [ ^ self id: {case} ]. ")).collect();
    let program = Program::of(&format!(
        "id: n = ( ^ n ) pick: n = ( {cases} )
         run = ( | sum | sum := 0. 1 to: 60 do: [ :n | 1 to: 5 do: [ :i | sum := sum + (self pick: n) ] ]. sum println )"
    ));
    let run = program.run(|options| (options.jit, options.replace) = (Jit::Eager, picmode_runtime::Replace::AtCall));
    assert_eq!(run.seen(), ("9150\n", Ok(0)));
    assert_eq!(run.log.matches("Test>>pick:: deoptimised").count(), 12);
    assert!(run.log.lines().rfind(|line| line.contains("Test>>pick:")).unwrap().contains("installed"));
}

#[test]
fn a_full_code_cache_is_reclaimed_under_optimised_activations() {
    let steps: String =
        (0..300).map(|n| format!("s{n}: x = ( ^ (Array with: x with: {n}) sum + (x asString length * 0) ) ")).collect();
    let calls: String = (0..300).map(|n| format!("self repeat: #s{n}:. ")).collect();
    let mut program = Program::of(&format!(
        "| total | {steps}
         repeat: selector = ( 1 to: 4 do: [ :i | total := self perform: selector withArguments: (Array with: total) ] )
         run = ( total := 0. {calls} total println )"
    ));
    program.config.ram_bytes = 256 << 10;
    for run in program.eagerly() {
        assert_eq!(run.seen(), ("179400\n", Ok(0)));
        assert!(
            run.outcome.statistics.code_reclaims > 0 && run.log.contains("Test>>repeat:: installed"),
            "{}",
            run.log
        );
        assert!(!run.log.contains("returns to invalid code"), "code that moves stays valid: {}", run.log);
    }
}

#[test]
fn endless_recursion_in_optimised_code_overflows_the_stack() {
    let run = Program::of("down: n = ( ^ 1 + (self down: n + 1) ) run = ( self down: 0 )")
        .run(|options| options.jit = Jit::Eager);
    assert!(run.seen().1.unwrap_err().starts_with("stack overflow"));
}

#[test]
fn a_block_that_escapes_from_a_polymorphic_site_of_optimised_code_is_reported_to_its_sender() {
    let blocks: String = (0..12).map(|n| format!("all append: [ self id: {n} ]. ")).collect();
    let program = Program::of(&format!(
        "id: n = ( 1 to: 2 do: [ :i | i ]. ^ n ) escaping = ( ^ [ ^ 1 ] ) escapedBlock: block = ( ^ 1000 )
         add: a to: b with: block = ( ^ block value + a + b )
         run = ( | all sum | all := Vector new. sum := 0. {blocks}
            3 timesRepeat: [ all do: [ :it | sum := self add: sum to: 1 with: it ] ].
            (self add: sum to: 1 with: self escaping) println )"
    ));
    program.eagerly().iter().for_each(|run| assert_eq!(run.seen(), ("1235\n", Ok(0))));
}
