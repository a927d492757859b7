//! However a source is saved it runs the same, and it runs right up to the limits on its shape.

use picmode_runtime::{Error, Options};
use picmode_sim::Config;

use crate::{run, run_on};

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
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Test.som"), &text).unwrap();
        let run = run_on(&Config::default(), Options::new(folder.path().join("Test.som")));
        assert_eq!(run.output, "3\n", "{text:?}");
        assert!(run.error().starts_with("division by zero") && run.error().contains("Test.som:6)"), "{text:?}");
    }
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
