//! What optimised code no longer does, in instructions for each turn of a warm loop.

use picmode_runtime::{Dispatch, Jit, Level, Replace};
use picmode_sim::Engine;

use crate::Program;

const POINT: &str = "Point = ( | x y | x = ( ^ x ) y = ( ^ y ) x: a y: b = ( x := a. y := b )
    + other = ( ^ Point new x: x + other x y: y + other y ) )";

fn looping(body: &str, turns: u32) -> Program {
    let test = format!(
        "Test = ( | field | field = ( ^ field ) apply: block = ( ^ block value )
            find: wanted in: array = ( array do: [ :each | each = wanted ifTrue: [ ^ true ] ]. ^ false )
            in: array turns: turns = ( | x d | x := 0. d := 0.0. 1 to: turns do: [ :i | {body} ]. ^ x + d )
            run = ( | array |
                field := Point new x: 1 y: 2. array := Array new: 4 withAll: 1.
                1 to: 6 do: [ :warm | self in: array turns: 3 ]. (self in: array turns: {turns}) > 0 ) )"
    );
    Program::new(&[&test, POINT])
}

/// Instructions and collections for each turn, with a collection at each allocation.
fn each_turn(body: &str, dispatch: Dispatch) -> (u64, u64) {
    let [short, long] = [100, 200].map(|turns| {
        let run = looping(body, turns).run(|options| {
            (options.jit, options.dispatch, options.collect_always) = (Jit::Eager, Some(dispatch), true);
        });
        assert_eq!(run.seen(), ("", Ok(0)));
        (run.counters.instructions, run.outcome.statistics.collections)
    });
    ((long.0 - short.0) / 100, (long.1 - short.1) / 100)
}

#[test]
fn blocks_cells_homes_objects_and_doubles_that_do_not_escape_are_not_made() {
    let bodies = [
        "self apply: [ x := x + i ]",
        "(self find: i in: array) ifTrue: [ x := x + 1 ]",
        "x := (field + field) y",
        "d := d * 0.5 + i",
    ];
    for (body, dispatch) in bodies.into_iter().flat_map(|body| [(body, Dispatch::Pic), (body, Dispatch::Software)]) {
        assert_eq!(each_turn(body, dispatch).1, 0, "{body} under {dispatch:?}");
    }
    assert_eq!(each_turn("field := field + (Point new x: 1 y: 0)", Dispatch::Pic).1, 1);
}

#[test]
fn a_loop_keeps_only_the_work_that_varies() {
    for dispatch in [Dispatch::Pic, Dispatch::Software] {
        let empty = each_turn("", dispatch).0;
        let extra = |body| each_turn(body, dispatch).0 - empty;
        assert_eq!(empty, 2);
        // Folded, and then dead.
        assert_eq!(extra("(3 + 4 * 2) > 20 ifTrue: [ x := i ]. i & 7"), 0, "{dispatch:?}");
        // The loads, the test of the type and the product leave the loop.
        assert_eq!(extra("x := x bitXor: self field x * self field y"), 1, "{dispatch:?}");
        // The second sum is the first, and the ranges leave neither a check.
        assert_eq!(extra("x := x bitXor: ((i & 3) + 1) * 2 + ((i & 3) + 1)"), 5, "{dispatch:?}");
    }
}

/// The graphs of the functions that are called twice.
fn dump(program: &Program) -> String {
    let path = program.folder.path().join("dump");
    program.run(|options| {
        (options.jit, options.replace, options.jit_dump) = (Jit::Eager, Replace::AtCall, Some(path.clone()))
    });
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn characters_and_symbols_compare_as_strings_do() {
    let program = Program::of(
        "check: text = ( (text = 'a') print. ('a' = text) print. (text = #a) print. (text = #ab) print.
            text length > 0 ifTrue: [ ((text charAt: text length) = 'b') print. (text charAt: 1) println ] )
         run = ( #('a' 'a' 'b' 'ab' '' 'š' 'ba' #a #ab #b #a) do: [ :text | 1 to: 3 do: [ :i | self check: text ] ].
            self check: ('ab' substringFrom: 1 to: 1) )",
    );
    assert!(program.eagerly().iter().all(|run| run.log.contains("Test>>check:: installed")));
    assert_eq!(each_turn("('abc' charAt: i % 3 + 1) = 'b' ifTrue: [ x := x + 1 ]", Dispatch::Pic).1, 0);
}

#[test]
fn a_counted_loop_over_an_array_checks_no_index() {
    let program = Program::of(
        "fill: array = ( 1 to: array length do: [ :i | array at: i put: i ] )
         run = ( 1 to: 3 do: [ :i | self fill: (Array new: 3) ] )",
    );
    let text = dump(&program);
    let graph = |heading: &str| text.split("== ").find(|graph| graph.starts_with(heading)).unwrap();
    assert!(graph("Test>>fill:: High, after build").contains("Guard(Index)"));
    assert!(graph("Test>>fill:: Low, after lower").contains("Store(Element"));
    assert_eq!(graph("Test>>fill:: Machine, after allocate").matches("Guard").count(), 1, "{text}");
}

#[test]
fn division_by_a_constant_is_right_at_the_edges() {
    let divisors = [1, 2, 3, 5, 7, 8, 10, 641, 65_535, 65_537, 536_870_912, 536_870_913, 1_073_741_823];
    let line =
        |d| format!("(n / {d}) println. (n % {d}) println. (n rem: {d}) println. ((n & 1073741823) / {d}) println.");
    let program = Program::of(&format!(
        "show: n = ( {} )
         run = ( #(5 6 0 1 -1 -7 640 641 -641 -642 65535 1073741823 1073741822 -1040000000 536870912 -536870913 -1073741824)
            do: [ :n | self show: n ] )",
        divisors.map(line).join(" ")
    ));
    assert!(program.eagerly().iter().all(|run| run.log.contains("Test>>show:: installed")));
}

#[test]
fn a_site_with_many_types_stays_a_send_and_one_with_few_is_inlined() {
    let sends = |receivers: &str| {
        let program = Program::of(&format!(
            "count: all = ( all do: [ :each | each asString ] ) run = ( 1 to: 6 do: [ :i | self count: {receivers} ] )"
        ));
        let text = dump(&program);
        let last = text.rsplit("== ").find(|graph| graph.starts_with("Test>>count:: Machine")).unwrap();
        last.matches("Send(#asString)").count()
    };
    assert_eq!(sends("(Array with: nil with: 'a' with: true)"), 0);
    assert_eq!(
        sends("((Array with: nil with: 'a' with: true), 1, 1.5, #a, false, 'b', nil, Object new, self) asArray"),
        1
    );
}

#[test]
fn the_second_level_runs_fewer_instructions_than_the_first_and_that_than_the_copier() {
    let program = looping("self apply: [ x := x + (field + field) y ]", 5000);
    let counts = [(Jit::Off, None), (Jit::Eager, Some(Level::One)), (Jit::Eager, Some(Level::Two))]
        .map(|mode| program.run(|options| (options.jit, options.level) = mode).counters.instructions);
    assert!(counts[0] > counts[1] && counts[1] > 2 * counts[2], "{counts:?}");
}

#[test]
fn the_verilog_samples_and_runs_optimised_code_as_the_model_does() {
    let source = crate::generate::program(3);
    let program = Program::new(&[&[&*source][..], &crate::generate::HELPERS].concat());
    for (jit, dispatch) in
        [(Jit::Adaptive, Dispatch::Pic), (Jit::Eager, Dispatch::Pic), (Jit::Adaptive, Dispatch::Software)]
    {
        let run = program.run_on(Engine::Lockstep, |options| {
            (options.jit, options.dispatch, options.dna) = (jit, Some(dispatch), crate::free_compiles());
        });
        assert_eq!(run.seen(), program.run(|_| ()).seen());
        assert!(run.outcome.statistics.optimized_methods > 0);
    }
}
