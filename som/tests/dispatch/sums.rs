//! Sums and comparisons at every edge that a check of a tag or of overflow has, in each way of sharing registers.

use crate::{MODES, Setup};

const MAX: i64 = (1 << 30) - 1;
const MIN: i64 = -(1 << 30);
/// The integer that has the bits of the address of the default stack's limit.
const FLOOR: i64 = MIN + (30 << 20) / 2 + 2;
const VALUES: [i64; 15] =
    [0, 1, -1, 1023, -1024, MAX, MAX - 1, MAX + 1, MIN, MIN + 1, MIN - 1, MIN + 5000, FLOOR - 1, FLOOR, MAX / 2 + 1];

/// Each is the body of a method with the arguments `a` and `b`.
type Form = (&'static str, fn(i64, i64) -> i64);
const FORMS: [Form; 21] = [
    ("^ a + b", |a, b| a + b),
    ("^ a - b", |a, b| a - b),
    ("x := a + b. ^ x - b", |a, _| a),
    ("x := a + b. ^ x - a", |_, b| b),
    ("x := a - b. ^ x + b", |a, _| a),
    ("x := a - b. ^ a - x", |_, b| b),
    ("x := a + b. ^ x - a - b", |_, _| 0),
    ("x := a + a. ^ x + b", |a, b| 2 * a + b),
    ("x := a - a. ^ x - b", |_, b| -b),
    ("^ (a + 0) + b + 1", |a, b| a + b + 1),
    ("^ (a + 1023) - (b + -1024)", |a, b| a - b + 2047),
    ("^ (a - 1) + (b - -1024)", |a, b| a + b + 1023),
    ("x := a + 1. ^ x - a + (b - 1023)", |_, b| b - 1022),
    ("^ (0 - a) + (7 + b)", |a, b| 7 + b - a),
    ("^ (a + 1000000) - (b - 1000000)", |a, b| a - b + 2_000_000),
    ("^ (a + -1000000) + (-1000000 - b)", |a, b| a - b - 2_000_000),
    ("^ a < b ifTrue: [ 1 ] ifFalse: [ 0 ]", |a, b| (a < b).into()),
    ("^ a = b ifTrue: [ 1 ] ifFalse: [ 0 ]", |a, b| (a == b).into()),
    ("x := a >= -5. ^ x ifTrue: [ b ] ifFalse: [ 0 ]", |a, b| if a >= -5 { b } else { 0 }),
    ("^ a * b", |a, b| a * b),
    ("^ (a & b) + (3 * b)", |a, b| (a & b) + 3 * b),
];

#[test]
fn sums_and_comparisons_are_exact_at_every_edge_wherever_ram_is() {
    let methods = crate::each(FORMS.len(), |n| format!("f{n}: a with: b = ( | x | {} )\n", FORMS[n].0));
    let calls = crate::each(FORMS.len(), |n| format!("(self f{n}: a with: b) println. "));
    let values = VALUES.map(|value| value.to_string()).join(" ");
    let class = format!("Test = ( {methods} run = ( #({values}) do: [ :a | #({values}) do: [ :b | {calls} ] ] ) )");
    let pairs = || VALUES.into_iter().flat_map(|a| VALUES.map(|b| (a, b)));
    let cases: Vec<_> = pairs().flat_map(|(a, b)| FORMS.map(|(text, form)| (text, a, b, form(a, b)))).collect();
    for (mode, base) in MODES.into_iter().flat_map(|mode| [(mode, 0x8000_0000), (mode, 0x4000_0000)]) {
        let run = Setup::new(mode).with(|setup| setup.config.ram_base = base).run(&[&class]);
        assert_eq!(run.words().len(), cases.len());
        for (word, (text, a, b, answer)) in run.words().into_iter().zip(&cases) {
            assert_eq!(word, answer.to_string(), "{text} for {a} and {b}, {mode:?}, RAM at {base:#x}");
        }
    }
}

#[test]
fn the_last_object_of_the_heap_is_no_integer_even_with_a_constant_added() {
    let class = "Test = ( + other = ( ^ 1 ) - other = ( ^ 2 ) < other = ( ^ 3 )
        run = ( | sum | sum := 0.
            20000 timesRepeat: [ | it | it := Test new. sum := sum + (it + 1023) + (it - 1) + (it + sum) + (it < 0) ].
            sum println ) )";
    for mode in MODES {
        let run = Setup::new(mode).with(|setup| setup.config.ram_bytes = 1 << 17).run(&[class]);
        assert_eq!(run.words(), ["140000"], "{mode:?}");
        assert!(run.outcome.statistics.collections > 2);
    }
}
