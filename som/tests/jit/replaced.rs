//! A program may replace any library method and rebind any global. No compiler may skip what it has put there.

use crate::Program;

/// The library's class, with the method that starts with `head` made to log its call first.
fn logging(class: &str, head: &str) -> String {
    let source = std::fs::read_to_string(format!("{}/lib/{class}.som", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (start, opening) = (source.find(&format!("{class} = ")).unwrap(), format!("\n    {head} = ("));
    let (before, body) = source[start..].split_once(&opening).unwrap_or_else(|| panic!("{class} has no {head}"));
    let locals = body.trim_start().strip_prefix('|').and_then(|rest| rest.split_once('|'));
    let (locals, body) = locals.map_or((String::new(), body), |(names, rest)| (format!("|{names}|"), rest));
    format!("{before}{opening} {locals} system printString: 'x'. {body}")
}

#[track_caller]
fn printed(classes: &[&str]) -> String {
    let [run, _] = Program::new(classes).eagerly();
    assert!(matches!(run.outcome.result, Ok(0)), "{:?}", run.seen());
    // What the library does before and after the program's own statements is left out.
    run.output.split('/').nth(1).unwrap_or(&run.output).to_owned()
}

fn thrice(statements: &str) -> String {
    format!(
        "Test = ( run = ( '/' print. self once. self once. self once. '/' print ) once = ( | n | n := 1. {statements} ) )"
    )
}

#[test]
fn a_replaced_method_runs_wherever_its_message_is_sent() {
    for (class, head, statements) in [
        ("True", "ifTrue: yes", "true ifTrue: [ 1 ]"),
        ("False", "ifFalse: no", "false ifFalse: [ 1 ]"),
        ("True", "and: operand", "true and: [ false ]"),
        ("False", "or: operand", "false or: [ true ]"),
        ("True", "not", "true not"),
        ("Block", "whileTrue: body", "[ false ] whileTrue: [ ]"),
        ("Block", "whileFalse: body", "[ true ] whileFalse: [ ]"),
        ("Integer", "to: last do: block", "1 to: 0 do: [ :i | ]"),
        ("Integer", "downTo: last do: block", "0 downTo: 1 do: [ :i | ]"),
        ("Integer", "timesRepeat: block", "0 timesRepeat: [ ]"),
        ("Integer", "<= other", "n <= 2"),
    ] {
        assert_eq!(printed(&[&thrice(statements), &logging(class, head)]), "xxx", "{class}>>{head}");
    }
}

#[test]
fn a_replaced_primitive_runs_for_small_integers_and_inside_inlined_loops() {
    let integer = include_str!("../../lib/Integer.som");
    let integer = &integer[integer.find("Integer = ").unwrap()..];
    let doubled = integer.replace("+ other = primitive", "+ other = ( ^ self - (0 - other) - (0 - other) )");
    let test = thrice("(n + 1) print. 1 to: 5 do: [ :i | i print ]");
    assert_eq!(printed(&[&test, &doubled]), "3135".repeat(3));
}

#[test]
fn a_rebound_name_is_what_a_superclass_and_load_mean() {
    let test = "Test = ( run = (
        system global: #First put: Second. Child new who println. (system load: #First) println ) )";
    let classes = [test, "First = ( who = ( ^ 1 ) )", "Second = ( who = ( ^ 2 ) )", "Child = First ( )"];
    assert_eq!(printed(&classes), "2\nSecond\n");
    let [run, _] = Program::new(&["Test = ( run = ( system global: #First put: 3. Child ) )", classes[3]]).eagerly();
    assert!(run.seen().1.unwrap_err().contains("First is bound to something that cannot be a superclass"));
}

#[test]
fn a_constant_is_rebound_or_else_that_is_an_error() {
    assert_eq!(printed(&["Test = ( run = ( system global: #nil put: 3. nil println ) )"]), "3\n");
    for (name, message) in [("'true' asSymbol", "cannot rebind true"), ("#Block1", "cannot rebind Block1")] {
        let [run, _] = Program::of(&format!("run = ( system global: {name} put: 3 )")).eagerly();
        assert!(run.seen().1.unwrap_err().starts_with(message), "{:?}", run.seen());
    }
}

#[test]
fn an_escaped_block_is_reported_to_the_object_that_ran_it() {
    let test = "Test = (
        make = ( ^ [ ^ 1 ] )
        escapedBlock: block = ( ^ #maker )
        run = ( 4 timesRepeat: [ (Runner new run: self make) print. (Runner new inBlock: self make) print ] ) )";
    let runner = "Runner = (
        run: block = ( ^ block value )
        inBlock: block = ( | inner | inner := [ block value ]. ^ inner value )
        escapedBlock: block = ( ^ 'r' ) )";
    assert_eq!(printed(&[test, runner]), "r".repeat(8));
    let collected = Program::new(&[test, runner]).run(|options| {
        (options.jit, options.collect_always) = (picmode_runtime::Jit::Eager, true);
    });
    assert_eq!(collected.seen(), ("rrrrrrrr", Ok(0)));
}

#[test]
fn an_inlined_loop_answers_what_its_method_does_and_each_closure_is_new() {
    let loops = "| test | test := [ true ]. ([ true ] whileFalse: [ ]) class print. (test whileFalse: [ ]) class print";
    let test =
        format!("Test = ( make = ( ^ [ 1 ] ) run = ( 3 timesRepeat: [ {loops}. (self make == self make) println ] ) )");
    assert_eq!(printed(&[&test]), "Block1Block1false\n".repeat(3));
}
