//! The cycle counts of `docs/results.md`: the code that the copier emits, warm, on the Verilog.

use picmode_sim::{Config, Engine};

use crate::{Mode, PIC, SOFTWARE, Setup, each};
use Receivers::{InTurn, LastOf, One};

const TURNS: u64 = 480;

/// What `it := it next` goes through.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Receivers {
    One,
    /// Instances of this many classes, round and round.
    InTurn(usize),
    /// Instances of this many classes once, and then the last for ever.
    LastOf(usize),
}

/// The cycles of one more run of a loop of `TURNS` turns around `body`. The copier knows nothing of `a`, `b`, `items`,
/// `none` and `it`.
fn cycles(mode: Mode, body: &str, receivers: Receivers) -> u64 {
    let class = |n| {
        format!(
            "C{n} = ( | field next | field = ( ^ field ) field: x = ( field := x ) next = ( ^ next )
        next: x = ( next := x ) leaf = ( [ false ] whileTrue: [ ] ) )"
        )
    };
    let (classes, after_last) = match receivers {
        One => (1, "it"),
        InTurn(classes) => (classes, "it"),
        LastOf(classes) => (classes, "last"),
    };
    let chain = each(classes - 1, |n| format!("it := C{} new next: it. ", n + 1));
    // A host call, late enough to end any count of an inline cache.
    let settle = if receivers == One { "" } else { "30000 timesRepeat: [ ]. system ticks." };
    let [short, long] = [2, 3].map(|runs| {
        let test = format!(
            "Test = ( | kept array |
                it: first a: a b: b array: items none: none = ( | x it |
                    x := 0. it := first. 1 to: {TURNS} do: [ :i | {body} ]. kept := x. ^ it )
                loop: it = ( ^ self it: it a: 3 b: -4 array: array none: nil )
                run = ( | it last | array := Array new: 5. it := last := C0 new. {chain} last next: {after_last}.
                    it := self loop: it. {settle} {runs} timesRepeat: [ it := self loop: it ] ) )"
        );
        let mut setup = Setup::new(mode).with(|setup| setup.engine = Engine::Rtl);
        if mode == SOFTWARE {
            setup.config = Config::named("baseline").unwrap();
        }
        let run = setup.run(&[test].into_iter().chain((0..classes).map(class)).collect::<Vec<_>>());
        run.words();
        run.counters.core_time()
    });
    long - short
}

/// The body, what it meets, and its cycles under `PIC` and under `SOFTWARE`.
const COSTS: [(&str, Receivers, [f64; 2]); 19] = [
    ("x := it field", One, [2.0, 4.0]),
    ("it field: a", One, [2.0, 7.0]),
    ("x := none isNil", One, [2.0, 2.0]),
    ("x := items at: a", One, [3.0, 9.0]),
    ("x := a * b", One, [9.0, 9.0]),
    ("it leaf", One, [8.0, 10.0]),
    ("it := it next", InTurn(2), [2.0, 7.0]),
    ("it := it next", InTurn(4), [2.0, 7.8]),
    ("it := it next", InTurn(8), [3.4, 11.0]),
    ("it := it next", InTurn(16), [2.7, 11.0]),
    ("it := it next", LastOf(4), [2.0, 4.0]),
    ("it := it next", LastOf(16), [2.0, 4.0]),
    ("x := x + 1", One, [1.0, 2.0]),
    ("x := x - 1", One, [1.0, 2.0]),
    ("x := x + a", One, [1.0, 4.0]),
    ("x := x + b", One, [1.0, 5.0]),
    ("x := b - a", One, [1.0, 4.0]),
    ("x := a - b", One, [1.0, 5.0]),
    ("a < b ifTrue: [ ^ 0 ]", One, [1.0, 3.0]),
];

#[test]
fn sends_and_sums_take_the_cycles_that_the_manual_gives() {
    let empty = [PIC, SOFTWARE].map(|mode| cycles(mode, "", One));
    let measured = COSTS.map(|(body, receivers, _)| {
        let each = |index: usize, mode| (cycles(mode, body, receivers) - empty[index]) as f64 / TURNS as f64;
        (body, receivers, [each(0, PIC), each(1, SOFTWARE)].map(|cycles| (10.0 * cycles).round() / 10.0))
    });
    // A baseline slower than this would flatter PIC mode, whatever the manual says.
    for (bounded, most) in [("x := it field", 6.0), ("x := x + a", 7.0), ("x := x + b", 7.0), ("x := x + 1", 4.0)] {
        let (.., [_, software]) = measured.iter().find(|(body, ..)| *body == bounded).unwrap();
        assert!(*software <= most, "`{bounded}` takes {software} cycles in software");
    }
    assert_eq!(measured, COSTS);
}
