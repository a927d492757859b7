//! What goes wrong in a program ends in an error that names the cause and the place.

use picmode_runtime::Error;
use picmode_sim::{Config, Model};

use crate::{run, run_classes, run_on};

#[test]
fn a_run_time_error_keeps_the_output_and_names_each_activation() {
    let run = run(
        "run = ( 'before' println.\n self outer: [ :i |\n (Array new: 2) at: i ] )\n outer: block = (\n block value: 3 )",
    );
    assert_eq!(run.output, "before\n");
    let Err(Error::Runtime { message, backtrace }) = run.result else { panic!("{:?}", run.result) };
    assert_eq!(message, "index 3 is out of bounds: the length is 2");
    let places: Vec<_> = backtrace.activations.iter().map(|at| (at.method.as_str(), at.in_block, at.line)).collect();
    assert_eq!(places[0].0, "Array>>at:");
    assert_eq!(places[1..4], [("Test>>run", true, 3), ("Test>>outer:", false, 5), ("Test>>run", false, 2)]);
    assert!(backtrace.activations[1].file.ends_with("Test.som"));
}

#[test]
fn no_report_shares_a_line_with_what_the_program_printed_on_standard_error() {
    let cases = [
        ("", "xy\n"),
        ("1 / 0", "xy\n"),
        ("system errorPrintln: 'z'", "xyz\n"),
        ("system errorPrint: '\\n'. system errorPrint: ''", "xy\n"),
        ("self halt", "xy\nBREAKPOINT\n"),
        ("self inspect", "xy\ninstance of Test\n"),
        ("system printStackTrace", "xy\n  at System>>printStackTrace"),
        ("self error: 'oops'", "xy\n  at System>>exit:"),
    ];
    for (next, expected) in cases {
        let errors = run(&format!("run = ( system errorPrint: 'x'. system errorPrint: 'y'. {next} )")).errors;
        assert!(errors.starts_with(expected) && errors.ends_with('\n') && !errors.contains("\n\n"), "{next}: {errors}");
    }
    assert_eq!(run("run = ( 'x' print )").errors, "");
}

#[test]
fn a_misused_primitive_says_what_was_wrong() {
    let cases = [
        ("1 / 0", "division by zero"),
        ("1 % 0", "division by zero"),
        ("(1 << 70) rem: 0", "division by zero"),
        ("1 + 'a'", "expected a number, not an instance of String"),
        ("1 < nil", "expected a number, not an instance of Nil"),
        ("1 << -1", "cannot shift by -1"),
        ("1 << 1000000000", "at most 4194304 bits"),
        ("1 & 1.5", "expected an Integer"),
        ("Double PositiveInfinity asInteger", "Infinity is no Integer"),
        ("Integer fromString: '1_0'", "'1_0' is no Integer"),
        ("#(1) at: 0", "index 0 is out of bounds"),
        ("#(1) at: -1073741824 put: 1", "index -1073741824 is out of bounds"),
        ("#(1) at: nil", "expected an Integer"),
        ("(Array new: 2000000) at: Object new put: 1", "expected an Integer"),
        ("Array new: -1", "cannot make an Array of length -1"),
        ("Array new: 500000000", "the heap is full"),
        ("'abc' primSubstringFrom: 0 to: 1", "0 to 1 is out of bounds"),
        ("'abc' primSubstringFrom: 2 to: 4", "2 to 4 is out of bounds"),
        ("'abc' concatenate: 3", "expected a String"),
        ("String new length", "expected a String"),
        ("Integer new + 1", "expected a number"),
        ("Block1 new value", "expected a block"),
        ("Class new new", "expected a class"),
        ("Method new holder", "expected a method"),
        ("3 instVarAt: 1", "index 1 is out of bounds"),
        ("self instVarNamed: #none", "there is no field none"),
        ("3 perform: 'abs'", "expected a Symbol"),
        ("3 perform: #+", "wrong number of arguments"),
        ("3 perform: #+ withArguments: #(1 2)", "wrong number of arguments"),
        ("3 perform: #+ withArguments: 4", "wrong number of arguments"),
        ("3 perform: #abs inSuperclass: 4", "expected a class"),
        ("3 perform: #key inSuperclass: Pair", "Pair>>key cannot run on an instance of Integer"),
        ("3 perform: #length inSuperclass: Array", "expected an Array"),
        ("system exit: 'a'", "expected an Integer"),
        ("self mine", "there is no primitive Test>>mine"),
    ];
    for (expression, message) in cases {
        let error = run(&format!("mine = primitive run = ( {expression} )")).error();
        assert!(error.contains(message) && error.contains("at Test>>run"), "{expression}: {error}");
    }
}

#[test]
fn endless_recursion_overflows_the_stack_with_a_short_backtrace() {
    let error = run("run = ( self run. self run )").error();
    assert!(error.starts_with("stack overflow") && error.contains("System>>initialize:"), "{error}");
    assert!(error.lines().count() < 40);
}

#[test]
fn live_data_beyond_the_heap_is_an_error() {
    let hoard = "Test = ( run = ( | list | [ true ] whileTrue: [ list := Array with: list with: 1.5 * 2 ] ) )";
    let run = run_classes(&Config::default(), &[hoard], |options| options.heap_bytes = Some(10_000));
    assert!(run.error().starts_with("the heap is full") && run.error().contains("Test>>run"), "{}", run.error());
}

#[test]
fn an_endless_loop_stops_at_the_cycle_limit() {
    let spin = "Test = ( run = ( [ true ] whileTrue: [] ) )";
    let run = run_classes(&Config::default(), &[spin], |options| options.max_cycles = Some(100_000));
    assert!(matches!(run.result, Err(Error::Limit(_))), "{:?}", run.result);
    assert!(run.statistics.host_calls > 0);
}

#[test]
fn collections_are_counted_even_if_no_host_call_follows_them() {
    let spin = "Test = ( run = ( [ true ] whileTrue: [ system fullGC ] ) )";
    let run = run_classes(&Config::default(), &[spin], |options| options.max_cycles = Some(1_000_000));
    assert!(matches!(run.result, Err(Error::Limit(_))) && run.statistics.collections > 100, "{:?}", run.statistics);
}

#[test]
fn a_class_that_cannot_be_loaded_is_a_source_error_at_its_place() {
    let sixteen: String = (0..16).map(|index| format!("k: a{index} ")).collect();
    let cases: [(&[&str], &str); 5] = [
        (&["A = ( unused = ( x := 1 ) )"], "A.som:1:18: cannot assign to `x`"),
        (&["A = B ( )", "B = A ( )"], "B.som:1:5: A inherits from itself"),
        (&["A = Absent ( )"], "A.som:1:5: cannot find the superclass Absent"),
        (&["A = ( run = ( B new ) )", "B = ( oops"], "B.som:1:"),
        (&[&format!("A = ( {sixteen} = ( ) )")], "this takes 16 arguments; the limit is 15"),
    ];
    for (classes, message) in cases {
        let run = run_classes(&Config::default(), classes, |_| ());
        assert!(matches!(run.result, Err(Error::Source(_))) && run.error().contains(message), "{}", run.error());
    }
}

#[test]
fn a_missing_program_is_named() {
    let result = |program| run_on(&Config::default(), crate::copied(program)).result;
    assert!(matches!(result("Absent"), Err(Error::Missing(text)) if text.contains("no Absent.som")));
    assert!(matches!(result("Absent.som"), Err(Error::Unreadable { .. })));
}

#[test]
fn a_heap_or_library_that_cannot_work_is_refused() {
    let runs = [
        run_classes(&Config::default(), &["A = ( )"], |options| options.heap_bytes = Some(1 << 40)),
        run_classes(&Config::default(), &["A = ( )", "Integer = ( | digits | )"], |_| ()),
    ];
    runs.iter().for_each(|run| assert!(matches!(run.result, Err(Error::Unsupported(_))), "{:?}", run.result));
}

#[test]
fn a_full_code_cache_is_a_limit() {
    let long = format!("Test = ( | a | run = ( {} ) )", "a := self. ".repeat(20_000));
    let run = run_classes(&Config::named("small").unwrap(), &[&long], |_| ());
    assert!(matches!(&run.result, Err(Error::Limit(message)) if message.contains("code cache")), "{:?}", run.result);
}

#[test]
fn output_that_cannot_be_written_ends_the_run() {
    let options = crate::copied(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/Queue/Queue.som"));
    let (mut machine, mut full) = (Model::new(&Config::default()).unwrap(), &mut [0u8; 0][..]);
    let outcome = picmode_som::run(&mut machine, &options, &mut full, &mut std::io::sink());
    assert!(matches!(outcome.result, Err(Error::Output(_))), "{:?}", outcome.result);
}
