//! Garbage collection keeps what is reachable, and reuses the rest.

use picmode_runtime::Jit;
use picmode_sim::Config;

use crate::{Run, run, run_classes, run_on};

fn in_heap(heap_bytes: u64, members: &str) -> Run {
    run_classes(&Config::default(), &[&format!("Test = ( {members} )")], |options| {
        options.heap_bytes = Some(heap_bytes);
    })
}

fn always(members: &str) -> Run {
    run_classes(&Config::default(), &[&format!("Test = ( {members} )")], |options| options.collect_always = true)
}

/// Replaces the elements of a ring of 200 pairs, `turns` times in all.
fn churn(turns: u32) -> String {
    format!(
        "run = ( | ring sum | ring := Array new: 200. sum := 0.
            1 to: {turns} do: [ :i | ring at: (i % 200) + 1 put: (Pair withKey: i andValue: (Array new: 3)) ].
            ring do: [ :pair | sum := sum + {turns} - pair key ]. sum println )"
    )
}

#[test]
fn ten_times_the_allocation_takes_the_same_heap_and_ten_times_the_work() {
    let [none, short, long] = [200, 10_200, 100_200].map(|turns| in_heap(64 << 10, &churn(turns)));
    [&none, &short, &long].iter().for_each(|run| assert_eq!(run.printed(), format!("{}\n", (0..200).sum::<u32>())));
    let ratio = |count: fn(&Run) -> u64| (count(&long) - count(&none)) as f64 / (count(&short) - count(&none)) as f64;
    assert!((9.5..10.5).contains(&ratio(|run| run.counters.instructions)));
    assert!((9.0..11.0).contains(&ratio(|run| run.statistics.collections)));
    assert_eq!(long.statistics.host_calls, short.statistics.host_calls);
}

#[test]
fn the_example_collects_as_often_as_the_manual_says() {
    let mut options = crate::copied(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/Churn.som"));
    (options.arguments, options.heap_bytes) = (vec!["20000".to_owned()], Some(256 << 10));
    let run = run_on(&Config::default(), options);
    assert_eq!((run.printed(), run.statistics.collections), ("replaced 20000 pairs\n", 13));
}

#[test]
fn twenty_megabytes_stay_alive_in_the_default_heap_without_a_full_collection() {
    // Each node takes 64 bytes.
    let run = run("run = ( | list sum | sum := 0.
        1 to: 327680 do: [ :i | | node | node := Array new: 13. node at: 1 put: list. node at: 13 put: i % 7. list := node ].
        10000 timesRepeat: [ Array new: 250 ].
        [ list isNil ] whileFalse: [ sum := sum + (list at: 13). list := list at: 1 ]. sum println )");
    assert_eq!(run.printed(), format!("{}\n", (1..=327_680).map(|i| i % 7).sum::<u32>()));
    assert!(run.statistics.collections > 25 && run.statistics.full_collections == 0, "{:?}", run.statistics);
}

#[test]
fn full_gc_collects_once_and_keeps_identity_hashes_sharing_and_cycles() {
    let run = run(
        "run = ( | a b hash | a := Array new: 2. b := Object new. hash := b hashcode.
        a at: 1 put: a. a at: 2 put: b. system fullGC println. system fullGC. system fullGC.
        ((a at: 1) == a) println. ((a at: 2) == b) println. (b hashcode = hash) println. (a hashcode = hash) println )",
    );
    assert_eq!((run.printed(), run.statistics.collections), ("true\ntrue\ntrue\ntrue\nfalse\n", 3));
}

#[test]
fn globals_class_fields_and_literal_arrays_are_roots() {
    let run = always(
        "literal = ( ^ #(0 #(0)) )
        run = ( system global: #Kept put: 'a' + 'b'. Test keep: 'c' + 'd'. (self literal at: 2) at: 1 put: 'e' + 'f'.
            Test methods at: 1 put: 'g' + 'h'. 1 to: 300 do: [ :i | system global: ('G' + i) asSymbol put: 'i' + i ].
            system fullGC. (Kept + Test kept + ((self literal at: 2) at: 1) + (Test methods at: 1) + G300) println )
        ---- | kept | kept = ( ^ kept ) keep: value = ( kept := value )",
    );
    assert_eq!(run.printed(), "abcdefghi300\n");
}

#[test]
fn every_way_of_storing_a_young_object_in_an_old_one_keeps_it() {
    let stores = [
        ("old at: 1 put: young", "old at: 1"),
        ("pair key: young", "pair key"),
        ("pair instVarAt: 1 put: young", "pair key"),
        ("field := young", "field"),
        ("setter value: young", "shared"),
        ("system global: #Kept put: young", "Kept"),
    ];
    for ((store, load), jit) in stores.into_iter().flat_map(|it| [(it, Jit::Off), (it, Jit::Eager)]) {
        let class = format!(
            "Test = ( | field | run = ( | old pair shared setter sum | old := Array new: 1. pair := Pair new. sum := 0.
                setter := [ :value | shared := value ]. system global: #Kept put: 0. system fullGC.
                1 to: 50 do: [ :i | 1 to: 2 do: [ :j | | young | young := Array with: i * j. {store} ].
                    field := field. Array new: 3000. Array new: 3000. Array new: 3000. sum := sum + (({load}) at: 1) ].
                sum println ) )"
        );
        let run = run_classes(&Config::default(), &[&class], |options| {
            (options.heap_bytes, options.jit) = (Some(48 << 10), jit);
        });
        assert_eq!(run.printed(), "2550\n", "{store}");
        assert!(run.statistics.collections >= 50 && run.statistics.full_collections < 25, "{:?}", run.statistics);
    }
}

#[test]
fn a_full_collection_marks_more_objects_at_once_than_its_stack_holds() {
    // The stack has an entry for every 128 bytes of the heap and the statics.
    let mut config = Config::default();
    config.ram_bytes = 512 << 10;
    let class = "Test = ( run = ( | all sum | all := Array new: 2500. sum := 0.
        1 to: 2500 do: [ :i | all at: i put: (Array with: (Array with: i)). Array new: 9 ].
        1 to: 2500 by: 50 do: [ :i | all at: i put: (Array with: (Array with: i)) ]. system fullGC. system fullGC.
        all do: [ :each | sum := sum + ((each at: 1) at: 1) ]. sum println ) )";
    assert_eq!(run_classes(&config, &[class], |_| ()).printed(), "3126250\n");
}

#[test]
fn one_array_may_take_most_of_the_heap_and_is_never_copied() {
    let run = in_heap(
        4 << 20,
        "run = ( | big | 3 timesRepeat: [ big := nil. big := Array new: 900000. big at: 9 put: (Array with: 7).
            500 timesRepeat: [ Array new: 200 ] ]. ((big at: 9) at: 1) println )",
    );
    assert_eq!(run.printed(), "7\n");
    assert!(run.statistics.longest_pause_cycles < 200_000, "{:?}", run.statistics);
}

#[test]
fn arrays_and_strings_of_every_length_move_whole() {
    let run = in_heap(
        64 << 10,
        "run = ( | arrays texts text | arrays := Array new: 70. texts := Array new: 70. text := ''.
            1 to: 70 do: [ :n | | array | array := Array new: n - 1. 1 to: n - 1 do: [ :i | array at: i put: n * i ].
                arrays at: n put: array. texts at: n put: text. text := text + (n % 10) ].
            system fullGC. system fullGC. system fullGC.
            arrays do: [ :array | array do: [ :each | each print. ' ' print ] ]. texts do: [ :each | each println ] )",
    );
    let numbers = (1..=70).flat_map(|n| (1..n).map(move |i| format!("{} ", n * i)));
    let texts = (1..=70).map(|n| (1..n).map(|i| (i % 10).to_string()).collect::<String>() + "\n");
    assert_eq!(run.printed(), numbers.chain(texts).collect::<String>());
}

#[test]
fn integers_and_raw_bytes_that_look_like_pointers_are_left_alone() {
    // Tagged, these integers step through all of RAM. So do both words of the doubles, and of the large integers.
    let run = in_heap(
        4 << 20,
        "make: i = ( | word | word := 2147483649 + (i * 65536).
            ^ Array with: -1073741824 + (i * 32768) with: (word << 32) + word with: word * 4294967296.0 )
        run = ( | all wrong | all := Array new: 512. wrong := 0. 1 to: 512 do: [ :i | all at: i put: (self make: i - 1) ].
            system fullGC. system fullGC.
            1 to: 512 do: [ :i | 1 to: 3 do: [ :j |
                ((all at: i) at: j) = ((self make: i - 1) at: j) ifFalse: [ wrong := wrong + 1 ] ] ]. wrong println )",
    );
    assert_eq!(run.printed(), "0\n");
}

#[test]
fn every_frame_of_a_deep_stack_and_every_entry_of_a_wide_frame_is_a_root() {
    let deep = in_heap(
        1 << 20,
        "down: n = ( | mine | mine := Array with: n. n = 0 ifTrue: [ system fullGC. ^ 0 ]. ^ (self down: n - 1) + (mine at: 1) )
        run = ( (self down: 10000) println )",
    );
    assert_eq!(deep.printed(), "50005000\n");
    let each = |text: fn(u32) -> String| (0..100).map(text).collect::<String>();
    let (names, sum) = (each(|i| format!("v{i} ")), each(|i| format!("+ (v{i} at: 1) ")));
    let assignments = each(|i| format!("v{i} := Array with: {i}. "));
    assert_eq!(always(&format!("run = ( | {names}| {assignments} (0 {sum}) println )")).printed(), "4950\n");
}

#[test]
fn collecting_always_collects_once_for_each_allocation_on_the_core_or_the_host() {
    for allocation in ["Object new", "Array new: 2", "[ i ]", "'a' concatenate: 'b'", "i asString", "1 << 100"] {
        let [few, many] = [1, 21].map(|turns| {
            let run = always(&format!("| last | run = ( 1 to: {turns} do: [ :i | last := {allocation} ] )"));
            run.printed();
            run.statistics.collections
        });
        assert_eq!(many - few, 20, "{allocation}");
    }
}

#[test]
fn a_heap_of_any_size_either_runs_the_program_or_says_that_it_is_full() {
    let program =
        "Test = ( run = ( | text | text := ''. 1 to: 60 do: [ :i | text := text + i ]. text length println ) )";
    for collect_always in [false, true] {
        let fits = [0, 7, 40, 300, 700, 1100, 2000].map(|bytes| {
            let run = run_classes(&Config::default(), &[program], |options| {
                (options.heap_bytes, options.collect_always) = (Some(bytes), collect_always);
            });
            assert!(run.output == "111\n" || run.error().starts_with("the heap is full"), "{}", run.error());
            run.result.is_ok()
        });
        assert!(fits.is_sorted() && !fits[0] && fits[6], "{fits:?}");
    }
}

#[test]
fn a_heap_that_is_nearly_full_is_refused_before_collections_take_over() {
    let run = in_heap(64 << 10, "run = ( | list | [ true ] whileTrue: [ list := Array with: list. Array new: 20 ] )");
    assert!(run.error().starts_with("the heap is full") && run.error().contains("a heap of 65536 holds 61440"));
    assert!(run.statistics.full_collections < 10, "{:?}", run.statistics);
}
