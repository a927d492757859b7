//! Each group of instructions alone, and sites that name a type.

use picmode_runtime::{Error, Groups, Jit};
use picmode_sim::{Config, Engine};

use crate::{PIC, SOFTWARE, Setup, each};

/// Every check first passes, often enough to be optimised, and then fails.
const FAILING: &str = "Test = ( | old |
    below: a and: b = ( a < b ifTrue: [ ^ 1 ]. ^ 0 )
    in: array at: index = ( ^ array at: index )
    keep: it = ( old := it )
    size: it = ( ^ it length )
    run = ( | array sum | array := Array new: 3 withAll: 7. sum := 0. system fullGC.
        1 to: 300 do: [ :i |
            sum := sum + (self below: i and: 100) + (self in: array at: i % 3 + 1) + (self size: array). self keep: i ].
        sum println.
        (self below: 1.5 and: 2) println. (self below: 1 << 40 and: 2) println. (self size: 'four') println.
        self keep: (Array with: 5). array at: 2 put: (Array with: 6).
        40000 timesRepeat: [ Array new: 8 ].
        (old at: 1) println. ((self in: array at: 2) at: 1) println.
        self last: array )
    deep = ( ^ self deep + 1 )
    last: array = ( LAST ) )";

/// None, each alone, and all.
fn choices() -> impl Iterator<Item = Groups<Option<bool>>> {
    [0, 1, 2, 4, 8, 16, 31].into_iter().map(|bits: u32| {
        let [guards, compare, index, barrier, frames] = [0, 1, 2, 3, 4].map(|bit| Some(bits >> bit & 1 != 0));
        Groups { guards, compare, index, barrier, frames }
    })
}

#[test]
fn a_check_that_fails_has_the_same_effect_in_hardware_as_in_software() {
    let ends =
        [("self in: array at: 4", "out of bounds"), ("self in: array at: 0", "out of bounds"), ("self deep", "stack")];
    for (turn, groups) in choices().enumerate() {
        for (mode, jit) in [(PIC, Jit::Off), (SOFTWARE, Jit::Off), (PIC, Jit::Eager), (SOFTWARE, Jit::Eager)] {
            for (last, complaint) in ends {
                let setup = Setup::new(mode).with(|setup| {
                    (setup.options.groups, setup.options.jit, setup.options.placement) = (groups, jit, turn as u64);
                });
                let run = setup.run(&[FAILING.replace("LAST", last)]);
                let (error, case) = (run.outcome.result.unwrap_err().to_string(), (groups, mode, jit));
                assert_eq!(
                    Vec::from_iter(run.output.split_whitespace().take(6)),
                    ["3099", "1", "0", "4", "5", "6"],
                    "{case:?}"
                );
                assert!(error.contains(complaint), "{case:?}: {error}");
            }
        }
    }
}

#[test]
fn a_core_without_xcheck_refuses_its_groups() {
    let setup = Setup::new(PIC).with(|setup| (setup.config.checks, setup.options.groups.index) = (false, Some(true)));
    let result = setup.run(&["Test = ( run = ( ) )"]).outcome.result;
    assert!(matches!(&result, Err(Error::Unsupported(why)) if why.contains("needs Xcheck")), "{result:?}");
}

#[test]
fn sites_with_one_class_take_no_entry_and_no_guess_however_many_they_are() {
    let class = |turns: usize| {
        let sends = each(3000, |_| "x := it field. ".to_owned());
        format!(
            "Test = ( | field | field = ( ^ field ) ask: it = ( | x | {sends} ) run = ( {turns} timesRepeat: [ self ask: self ] ) )"
        )
    };
    let setup = Setup::new(PIC).with(|setup| (setup.engine, setup.config) = (Engine::Rtl, Config::default()));
    let [once, thrice] = [1, 3].map(|turns| setup.run(&[class(turns)]));
    assert!(once.words().is_empty() && thrice.words().is_empty());
    assert_eq!((thrice.outcome.statistics.pic_table_entries, thrice.counters.sends), (256, once.counters.sends));
}
