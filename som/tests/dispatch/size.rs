//! Programs that outgrow what the runtime starts with. Each test counts traps and reclaims, and times nothing.

use picmode_runtime::{Jit, Statistics};
use picmode_sim::Engine;

use crate::{PIC, SOFTWARE, Setup, each};

fn with_ram(setup: Setup, kibibytes: u32, jit: Jit) -> Setup {
    setup.with(|setup| (setup.config.ram_bytes, setup.options.jit) = (kibibytes << 10, jit))
}

/// `Test` with `run`, below a class whose `all` answers `count` by way of that many methods. Each has about 2 KiB of code
/// with few sends, calls to `super` and makes a block.
fn bulky(count: usize, run: &str) -> [String; 3] {
    let stores = "a := b. b := c. c := a. ".repeat(23);
    let methods = each(count, |n| format!("m{n}: x = ( {stores} ^ super next: [ x ] ) "));
    let calls = each(count, |n| format!("x := self m{n}: x. "));
    let bulk = format!("Bulk = Base ( | a b c | {methods} all = ( | x | x := 0. {calls} ^ x ) )");
    [format!("Test = Bulk ( run = ( {run} ) )"), bulk, "Base = ( next: block = ( ^ block value + 1 ) )".to_owned()]
}

#[test]
fn code_grows_past_the_reach_of_a_jump_and_once_warm_never_traps() {
    for mode in [PIC, SOFTWARE] {
        let [short, long] = [2, 5].map(|rounds| {
            let run =
                Setup::new(mode).run(&bulky(1500, &format!("{rounds} timesRepeat: [ self all ]. self all println")));
            assert_eq!(run.words(), ["1500"]);
            run.outcome.statistics
        });
        assert!(long.code_bytes > 5 << 19 && long.code_reclaims == 0, "{long:?}");
        assert!(long.host_calls <= short.host_calls + 2, "{short:?} {long:?}");
    }
}

#[test]
fn the_verilog_runs_and_collects_under_code_in_borrowed_segments() {
    for (mode, jit) in [(PIC, Jit::Off), (SOFTWARE, Jit::Eager)] {
        let mut setup = with_ram(Setup::new(mode), 32 << 10, jit);
        (setup.engine, setup.options.heap_bytes) = (Engine::Lockstep, Some(8 << 10));
        let run = setup.run(&bulky(800, "self all. self all println"));
        let Statistics { code_bytes, collections, code_reclaims, .. } = run.outcome.statistics;
        assert_eq!((run.words(), code_reclaims), (vec!["800"], 0));
        assert!(code_bytes > 3 << 19 && collections > 1, "{:?}", run.outcome.statistics);
    }
}

#[test]
fn the_heap_gets_its_loans_back_when_live_data_needs_them() {
    let fill = "| kept | self all. kept := Array new: 11. 1 to: 11 do: [ :i | kept at: i put: (Array new: 490000) ].
        system fullGC. self all println. (kept at: 11) length println";
    let run = Setup::new(PIC).run(&bulky(1200, fill));
    assert_eq!(run.words(), ["1200", "490000"]);
    assert!(run.outcome.statistics.code_reclaims > 0);
}

#[test]
fn garbage_does_not_keep_code_from_growing() {
    let run = Setup::new(PIC).run(&bulky(1200, "10 timesRepeat: [ Array new: 524000 ]. Object new. self all println"));
    let Statistics { full_collections, code_reclaims, .. } = run.outcome.statistics;
    assert_eq!((run.words(), full_collections, code_reclaims), (vec!["1200"], 1, 0));
}

#[test]
fn each_of_many_pairs_traps_once_although_they_hash_alike_and_are_optimised() {
    let mut classes = Vec::from_iter((0..300).map(|n| format!("K{n} = ( one = ( ^ 1 ) )")));
    let (sends, all) = ("sum := sum + it one. ".repeat(100), each(300, |n| format!("all append: K{n} new. ")));
    let test = format!(
        "Test = ( hit: it = ( | sum | sum := 0. {sends} ^ sum )
            run = ( | all sum | all := Vector new. sum := 0. {all}
                8 timesRepeat: [ all do: [ :it | sum := sum + (self hit: it) ] ]. sum println ) )"
    );
    classes.insert(0, test);
    for mode in [PIC, SOFTWARE] {
        let run = with_ram(Setup::new(mode), 32 << 10, Jit::Adaptive).run(&classes);
        assert_eq!(run.words(), ["240000"]);
        let statistics = run.outcome.statistics;
        assert!(
            (30_000..32_000).contains(&statistics.host_calls) && statistics.optimized_methods > 0,
            "{statistics:?}"
        );
    }
}

/// A class whose `coldN` run once each, and `hot` after each of them, by way of 20 methods.
fn hot_among_cold(cold: usize, work: &str, then: &str) -> [String; 1] {
    let methods = each(cold, |n| format!("cold{n}: x = ( {work} ^ x ) "))
        + &each(20, |n| format!("hot{n}: x = ( ^ x max: {n} ) "));
    let (hot, calls) =
        (each(20, |n| format!("self hot{n}: 1. ")), each(cold, |n| format!("self cold{n}: 1. self hot. ")));
    [format!(
        "Test = ( | a b | {methods} hot = ( {hot} ) fib: n = ( n < 2 ifTrue: [ ^ n ]. ^ (self fib: n - 1) + (self fib: n - 2) )
        run = ( {calls} {then} ) )"
    )]
}

#[test]
fn a_reclaim_evicts_what_is_cold_and_keeps_the_lines_of_what_is_hot() {
    let classes = hot_among_cold(300, &"a := b. b := a. ".repeat(120), "");
    for mode in [PIC, SOFTWARE] {
        let run = |ram| with_ram(Setup::new(mode), ram, Jit::Off).run(&classes).outcome.statistics;
        let (roomy, tight) = (run(32 << 10), run(256));
        let (recopied, relinked) =
            (tight.methods_compiled - roomy.methods_compiled, tight.pic_misses - roomy.pic_misses);
        // To drop everything would cost each reclaim 21 methods and 40 lines.
        assert!(tight.code_reclaims >= 4 && recopied < 21 * tight.code_reclaims / 3 * 2, "{roomy:?} {tight:?}");
        assert!(relinked < 40 * tight.code_reclaims, "{roomy:?} {tight:?}");
    }
}

#[test]
fn the_optimiser_gets_room_however_full_the_cache_is_of_code_that_ran_once() {
    let work = "x := (x * 3 + (Array with: x) length) % 1000. ".repeat(6);
    for cold in (60..200).step_by(20) {
        let run =
            with_ram(Setup::new(PIC), 256, Jit::Adaptive).run(&hot_among_cold(cold, &work, "(self fib: 27) println"));
        assert_eq!(run.words(), ["196418"]);
        assert!(run.outcome.compilations.iter().any(|it| it.method == "Test>>fib:"), "after {cold} methods");
    }
}

#[test]
fn eager_optimisation_settles_down_in_a_small_ram() {
    let methods =
        each(500, |n| format!("m{n}: x = ( x > {n} ifTrue: [ f := (self id: x) + {n} ]. ^ (self id: x + 1) % 1000 ) "));
    let groups = each(25, |g| {
        format!("g{g}: x = ( ^ {} x {} ) ", each(20, |n| format!("(self m{}: ", 20 * g + n)), ")".repeat(20))
    });
    let calls = each(25, |g| format!("x := self g{g}: x. "));
    for mode in [PIC, SOFTWARE] {
        let [short, long] = [40, 70].map(|rounds| {
            let run = format!("run = ( | x | x := 1. {rounds} timesRepeat: [ {calls} ]. x println )");
            let class = format!("Test = ( | f | id: x = ( ^ x ) {methods} {groups} {run} )");
            let run = with_ram(Setup::new(mode), 256, Jit::Eager).run(&[class]);
            assert_eq!(run.words(), ["1"]);
            run.outcome.statistics
        });
        assert!(long.code_reclaims > 0 && long.host_calls == short.host_calls, "{short:?} {long:?}");
    }
}

#[test]
fn symbols_are_freed_but_not_while_anything_holds_one() {
    let test = "Test = ( | field | doesNotUnderstand: selector arguments: arguments = ( ^ selector )
        late = ( ^ [ #literal9 ] value ) name: n = ( ^ ('made' + n) asSymbol )
        run = ( | local array wrong | local := self name: 1. field := self name: 2. array := Array with: (self name: 3).
            system global: #Kept put: (self name: 4). ('literal' + 9) asSymbol. self late. wrong := 0.
            5 to: 6000 do: [ :n | (self perform: (self name: n)) asString = ('made' + n) ifFalse: [ wrong := wrong + 1 ] ].
            wrong println.
            (local == (self name: 1)) println. (field == (self name: 2)) println. ((array at: 1) == (self name: 3)) println.
            (Kept == (self name: 4)) println. (self late == ('literal' + 9) asSymbol) println. self late println ) )";
    for (mode, jit) in [(PIC, Jit::Off), (SOFTWARE, Jit::Off), (PIC, Jit::Eager)] {
        let run = with_ram(Setup::new(mode), 128, jit).run(&[test]);
        assert_eq!(run.words(), ["0", "true", "true", "true", "true", "true", "#literal9"]);
    }
}

#[test]
fn live_symbols_may_take_more_room_than_the_statics_have() {
    let test =
        "Test = ( run = ( | all long | all := Array new: 3000. long := 'x'. 9 timesRepeat: [ long := long + long ].
        all doIndexes: [ :n | all at: n put: (long + n) asSymbol ].
        ((all at: 7) == (long + 7) asSymbol) println. (all at: 3000) length println ) )";
    assert_eq!(Setup::new(PIC).run(&[test]).words(), ["true", "516"]);
}
