use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::syntax::literals::MAX_DIGITS;
use crate::syntax::tokens::MAX_NESTING;

fn class(text: &str) -> Parsed<Class> {
    parse(&Source::new("T.som", text))
}

fn error(text: &str) -> String {
    class(text).expect_err(text).to_string()
}

fn in_method(body: &str) -> String {
    format!("T = ( m = ( {body} ) )")
}

fn names(names: &[Name]) -> String {
    names.iter().map(|name| name.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// A method's body with every send in prefix form.
fn shape(body: &str) -> String {
    fn of_body(body: &Body) -> String {
        let locals = if body.locals.is_empty() { String::new() } else { format!("|{}| ", names(&body.locals)) };
        let result = body.result.iter().map(|result| format!("^{}", of_expr(result)));
        locals + &body.statements.iter().map(of_expr).chain(result).collect::<Vec<_>>().join(". ")
    }
    fn of_expr(expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Variable(name) => name.clone(),
            ExprKind::Assign { target, value } => format!("(:= {} {})", target.text, of_expr(value)),
            ExprKind::Send { receiver, selector, arguments } => {
                let operands: Vec<_> = std::iter::once(&**receiver).chain(arguments).map(of_expr).collect();
                format!("({} {})", selector.text, operands.join(" "))
            }
            ExprKind::Block(block) => format!("[{}: {}]", names(&block.parameters), of_body(&block.body)),
            ExprKind::Literal(Literal::Integer(n)) => n.to_string(),
            ExprKind::Literal(literal) => format!("{literal:?}"),
        }
    }
    let class = class(&in_method(body)).unwrap_or_else(|error| panic!("{error}"));
    of_body(class.instance_side.methods[0].body.as_ref().unwrap())
}

fn assert_shapes(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        assert_eq!(shape(body), *expected, "{body}");
    }
}

#[test]
fn unary_binds_tighter_than_binary_and_binary_than_keyword() {
    assert_shapes(&[
        ("a b c + d e * f at: g + h i put: j", "(at:put: (* (+ (c (b a)) (e d)) f) (+ g (i h)) j)"),
        ("a + (b at: c)", "(+ a (at: b c))"),
        ("a := b := c d: 1", "(:= a (:= b (d: c 1)))"),
        ("a -1 - -2", "(- (- a 1) -2)"),
        ("a | b || c", "(|| (| a b) c)"),
        ("super a. (super) a", "(a super). (a self)"),
    ]);
}

#[test]
fn a_body_has_locals_then_statements_then_at_most_one_return() {
    assert_shapes(&[
        ("", ""),
        ("| a b | 1. 2. ^ 3.", "|a b| 1. 2. ^3"),
        ("[]. [ 1. ]. [ : x :y | | z | ^ z ]", "[: ]. [: 1]. [x y: |z| ^z]"),
    ]);
}

#[test]
fn spaces_are_optional_where_only_one_reading_is_legal() {
    assert_shapes(&[
        ("||a:=b at:c put:d", "(:= a (at:put: b c d))"),
        ("[:a||b|b]. [:a|-1]", "[a: |b| b]. [a: -1]"),
        ("1.a\"note\"b", "1. (b a)"),
        ("primitive primitiveAt: primitive", "(primitiveAt: primitive primitive)"),
    ]);
}

#[test]
fn literals_have_their_values() {
    assert_shapes(&[
        ("-18446744073709551617. 007", "-18446744073709551617. 7"),
        ("1.25. -0.5. -0.0", "Double(1.25). Double(-0.5). Double(0.0)"),
        (r#"'\t\b\n\r\f\0\'\\"é'"#, r#"String("\t\u{8}\n\r\u{c}\0'\\\"é")"#),
        ("#a. #at:put:. #<=. #'a b'", r#"Symbol("a"). Symbol("at:put:"). Symbol("<="). Symbol("a b")"#),
        ("#a: b: 1", r#"(b: Symbol("a:") 1)"#),
        ("#(-1 #() #('a'))", r#"Array([Integer(-1), Array([]), Array([String("a")])])"#),
    ]);
}

#[test]
fn a_class_has_two_sides_of_fields_and_methods() {
    let class = class("A = B ( |x y| u = primitive = o = () a: p b: q = () ------ |z| | o = () ) 'ignored").unwrap();
    assert_eq!((class.name.text.as_str(), class.superclass.unwrap().text.as_str()), ("A", "B"));
    let outline = |side: &Side| {
        let methods = side.methods.iter().map(|m| (&m.selector.text, names(&m.parameters), m.body.is_some()));
        format!("{} {:?}", names(&side.fields), methods.collect::<Vec<_>>())
    };
    assert_eq!(outline(&class.instance_side), r#"x y [("u", "", false), ("=", "o", true), ("a:b:", "p q", true)]"#);
    assert_eq!(outline(&class.class_side), r#"z [("|", "o", true)]"#);
}

#[test]
fn a_double_bar_that_opens_a_side_is_a_method_as_in_som_java() {
    let first = |text| class(text).unwrap().instance_side.methods.remove(0).selector.text;
    assert_eq!(first("A = ( || b = ( ) )"), "||");
    assert_eq!(first("A = ( || at: b = ( ) )"), "at:");
}

#[test]
fn spans_cover_the_text_of_their_nodes() {
    let text = "T = ( é = ( ^ (1 + 2) at: [ 3 ] put: -4 ) )";
    let at = |span: Span| &text[span.start as usize..span.end as usize];
    let method = class(text).unwrap().instance_side.methods.remove(0);
    assert_eq!(at(method.span), "é = ( ^ (1 + 2) at: [ 3 ] put: -4 )");
    let send = method.body.unwrap().result.unwrap();
    assert_eq!(at(send.span), "(1 + 2) at: [ 3 ] put: -4");
    let ExprKind::Send { receiver, selector, arguments } = send.kind else { panic!("not a send") };
    let parts = [receiver.span, selector.span, arguments[0].span, arguments[1].span];
    assert_eq!(parts.map(at), ["(1 + 2)", "at:", "[ 3 ]", "-4"]);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_neither_trees_nor_errors() {
    for clean in ["T = (\n\t\"naïve\n\" m = ( ^ 'one\ntwo' )\n)\n", "T = (\n\tm = ( 1 + )\n)\n"] {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(class(&format!("\u{feff}{}", clean.replace('\n', line_end))), class(clean));
        }
    }
}

#[test]
fn each_mistake_is_named_at_its_place() {
    for (text, expected) in [
        ("", "1:1: expected a class name, found the end of the file"),
        ("T (", "1:3: expected `=` after the class name, found `(`"),
        ("T = (\n m = ( 1 )\n\n", "2:11: expected a method, or `)` to end the class, found the end of the file"),
        ("T = ( | a 1", "1:11: expected a variable name or `|`, found `1`"),
        ("T = ( at: = ( ) )", "1:11: expected a parameter name, found `=`"),
        ("T = ( m = 1 )", "1:11: expected `(` or `primitive`, found `1`"),
        ("T = ( m = ( a b; c ) )", "1:16: expected `.`, or `)` to end the method, found `;`"),
        ("T = ( m = ( ^ 1. 2 ) )", "1:18: expected `)` to end the method after its `^` statement, found `2`"),
        ("T = ( m = ( [ 1 ) )", "1:17: expected `.`, or `]` to end the block, found `)`"),
        ("T = ( m = ( [ :a a ] ) )", "1:18: expected `|` after the block's parameters, found `a`"),
        ("T = ( m = ( - a ) )", "1:15: expected a number after `-`, found `a`"),
        ("T = ( m = ( #(a) ) )", "1:15: expected a number, a string, a symbol, `#(` or `)`, found `a`"),
        ("T = ( m = ( \u{200b} ) )", "1:13: expected an expression, found the character U+200B"),
        ("T = ( m = ( 'é\\a' ) )", r"1:15: unknown escape; a string may hold \t \b \n \r \f \0 \' and \\"),
        ("T = ( m = ( 'a\n) )", "1:13: this string has no closing `'`"),
        ("T = ( \"a\n)", "1:7: this comment has no closing `\"`"),
    ] {
        assert_eq!(error(text).lines().next().unwrap(), format!("T.som:{expected}"));
    }
}

#[test]
fn the_caret_stands_under_the_fault_after_tabs_and_wide_characters() {
    let expected = "\
T.som:2:15: expected an expression, found `]`
  |
2 |     m = ( '日本' + ] )
  |                    ^";
    assert_eq!(error("T = (\n\tm = ( '日本' + ] )\n)"), expected);
}

#[test]
fn a_very_long_line_is_cut_to_the_part_around_the_fault() {
    let filler = "é := 1. ".repeat(20_000);
    for fault in ["?".into(), format!("1 {}", "9".repeat(5_000))] {
        let message = error(&in_method(&format!("{filler}{fault} {filler}")));
        assert!(message.len() < 700, "{message}");
        let [.., line, marks] = message.lines().collect::<Vec<_>>()[..] else { panic!("{message}") };
        assert_eq!(line.chars().nth(marks.find('^').unwrap()), fault.chars().last(), "{message}");
    }
}

#[test]
fn depth_is_accepted_up_to_its_limit_and_refused_beyond_on_a_small_stack() {
    let check = || {
        let (nested, chained) = ((MAX_NESTING, "nested more than 100"), (MAX_DEPTH - 1, "more than 256 messages"));
        for (open, close, (limit, refusal)) in [
            ("(", ")", nested),
            ("[", "]", nested),
            ("#(", ")", nested),
            ("a := ", "", nested),
            ("a b: c + (", ")", nested),
            ("[ ^ a b: ", "]", nested),
            ("", " + 1", chained),
            ("", " abs", chained),
        ] {
            let text = |depth| in_method(&format!("{}1{}", open.repeat(depth), close.repeat(depth)));
            let deepest = class(&text(limit)).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(deepest.clone(), deepest);
            assert!(error(&text(limit + 1)).contains(refusal), "{open} {close}");
            assert!(error(&text(20_000)).contains(refusal), "{open} {close}");
        }
        let chains_in_brackets = format!("{}1{}", "(".repeat(50), format!("{})", " abs".repeat(50)).repeat(50));
        assert!(error(&in_method(&chains_in_brackets)).contains(chained.1));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn oversized_files_and_integers_are_refused() {
    let padded = |size: usize| format!("T = ( )\n{}", " ".repeat(size - 8));
    assert!(class(&padded(MAX_SOURCE_BYTES)).is_ok());
    assert!(error(&padded(MAX_SOURCE_BYTES + 1)).contains("larger than the limit of 4194304 bytes"));
    assert!(class(&in_method(&"9".repeat(MAX_DIGITS))).is_ok());
    assert!(error(&in_method(&"9".repeat(MAX_DIGITS + 1))).contains("has 10001 digits; the limit is 10000"));
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_class_parses_or_gives_an_error_with_a_caret(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, r#"[-\]\[()|:=.^#'"\\ \t\r\n1aé日]{0,4}|.{0,3}"#), 1..5),
    ) {
        let mut text: Vec<char> = crate::library::source("Pair").unwrap().chars().collect();
        for (place, removed, inserted) in edits {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + removed), inserted.chars());
        }
        if let Err(error) = class(&String::from_iter(text)) {
            let message = error.to_string();
            prop_assert!(message.starts_with("T.som:") && message.ends_with('^'), "{}", message);
        }
    }

    #[test]
    fn an_error_can_point_anywhere_in_any_text(
        text in r"(.|[\t\n\r 日\u{301}]| {60}|日{50}){0,30}", start in 0..400u32, end in 0..400u32,
    ) {
        let message = SourceError::new(&Source::new("T.som", &text), Span { start, end }, "here").to_string();
        prop_assert!(message.starts_with("T.som:") && message.contains('^'), "{}", message);
    }
}
