//! The cycle counts of `docs/dispatch.md`: the code that the copier emits, warm, on the Verilog.

use picmode_sim::Engine;

use crate::{Mode, PIC, SOFTWARE, Setup, each, no_pic};

const TURNS: u64 = 480;

/// The cycles of `TURNS` more turns of a loop around `body`, in which `it` is an instance of each of `classes` classes
/// in turn. The copier knows nothing of `a`, `b`, `array` and `it`.
fn cycles(mode: Mode, body: &str, classes: usize) -> u64 {
    let class = |n| {
        format!(
            "C{n} = ( | field next | field = ( ^ field ) field: x = ( field := x ) next = ( ^ next )
        next: x = ( next := x ) call = ( field isNil ifTrue: [ ^ self ] ) leaf = ( [ false ] whileTrue: [ ] ) )"
        )
    };
    let ring = each(classes - 1, |n| format!("it := C{} new next: it. ", n + 1));
    let [short, long] = [TURNS, 2 * TURNS].map(|turns| {
        let test = format!(
            "Test = ( it: it a: a b: b array: array = ( | x | x := 0. 1 to: {turns} do: [ :i | {body} ]. ^ x )
                run = ( | it last | it := last := C0 new. {ring} last next: it.
                    self it: it a: 3 b: -4 array: (Array new: 5) ) )"
        );
        let mut setup = Setup::new(mode).with(|setup| setup.engine = Engine::Rtl);
        if mode == SOFTWARE {
            setup.config = no_pic();
        }
        let run = setup.run(&[test].into_iter().chain((0..classes).map(class)).collect::<Vec<_>>());
        run.words();
        run.counters.core_time()
    });
    long - short
}

/// The body, the classes that it meets, and its cycles under `PIC` and under `SOFTWARE`.
const COSTS: [(&str, usize, [f64; 2]); 15] = [
    ("x := it field", 1, [2.0, 4.0]),
    ("it field: a", 1, [2.0, 4.0]),
    ("x := array at: a", 1, [8.0, 9.0]),
    ("x := a * b", 1, [11.0, 9.0]),
    ("it := it next", 2, [9.0, 7.5]),
    ("it := it next", 4, [9.0, 11.5]),
    ("it := it next", 8, [9.0, 15.8]),
    ("it := it next", 16, [9.0, 15.0]),
    ("x := x + 1", 1, [1.0, 2.0]),
    ("x := x - 1", 1, [1.0, 2.0]),
    ("x := x + a", 1, [1.0, 4.0]),
    ("x := x + b", 1, [1.0, 5.0]),
    ("x := b - a", 1, [1.0, 4.0]),
    ("x := a - b", 1, [1.0, 5.0]),
    ("a < b ifTrue: [ ^ 0 ]", 1, [3.0, 3.0]),
];

#[test]
fn sends_and_sums_take_the_cycles_that_the_manual_gives() {
    let empty = [PIC, SOFTWARE].map(|mode| cycles(mode, "", 1));
    let measured = COSTS.map(|(body, classes, _)| {
        let each = |index: usize, mode| (cycles(mode, body, classes) - empty[index]) as f64 / TURNS as f64;
        (body, classes, [each(0, PIC), each(1, SOFTWARE)].map(|cycles| (10.0 * cycles).round() / 10.0))
    });
    assert_eq!(measured, COSTS);
}
