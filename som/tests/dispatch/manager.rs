//! The PIC manager. The model reports any line that is changed without a fence.

use picmode_runtime::Error;
use picmode_sim::Engine;

use crate::sends::growing_sites;
use crate::{MODES, PIC, SOFTWARE, Setup, each};

/// With the least RAM: 50 KiB for code, and a table of at most 512 entries.
pub fn cramped(setup: &mut Setup) {
    setup.config.ram_bytes = 1 << 17;
}

/// Each mode on the model, and then the two pure ones in lockstep.
fn everywhere() -> impl Iterator<Item = Setup> {
    let lockstep = [PIC, SOFTWARE].map(|mode| Setup::new(mode).with(|setup| setup.engine = Engine::Lockstep));
    MODES.map(Setup::new).into_iter().chain(lockstep).map(|setup| setup.with(cramped))
}

#[test]
fn a_site_lists_the_classes_of_its_receivers_in_every_mode() {
    let class = "Test = ( run = ( | all |
        all := Array with: 1.5 with: 'a' with: [ 3 ].
        2 timesRepeat: [ all do: [ :it | it hashcode ] ].
        (all at: 1) + 1. 1 + 1 ) )";
    for mode in MODES {
        let sites = Setup::new(mode).run(&[class]).outcome.sites;
        let ours = |selector: &str| -> Vec<_> {
            let sites = sites.iter().filter(|site| site.place.method == "Test>>run" && site.selector == selector);
            sites.map(|site| (site.place.line, site.place.in_block, site.receivers.join(", "))).collect()
        };
        assert_eq!(ours("hashcode"), [(3, true, "Double, String, a block in Test>>run (line 2)".to_owned())]);
        assert_eq!(ours("with:with:with:"), [(2, false, "Array class".to_owned())]);
        assert_eq!(ours("+"), [(4, false, "Double".to_owned())], "a sum of small integers is no send");
    }
}

#[test]
fn lines_that_hold_a_global_go_when_it_changes() {
    let test = "Test = ( limit = ( ^ Limit ) next = ( ^ self limit + 1 )
        show = ( (Array with: self with: Other new) do: [ :it | it limit println. it next println ] )
        run = ( #(1 1 2 2.5 3) do: [ :value | system global: #Limit put: value. self show ] ) )";
    let expected = ["1 2", "1 2", "2 3", "2.5 3.5", "3 4"].map(|pair| format!("{pair} {pair}")).join(" ");
    for setup in everywhere() {
        let run = setup.run(&[test, "Other = Test ( )"]);
        assert_eq!(run.words().join(" "), expected);
        assert_eq!(run.outcome.statistics.invalidations, 2, "each site once, at the first change");
    }
}

#[test]
fn loading_a_class_changes_a_global_under_a_line() {
    let test = "Test = ( late = ( ^ Late ) show = ( self late println )
        run = ( system global: #Late put: nil. self show. system load: #Late. self show ) )";
    for mode in MODES {
        let run = Setup::new(mode).run(&[test, "Late = ( )"]);
        assert_eq!((run.words(), run.outcome.statistics.invalidations), (vec!["nil", "Late"], 1));
    }
}

#[test]
fn a_send_finds_the_new_method_when_a_name_is_bound_to_another_class() {
    let test = "Test = ( show = ( Shape sides println. Shape new name println. self extra println )
        extra = ( ^ Extra ) unknownGlobal: name = ( ^ #unbound )
        run = ( system load: #Shape. system load: #Square. self show.
            system global: #Shape put: Square. system global: #Extra put: 5. self show ) )";
    let shapes = [
        "Shape = ( name = ( ^ #shape ) ---- sides = ( ^ 0 ) )",
        "Square = Shape ( name = ( ^ #square ) ---- sides = ( ^ 4 ) )",
    ];
    for setup in everywhere() {
        assert_eq!(setup.run(&[test, shapes[0], shapes[1]]).words(), ["0", "#shape", "#unbound", "4", "#square", "5"]);
    }
}

/// 800 pairs of a site and a type, each used twice.
fn many_lines() -> (String, String) {
    let blocks = each(40, |index| format!("all append: [ {index} ]. "));
    let sends = "sum := sum + b value. ".repeat(20);
    let class = format!(
        "Test = ( run = ( | all sum | all := Vector new. sum := 0. {blocks}
            2 timesRepeat: [ all do: [ :b | {sends} ] ]. sum println ) )"
    );
    (class, (2 * 20 * (0..40).sum::<u32>()).to_string())
}

#[test]
fn the_table_grows_and_then_sites_overflow_it_with_hardly_a_trap_more() {
    let (class, sum) = many_lines();
    assert_eq!(Setup::new(PIC).run(&["Test = ( run = ( ) )"]).outcome.statistics.pic_table_entries, 256);
    for engine in [Engine::Model, Engine::Lockstep] {
        let setup = Setup::new(PIC).with(|setup| setup.engine = engine);
        let (roomy, full) = (setup.run(&[&class]), setup.with(cramped).run(&[&class]));
        assert_eq!([roomy.words(), full.words()], [[&sum], [&sum]]);
        let (roomy, full) = (roomy.outcome.statistics, full.outcome.statistics);
        assert_eq!((roomy.pic_table_entries, full.pic_table_entries), (4096, 512));
        assert!(roomy.overflowed_sites == 0 && full.overflowed_sites > 5, "{roomy:?} {full:?}");
        assert!(roomy.pic_misses < 1000 && full.pic_misses < roomy.pic_misses + 10, "{roomy:?} {full:?}");
    }
}

/// Methods that together overfill the code cache, run from under every kind of activation: a loop, a block, a home, a
/// call to `super`, a site's stub, a polymorphic call, the send of a failed sum, `perform:` and a general variant.
pub fn too_much_code(methods: usize) -> ([String; 2], Vec<String>) {
    let statements = "x := (a at: 1) + (self twice: x) - x - 1. ".repeat(12);
    let bulk = each(methods, |n| format!("m{n} = ( | a x | a := Array with: 1. x := {n}. {statements} ^ x ) "));
    let all = each(methods, |n| format!("self m{n} + "));
    let base = format!(
        "Base = ( {bulk} twice: x = ( ^ x * 2 ) bulk = ( ^ {all} 0 ) go = ( ^ self bulk )
            + n = ( ^ self bulk + n ) length = ( ^ self + 1 ) ifTrue: block = ( ^ block value )
            doesNotUnderstand: selector arguments: arguments = ( ^ self perform: #go ) )"
    );
    let test = "Test = Base ( go = ( ^ super go + 1 )
        deep: n = ( n = 0 ifTrue: [ ^ self missing ]. ^ (self deep: n - 1) + 1 )
        find = ( #(1 2) do: [ :it | it = 2 ifTrue: [ ^ self length + it ]. self bulk ] )
        run = ( | kept | kept := 'kept' + 1.
            (Array with: Base new with: self) do: [ :it | it go println ].
            (self deep: 20) println. self find println.
            (self ifTrue: [ self bulk ]) println. kept println ) )";
    let sum: usize = (0..methods).sum();
    let expected = [0, 1, 21, 3, 0].map(|more| (sum + more).to_string()).into_iter().chain(["kept1".to_owned()]);
    ([test.to_owned(), base], expected.collect())
}

#[test]
fn a_full_code_cache_is_reclaimed_under_live_activations() {
    let (classes, expected) = too_much_code(70);
    for mut setup in everywhere() {
        setup.options.collect_always = setup.engine == Engine::Model;
        let run = setup.run(&classes);
        assert_eq!(run.words(), expected);
        assert!(run.outcome.statistics.code_reclaims >= 7, "{:?}", run.outcome.statistics);
        let sites = run.outcome.sites.iter().filter(|site| site.place.method == "Base>>m0" && site.selector == "at:");
        assert_eq!(sites.count(), 12, "a site is one record, however often it is copied");
    }
}

#[test]
fn stubs_alone_can_fill_the_code_cache() {
    let (classes, expected) = growing_sites(90, 50);
    let run = Setup::new(SOFTWARE).with(cramped).run(&classes);
    assert_eq!(run.words(), expected);
    assert!(run.outcome.statistics.code_reclaims > 0);
}

#[test]
fn lines_go_into_the_code_cache_when_their_own_space_is_full() {
    let blocks = each(100, |n| format!("all append: [ :x | x + {n} + 1 + 2 ]. "));
    let class = format!(
        "Test = ( run = ( | all sum | all := Vector new. sum := 0. {blocks}
            all do: [ :b | sum := b value: sum. b value: 1 ]. all do: [ :b | sum := b value: sum ]. sum println ) )"
    );
    let run = Setup::new(PIC).with(cramped).run(&[class]);
    assert_eq!(run.words(), [(2 * (3..103).sum::<u32>()).to_string()]);
    let statistics = run.outcome.statistics;
    assert_eq!(statistics.code_reclaims, 0, "300 lines of 52 bytes, where their own space has 10 KiB");
}

#[test]
fn a_backtrace_is_whole_after_code_has_moved() {
    let ([_, base], _) = too_much_code(70);
    let test =
        "Test = Base ( inner = ( self bulk. #() at: 1 ) outer = ( self bulk. self inner ) run = ( self outer ) )";
    for mode in [PIC, SOFTWARE] {
        let run = Setup::new(mode).with(cramped).run(&[test, &base]);
        let Err(Error::Runtime { backtrace, .. }) = run.outcome.result else { panic!("{:?}", run.outcome.result) };
        let methods: Vec<_> = backtrace.activations.iter().map(|activation| &activation.method).take(4).collect();
        assert_eq!(methods, ["Array>>at:", "Test>>inner", "Test>>outer", "Test>>run"]);
        assert!(run.outcome.statistics.code_reclaims > 0);
    }
}

#[test]
fn running_code_that_alone_overfills_the_cache_is_an_error_that_says_so() {
    let statements = "x := x + (x * 1) - x. ".repeat(100);
    let chain = each(40, |n| format!("m{n}: x = ( {statements} ^ (self m{}: x) + 1 ) ", n + 1));
    for mode in [PIC, SOFTWARE] {
        let run = Setup::new(mode).with(cramped).run(&[format!("Test = ( {chain} run = ( self m0: 1 ) )")]);
        let Err(Error::Limit(message)) = run.outcome.result else { panic!("{:?}", run.outcome.result) };
        assert!(message.contains("the code cache is full"), "{message}");
    }
}
