//! Primitives at their edges, and with operands that they were never meant for.

use std::collections::BTreeSet;

use picmode_runtime::Error;
use picmode_sim::Config;

use crate::{run, run_classes};

#[test]
fn the_core_and_the_host_class_characters_as_unicode_does() {
    let characters = ('\0'..='\u{7f}').chain(['\u{a0}', 'é', '日', '٣', '€']).filter(|c| !"'\\\r".contains(*c));
    let texts: Vec<String> = characters
        .map(String::from)
        .chain(["", "azAZ", "az1", "aé", "aé1", "09", "0a", " \t\n", " a"].map(String::from))
        .collect();
    let literals: String = texts.iter().map(|text| format!("'{text}' ")).collect();
    let run = run(&format!(
        "run = ( #({literals}) do: [ :s | s isLetters println. s isDigits println. s isWhiteSpace println ] )"
    ));
    // As in Java, the four separators of ASCII are white space, and a space that does not break is none.
    let is_white = |c: char| c.is_whitespace() && c != '\u{a0}' || ('\x1c'..='\x1f').contains(&c);
    let tests = [char::is_alphabetic, char::is_numeric, is_white];
    let answers = |text: &String| tests.map(|test| format!("{}\n", !text.is_empty() && text.chars().all(test)));
    assert_eq!(run.printed(), texts.iter().flat_map(answers).collect::<String>());
}

#[test]
fn fields_are_indexed_from_one_to_their_number() {
    let members =
        |index| format!("| a b | run = ( a := 5. (self instVarAt: 1) print. self instVarAt: {index} put: 6. b print )");
    assert_eq!(run(&members("2")).printed(), "56");
    for (index, message) in [("0", "index 0 is out"), ("3", "index 3 is out"), ("nil", "expected an Integer")] {
        assert!(run(&members(index)).error().starts_with(message), "{index}");
    }
}

#[test]
fn a_file_is_loaded_as_text_unless_it_is_larger_than_the_heap() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "größe\n".repeat(100)).unwrap();
    let load = |heap_bytes| {
        let class = "Test = ( run: arguments = ( (system loadFile: (arguments at: 2)) print ) )";
        run_classes(&Config::default(), &[class], |options| {
            (options.arguments, options.heap_bytes) = (vec![file.path().display().to_string()], Some(heap_bytes));
        })
    };
    assert_eq!(load(4000).printed(), "größe\n".repeat(100));
    assert!(load(1000).error().starts_with("the heap is full"));
    assert!(load(400).error().contains("is larger than the heap of 400 bytes"));
}

#[test]
fn a_program_can_rebind_nil_true_and_false() {
    let run = run("all = ( ^ '' + nil + true + false )
        run = ( self all println. system global: #nil put: 1. system global: #true put: 2. system global: #false put: 3.
            self all println. nil println )");
    assert_eq!(run.printed(), "niltruefalse\n123\n1\n");
}

#[test]
fn a_class_on_the_class_path_replaces_the_librarys() {
    let library = tempfile::tempdir().unwrap();
    let symbol = "Symbol = String ( asString = primitive print = ( (self asString + '!') print ) )";
    std::fs::write(library.path().join("Symbol.som"), symbol).unwrap();
    let run = run_classes(&Config::default(), &["Test = ( run = ( #ours print ) )"], |options| {
        options.classpath = vec![library.path().to_owned()];
    });
    assert_eq!(run.printed(), "ours!");
}

/// Each primitive of the library, as its class and its selector.
fn primitives() -> Vec<(String, String)> {
    let run = run("list: class = ( class methods do: [ :method |
            method class == Primitive ifTrue: [ (class name asString + ',' + method signature) println ] ] )
        run = ( #(#Object #Class #Method #Primitive #Block #Block1 #Block2 #Block3 #Integer #Double #String #Symbol #Array #System)
            do: [ :name | self list: (system resolve: name). self list: (system resolve: name) class ] )");
    let split = |line: &str| line.split_once(',').map(|(class, selector)| (class.to_owned(), selector.to_owned()));
    run.printed().lines().filter_map(split).collect()
}

/// An expression for an instance of a class that has primitives.
fn instance(class: &str) -> &str {
    match class {
        "Object" => "self",
        "Class" => "Test",
        "Method" => "(Pair methods at: 1)",
        "Primitive" => "(Object methods at: 1)",
        "Block" | "Block1" => "[ self ]",
        "Block2" => "[ :a | a ]",
        "Block3" => "[ :a :b | b ]",
        "Integer" => "-7",
        "Double" => "2.5",
        "String" => "'text'",
        "Symbol" => "#name",
        "Array" => "(Array new: 2)",
        "System" => "system",
        metaclass => metaclass.trim_end_matches(" class"),
    }
}

#[test]
fn any_primitive_with_any_operands_answers_or_reports_an_error() {
    #[rustfmt::skip]
    const OPERANDS: [&str; 24] = [
        "0", "1", "-1", "1073741823", "(1 << 40)", "(1 << 70)", "0.5", "''", "'ab'", "#abs", "#at:put:", "nil", "true",
        "#()", "#(1 2)", "[ self ]", "[ :a | a ]", "self", "Test", "Test class", "Array", "Array new", "String new",
        "(Pair methods at: 1)",
    ];
    let rounds = std::env::var("PICMODE_PRIMITIVE_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    let (primitives, mut random, mut endings) = (primitives(), fastrand::Rng::with_seed(0), BTreeSet::new());
    assert!(primitives.len() > 80);
    for (round, (class, selector)) in (0..rounds).flat_map(|round| primitives.iter().map(move |each| (round, each))) {
        let arity = if selector.starts_with(char::is_alphabetic) { selector.matches(':').count() } else { 1 };
        let mut operand = || random.choice(OPERANDS).unwrap();
        let arguments: String = (1..=arity).map(|index| format!("all at: {index} put: {}. ", operand())).collect();
        let receiver = if round % 2 == 0 { instance(class) } else { operand() };
        let test = format!(
            "Test = ( | field | run = ( | all | all := Array new: {arity}. {arguments}
                field := {receiver} perform: #{selector} withArguments: all inSuperclass: {class}. system fullGC. field class ) )"
        );
        let run = run_classes(&Config::default(), &[&test], |options| options.collect_always = true);
        match &run.result {
            Ok(_) => endings.insert("answer"),
            Err(Error::Runtime { message, .. }) if !message.contains("internal") => endings.insert("error"),
            Err(error) => panic!("{test}\n{error}"),
        };
    }
    assert_eq!(endings.len(), 2);
}

#[track_caller]
fn assert_answers(cases: &[(&str, &str)]) {
    let statements: String = cases.iter().map(|(expression, _)| format!("({expression}) println. ")).collect();
    let answers = run(&format!("run = ( {statements} )"));
    let seen: Vec<_> = cases.iter().map(|(expression, _)| *expression).zip(answers.printed().lines()).collect();
    assert_eq!(seen, cases);
}

#[test]
fn a_square_root_is_an_integer_only_if_that_is_exact() {
    assert_answers(&[
        ("(10 raisedTo: 46) sqrt", "100000000000000000000000"),
        ("((10 raisedTo: 46) + 1) sqrt class", "Double"),
        ("(3037000499 * 3037000499) sqrt", "3037000499"),
        ("(3037000499 * 3037000499 + 1) sqrt class", "Double"),
        ("(94906267 * 94906267 - 1) sqrt class", "Double"),
        ("(10 raisedTo: 400) sqrt = (10 raisedTo: 200)", "true"),
        ("((10 raisedTo: 400) + 1) sqrt", "1.0E200"),
        ("49 sqrt", "7"),
    ]);
}

#[test]
fn strings_are_units_of_utf_16_to_symbols_hashes_and_tests() {
    assert_answers(&[
        ("('😀' charAt: 1) asSymbol == ('😀' charAt: 2) asSymbol", "false"),
        ("('😀' charAt: 1) asSymbol asString + ('😀' charAt: 2) asSymbol asString", "😀"),
        ("[ system printString: ('😀' charAt: 1). '😀' charAt: 2 ] value", "😀"),
        ("'hello, world' hashcode", "-640608884"),
        ("'½' isDigits", "false"),
        ("'٣' isDigits", "true"),
        ("'Ⅷ' isLetters", "false"),
        ("'\u{a0}' isWhiteSpace", "false"),
        ("'\u{1c}' isWhiteSpace", "true"),
    ]);
}
