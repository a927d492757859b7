//! Sites as they go from one receiver to many, and the choice of a mode.

use picmode_runtime::{Arithmetic, Dispatch, Error};
use picmode_sim::Engine;

use crate::{MODES, PIC, SOFTWARE, Setup, each, no_pic};

/// `count` classes, whose methods are by turns a constant, a body with a check and a call, and a program that sends to
/// ever more of them from each kind of site. An integer joins them after `integer_at` classes.
pub fn growing_sites(count: usize, integer_at: usize) -> (Vec<String>, Vec<String>) {
    let class = |n: usize| {
        let abs = [format!("^ {n}"), "^ v + 1".to_owned(), format!("^ (Array new: {n}) length")];
        format!("C{n} = ( | v | v: x = ( v := x ) abs = ( {} ) length = ( {0} ) )", abs[n % 3])
    };
    let value = |n: usize| if n % 6 == 4 { (1 << 30) - 1 } else { n };
    let make = |n| format!("all append: (C{n} new v: {}). self visit: all. ", value(n));
    let integer = |n| if n == integer_at { "all append: -7. self visit: all. " } else { "" };
    let test = format!(
        "Test = ( visit: all = ( | sum | sum := 0.
            all do: [ :it | sum := sum + it abs + (it perform: #abs). it class == Integer ifFalse: [ sum := sum + it length ] ].
            sum println )
        run = ( | all | all := Vector new. {} 'warm' println. self visit: all ) )",
        each(count, |n| integer(n).to_owned() + &make(n))
    );
    let (mut sum, mut expected) = (0, Vec::new());
    for n in 0..count {
        for added in (n == integer_at).then_some(14).into_iter().chain([3 * [n, value(n) + 1, n][n % 3]]) {
            sum += added;
            expected.push(sum.to_string());
        }
    }
    expected.extend(["warm".to_owned(), sum.to_string()]);
    ([test].into_iter().chain((0..count).map(class)).collect(), expected)
}

#[test]
fn a_site_answers_rightly_at_every_number_of_receivers_and_whenever_an_integer_comes() {
    for (mode, integer_at) in MODES.into_iter().flat_map(|mode| [0, 1, 5, 12].map(|at| (mode, at))) {
        let (classes, expected) = growing_sites(40, integer_at);
        let setup = Setup::new(mode).with(|setup| setup.options.collect_always = integer_at == 5);
        assert_eq!(setup.run(&classes).words(), expected, "{mode:?}, an integer at {integer_at}");
    }
}

#[test]
fn a_site_answers_rightly_while_it_counts_and_whichever_receiver_becomes_the_commonest() {
    // `Big`'s body gives up, since its sum overflows. `Nil new` is an instance of `Nil` other than `nil`.
    let receivers = ["nil", "true", "false", "7", "-1073741824", "Nil new", "Big new set", "Small new set", "'ab'"];
    let answers = [1, 0, 0, 0, 0, 1, 1 << 30, 4, 0];
    let helpers =
        ["Small = ( | v | set = ( v := 3 ) isNil = ( ^ v + 1 ) )", "Big = Small ( set = ( v := 1073741823 ) )"];
    for (mode, blocks) in [(PIC, 0), (SOFTWARE, 0), (SOFTWARE, 3)] {
        for first in 0..receivers.len() {
            let order: Vec<usize> = (0..receivers.len()).map(|step| (first + step) % receivers.len()).collect();
            let meet = |step| format!("self meet: ({}) times: {}. ", receivers[order[step]], 100 * step + 1);
            let test = format!(
                "Test = ( | all | ask: it = ( | x | x := it isNil. x == true ifTrue: [ ^ 1 ]. x == false ifTrue: [ ^ 0 ]. ^ x )
                    meet: it times: n = ( all append: it. n timesRepeat: [ self ask: it ].
                        all do: [ :each | (self ask: each) println ] )
                    run = ( all := Vector new. {} {} ) )",
                "self ask: [ ]. ".repeat(blocks),
                each(order.len(), meet)
            );
            let met = (1..=order.len()).flat_map(|count| &order[..count]);
            let expected: Vec<String> = met.map(|&index| answers[index].to_string()).collect();
            assert_eq!(Setup::new(mode).run(&[&test, helpers[0], helpers[1]]).words(), expected, "{mode:?} {test}");
        }
    }
}

#[test]
fn a_rarely_used_site_does_not_call_the_host_once_the_program_is_warm() {
    let class = |turns: usize| {
        format!(
            "Test = ( turn = ( #('a' #b #(1)) do: [ :it | it length ] )
                run = ( self turn. 30000 timesRepeat: [ ]. system ticks. {turns} timesRepeat: [ self turn ] ) )"
        )
    };
    let [few, many] = [1, 1000].map(|turns| Setup::new(SOFTWARE).run(&[class(turns)]));
    assert!(few.words().is_empty() && many.words().is_empty());
    assert_eq!(few.outcome.statistics.host_calls, many.outcome.statistics.host_calls);
}

#[test]
fn software_dispatch_agrees_with_the_model_on_a_core_without_xpic() {
    let (classes, expected) = growing_sites(12, 3);
    let run =
        Setup::new(SOFTWARE).with(|setup| (setup.engine, setup.config) = (Engine::Lockstep, no_pic())).run(&classes);
    assert_eq!(run.words(), expected);
    assert!(run.counters.checked > 0 && run.counters.sends == 0);
}

#[test]
fn a_warm_megamorphic_site_never_calls_the_host() {
    let class = |turns: usize| {
        let methods = each(600, |n| format!("m{n} = ( ^ {n} ) "));
        let fill = each(600, |n| format!("blocks append: [ {n} ]. selectors append: #m{n}. "));
        format!(
            "Test = ( {methods} run = ( | blocks selectors sum | blocks := Vector new. selectors := Vector new. {fill}
                sum := 0.
                {turns} timesRepeat: [
                    blocks do: [ :it | sum := sum + it value ]. selectors do: [ :it | sum := sum + (self perform: it) ] ].
                sum println ) )"
        )
    };
    for mode in [PIC, SOFTWARE] {
        let [once, thrice] = [1, 3].map(|turns| Setup::new(mode).run(&[class(turns)]));
        assert_eq!(thrice.words(), [(3 * 600 * 599).to_string()]);
        assert_eq!(once.outcome.statistics.host_calls, thrice.outcome.statistics.host_calls, "{mode:?}");
    }
}

#[test]
fn a_method_too_long_for_its_branches_to_reach_their_cold_words_still_runs() {
    let sends = "sum := sum + it length + (sum & 1). ".repeat(300);
    let class = format!("Test = ( run = ( | sum | sum := 0. #('ab' #(1 2) #ab) do: [ :it | {sends} ]. sum println ) )");
    MODES.into_iter().for_each(|mode| assert_eq!(Setup::new(mode).run(&[&class]).words(), ["1800"]));
}

#[test]
fn arithmetic_follows_dispatch_and_a_core_without_xpic_refuses_what_needs_it() {
    let run = |xpic: bool, dispatch, arithmetic| {
        let setup = Setup::new(PIC).with(|setup| {
            (setup.options.dispatch, setup.options.arithmetic) = (dispatch, arithmetic);
            setup.config = if xpic { setup.config.clone() } else { no_pic() };
        });
        setup.run(&["Test = ( run = ( (1.5 abs + 1) println ) )"])
    };
    let (software, tagged) = (Some(Dispatch::Software), Some(Arithmetic::Tagged));
    for (run, sends) in [(run(false, None, None), 0), (run(true, software, None), 0), (run(true, software, tagged), 1)]
    {
        assert_eq!((run.words(), run.counters.sends), (vec!["2.5"], sends));
    }
    assert!(run(true, None, None).counters.sends > 1);
    for (run, name) in [(run(false, Some(Dispatch::Pic), None), "PIC dispatch"), (run(false, None, tagged), "tagged")] {
        let Err(Error::Unsupported(message)) = run.outcome.result else { panic!("{:?}", run.outcome.result) };
        assert!(message.starts_with(name) && message.contains("needs Xpic"), "{message}");
    }
}
