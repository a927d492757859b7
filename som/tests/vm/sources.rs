//! However a source is saved it runs the same, and it runs right up to the limits on its shape.

use std::fs::File;
use std::io::{self, Write};

use picmode_runtime::Error;
use picmode_sim::Config;

use crate::{Run, run, run_on};

fn run_file(write: impl FnOnce(&mut File) -> io::Result<()>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Test.som");
    write(&mut File::create(&path).unwrap()).unwrap();
    run_on(&Config::default(), crate::copied(path))
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_neither_output_nor_line_numbers() {
    let clean = "\"Größe — 日本\"\nTest = (\n    run = (\n        'é\nb' length println.\n        1 / 0\n    )\n)\n";
    let variants = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        format!("\u{feff}{}", clean.trim_end()),
    ];
    for text in variants {
        let run = run_file(|file| file.write_all(text.as_bytes()));
        assert_eq!(run.output, "3\n", "{text:?}");
        assert!(run.error().starts_with("division by zero") && run.error().contains("Test.som:6)"), "{text:?}");
    }
}

#[test]
fn another_encoding_than_utf8_is_refused_wherever_it_could_matter() {
    let saved = |bytes: &[u8]| run_file(|file| file.write_all(bytes));
    assert_eq!(saved(b"\"Jos\xe9\" Test = ( run = ( 1 print ) )").printed(), "1");
    assert_eq!(saved("Test = ( run = ( '\u{fffd}' print ) )".as_bytes()).printed(), "\u{fffd}");
    let utf16: Vec<u8> = "\u{feff}Test = ( )".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str); 3] =
        [(b"Test = ( run = (\n'Jos\xe9' print ) )", "2:5"), (b"Test = ( | caf\xe9 | )", "1:15"), (&utf16, "1:1")];
    for (bytes, place) in cases {
        let error = saved(bytes).error();
        assert!(error.contains(&format!("Test.som:{place}: this is not UTF-8")), "{error}");
    }
}

#[test]
fn a_huge_source_is_refused_in_a_few_lines() {
    let error = run_file(|file| file.write_all(b"Test = ( )\n").and_then(|()| file.set_len(1 << 30))).error();
    assert!(error.contains("larger than the limit of 4194304 bytes") && error.len() < 1000, "{error}");
}

#[test]
fn the_deepest_nesting_runs_and_one_more_level_is_refused() {
    let cases = [
        ("[", "] value"),
        ("true ifTrue: [", "]"),
        ("self ifTrue: [", "]"),
        ("1 to: 1 do: [ :i |", "]"),
        ("[ x < 1 ] whileTrue: [", "]"),
        ("0 + (", ")"),
    ];
    for (open, close) in cases {
        let nested = |depth| {
            let (open, close) = (open.repeat(depth), close.repeat(depth));
            run(&format!("ifTrue: b = ( b value ) run = ( | x | x := 0. {open} x := 7 {close}. x println )"))
        };
        assert_eq!(nested(99).printed(), "7\n", "{open}");
        assert!(nested(100).error().contains("nested more than 100 deep"), "{open}");
    }
}

#[test]
fn a_declaration_may_have_a_thousand_names() {
    let with = |count: u32| {
        let names = |prefix| (1..=count).map(|index| format!("{prefix}{index} ")).collect::<String>();
        let body = "f1000 := 'a' + 'b'. v1000 := f1000. system fullGC. (f1000 + v1000) println. Test new";
        run(&format!("| {}| run = ( | {}| {body} )", names("f"), names("v")))
    };
    assert_eq!(with(1000).printed(), "abab\n");
    assert!(matches!(with(1001).result, Err(Error::Source(error)) if error.to_string().contains("more than 1000")));
}

#[test]
fn recursion_ten_thousand_deep_works_even_through_blocks_and_perform() {
    let steps = [
        "^ (self down: n - 1) + 1",
        "#(1) do: [ :one | ^ (self down: n - 1) + one ]",
        "^ (self perform: #down: withArguments: (Array with: n - 1)) + 1",
    ];
    for step in steps {
        let run = run(&format!("down: n = ( n = 0 ifTrue: [ ^ 0 ]. {step} ) run = ( (self down: 10000) println )"));
        assert_eq!(run.printed(), "10000\n", "{step}");
    }
}
