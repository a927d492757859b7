//! The layouts: what each copies, where it puts it, and that it runs as the whole method does.

use picmode_runtime::profile::{Profile, Profiler};
use picmode_runtime::{Error, Framing, Jit, Layout};
use picmode_sim::Engine;

use crate::manager::{cramped, too_much_code};
use crate::{Mode, PIC, Run, SOFTWARE, Setup, each};

const PIECEMEAL: [Layout; 3] = [Layout::Block, Layout::Merge, Layout::Profile];

fn laid_out(mode: Mode, layout: Layout) -> Setup {
    Setup::new(mode).with(|setup| setup.options.layout = layout)
}

/// Profiles a run on the model.
pub fn profiled(setup: Setup, class: &str) -> (Run, Profile) {
    let profiler = Profiler::default();
    let run = setup.with(|setup| setup.options.profiler = Some(profiler.clone())).run(&[class]);
    (run, profiler.finish())
}

/// For each copy of a method, in the order of their addresses: the lines of source that its code stands for.
fn lines_of_copies(profile: &Profile, name: &str) -> Vec<Vec<u32>> {
    let copies = profile.code.iter().filter(|code| code.name == name);
    let lines = |code: &picmode_runtime::profile::Code| {
        let sites = code.words.iter().filter_map(|word| word.site.as_ref()?.place.as_ref());
        sites.map(|place| place.line).collect::<Vec<_>>()
    };
    copies.map(lines).collect()
}

/// `step:` has one send on each of lines 2, 4, 5 and 6. Line 4 runs for 0 alone.
fn steps(calls: &str) -> String {
    format!(
        "Test = ( step: n = (
            (self isZero: n)
                ifTrue: [
                    self rare ]
                ifFalse: [ self common ].
            self last )
        isZero: n = ( ^ n = 0 ) rare = ( ) common = ( ) last = ( ) run = ( {calls} ) )"
    )
}

fn copies_of_step(layout: Layout, calls: &str) -> Vec<Vec<u32>> {
    let (run, profile) = profiled(laid_out(PIC, layout), &steps(calls));
    assert!(run.words().is_empty());
    lines_of_copies(&profile, "Test>>step:")
}

#[test]
fn a_method_is_copied_whole_and_blocks_in_the_order_in_which_they_first_run() {
    assert_eq!(copies_of_step(Layout::Method, "self step: 1"), [[2, 4, 5, 6]]);
    for layout in PIECEMEAL {
        assert_eq!(copies_of_step(layout, "self step: 1"), [[2], [5], [6]], "{layout:?}");
    }
    assert_eq!(copies_of_step(Layout::Block, "#(1 0 1 0) do: [ :n | self step: n ]"), [[2], [5], [6], [4]]);
}

#[test]
fn merging_follows_fall_through_and_jumps_and_leaves_the_rest_behind() {
    let merged = copies_of_step(Layout::Merge, "#(0 0 1 1 0 1) do: [ :n | self step: n ]");
    assert_eq!(merged, [&[2][..], &[4], &[6], &[2, 4, 6], &[5]]);
}

#[test]
fn a_hot_block_is_gathered_with_its_warm_neighbours_and_the_commoner_way_first() {
    let once = copies_of_step(Layout::Profile, "0 to: 200 do: [ :n | self step: n ]");
    assert_eq!(once, [&[2][..], &[4], &[6], &[5], &[2, 5, 6]]);
    let now_and_then = copies_of_step(Layout::Profile, "0 to: 200 do: [ :n | self step: n % 8 ]");
    assert_eq!(now_and_then.last().unwrap(), &[2, 5, 6, 4]);
}

#[test]
fn once_warm_a_layout_calls_the_host_no_more_and_gathered_code_is_as_short_as_a_whole_method() {
    let class = |turns| {
        format!(
            "Test = ( clip: n = ( n > 0 ifTrue: [ n < 5 ifTrue: [ ^ n ] ]. ^ 0 )
                run = ( | sum | sum := 0. 1 to: {turns} do: [ :n | sum := sum + (self clip: 3) ]. sum > 0 ) )"
        )
    };
    for mode in [PIC, SOFTWARE] {
        let [method, block, merge, profile] =
            [Layout::Method, Layout::Block, Layout::Merge, Layout::Profile].map(|layout| {
                let [short, long] = [1000, 2000].map(|turns| laid_out(mode, layout).run(&[class(turns)]));
                assert!(long.words().is_empty());
                assert_eq!(short.outcome.statistics.host_calls, long.outcome.statistics.host_calls, "{layout:?}");
                (long.counters.instructions - short.counters.instructions) / 1000
            });
        assert!(block > method, "{block} {method}");
        assert_eq!([merge, profile], [method; 2], "{mode:?}");
    }
}

#[test]
fn a_block_does_not_test_a_global_that_was_bound_before_it_first_ran() {
    let class = |turns| {
        format!(
            "Test = ( run = ( | it | system global: #Late put: 'late'.
                1 to: {turns} do: [ :n | it := Late ]. it println ) )"
        )
    };
    let [method, merge] = [Layout::Method, Layout::Merge].map(|layout| {
        let [short, long] = [1000, 2000].map(|turns| laid_out(PIC, layout).run(&[class(turns)]));
        assert_eq!(long.words(), ["late"]);
        (long.counters.instructions - short.counters.instructions) / 1000
    });
    assert_eq!(method, merge + 1);
}

/// Entries move under recursion, sends to `super` and a polymorphic site, while the ways of branches change.
#[test]
fn code_that_is_gathered_under_live_activations_runs_on_the_verilog_as_on_the_model() {
    let base = "Base = ( fib: n = ( n < 2 ifTrue: [ ^ n ]. ^ (self fib: n - 1) + (self fib: n - 2) )
        ifTrue: block = ( ^ block value ) )";
    let test = "Test = Base ( fib: n = ( | twice | n > 20 ifFalse: [ twice := 2 ]. ^ super fib: n * twice / 2 )
        pick: it = ( | n | n := 1. it ifTrue: [ n := n + 1 ]. ^ n )
        run = ( | sum | sum := 0.
            (Array with: self with: Base new) do: [ :it | (it fib: 12) println ].
            1 to: 300 do: [ :n | sum := sum + (self pick: n > 100) + (self pick: self) ]. sum println ) )";
    for layout in PIECEMEAL {
        for (mode, activation) in [(PIC, Framing::Lazy), (SOFTWARE, Framing::Cloned)] {
            let setup = laid_out(mode, layout).with(|setup| {
                (setup.engine, setup.options.activation) = (Engine::Lockstep, activation);
            });
            let run = setup.run(&[test, base]);
            assert_eq!(run.words(), ["144", "144", "1100"], "{layout:?}");
            assert_eq!(run.outcome.statistics.regions_copied > 0, layout != Layout::Block);
        }
    }
}

#[test]
fn every_layout_outlives_the_reclaiming_of_the_code_cache() {
    let branches = each(6, |n| format!("x % 7 = {n} ifTrue: [ y := y + (self twice: {n}) ] ifFalse: [ y := y + 1 ]. "));
    let methods = each(70, |n| format!("m{n}: x = ( | y | y := 0. {branches} ^ y ) "));
    let calls = each(70, |n| format!("0 to: 69 do: [ :x | sum := sum + (self m{n}: x) ]. "));
    let hot = format!(
        "Test = ( {methods} twice: x = ( ^ x * 2 ) run = ( | sum | sum := 0. 2 timesRepeat: [ {calls} ]. sum println ) )"
    );
    let (nested, expected) = too_much_code(70);
    let others =
        [(PIC, Framing::Cloned, Jit::Off), (SOFTWARE, Framing::Lazy, Jit::Adaptive), (PIC, Framing::Eager, Jit::Eager)];
    for layout in PIECEMEAL {
        for (mode, activation, jit) in others {
            let setup = laid_out(mode, layout).with(cramped).with(|setup| {
                (setup.options.activation, setup.options.jit, setup.options.collect_always) = (activation, jit, true);
            });
            let (hot, nested) = (setup.run(&[&hot]), setup.run(&nested));
            assert_eq!(hot.words(), [(2 * 70 * 10 * (30 + 6 * 6)).to_string()]);
            assert_eq!(nested.words(), expected);
            assert!(hot.outcome.statistics.code_reclaims > 0 && nested.outcome.statistics.code_reclaims > 0);
        }
    }
}

#[test]
fn an_error_in_gathered_code_has_the_backtrace_of_the_whole_method() {
    let class = "Test = ( at: n = ( n > 0 ifTrue: [
            ^ (Array new: 99) at: n ] )
        run = ( 0 to: 100 do: [ :n |
            self at: n ] ) )";
    for layout in PIECEMEAL {
        let result = laid_out(PIC, layout).run(&[class]).outcome.result;
        let Err(Error::Runtime { backtrace, .. }) = result else { panic!("{result:?}") };
        let ours: Vec<_> = backtrace.activations[1..3].iter().map(|place| (&*place.method, place.line)).collect();
        assert_eq!(ours, [("Test>>at:", 2), ("Test>>run", 4)]);
    }
}
