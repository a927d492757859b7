//! Measures the built-in suite, and small folders of benchmarks that go right and wrong.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};

use picmode_bench::{Error, Method, Phases, Plan, Results, Suite, Variant};
use picmode_sim::Engine;
use tempfile::TempDir;

fn variant(config: &str) -> Variant {
    format!("{config},jit=off").parse().unwrap()
}

fn plan(folder: Option<&TempDir>, configs: &[&str], engine: Engine) -> Plan {
    let (suite, mut method) = (Suite::open(folder.map(TempDir::path)).unwrap(), Method::default());
    (method.engine, method.max_cycles) = (engine, Some(20_000_000));
    (method.warm_up, method.iterations) = (Some(2), NonZeroU32::new(1));
    Plan { benchmarks: suite.usual(), suite, variants: configs.iter().copied().map(variant).collect(), method }
}

fn run(plan: &Plan) -> Results<'_> {
    plan.run(NonZeroUsize::new(2).unwrap(), |_, _| ())
}

/// A folder with a benchmark for each name and body of `innerBenchmarkLoop:`.
fn folder(benchmarks: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Benchmark.som"), "Benchmark = ( | calls | )").unwrap();
    for (name, body) in benchmarks {
        let source = format!("\"A = B (\" {name} = Benchmark ( innerBenchmarkLoop: size = ( {body} ) )");
        std::fs::write(folder.path().join(name).with_extension("som"), source).unwrap();
    }
    folder
}

fn only_phases(plan: &Plan) -> Phases {
    run(plan).measurements.remove(0).outcome.unwrap()
}

#[test]
fn the_built_in_suite_verifies_under_both_dispatches_and_needs_no_host_once_warm() {
    let plan = plan(None, &["no-pic", "default"], Engine::Model);
    assert_eq!(plan.benchmarks.len(), 9);
    for measurement in run(&plan).measurements {
        let name = format!("{} on {}", measurement.benchmark.name, measurement.variant.name);
        let phases = measurement.outcome.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(phases.warm_up.host_calls > 0, "{name}");
        assert_eq!((phases.steady[0].host_calls, phases.steady[0].cycles), (0, None), "{name}");
        // A site with one class names it, and sends nothing.
        match (measurement.variant.options["dispatch"], &*measurement.benchmark.name) {
            ("software", _) | (_, "Calls") => assert_eq!(phases.steady[0].sends, 0, "{name}"),
            (_, "Expressions" | "StackMachine") => assert!(phases.steady[0].sends > 0, "{name}"),
            _ => {}
        }
    }
}

#[test]
fn a_sample_holds_the_work_and_the_host_calls_of_one_iteration() {
    let folder = folder(&[("Turns", "1 to: size do: [ :i | ]. system printNewline. system printNewline. ^ true")]);
    let mut plan = plan(Some(&folder), &["default"], Engine::Model);
    plan.method.iterations = NonZeroU32::new(3);
    let [short, long] = [1000, 3000].map(|size| {
        plan.benchmarks = vec![plan.suite.benchmark("Turns", Some(size)).unwrap()];
        only_phases(&plan)
    });
    assert_eq!((short.warm_up_iterations, &short.steady[..]), (2, &[short.steady[0]; 3][..]));
    assert_eq!(short.steady[0].host_calls, 2);
    // An empty loop takes two instructions a turn.
    assert_eq!(long.steady[0].instructions - short.steady[0].instructions, 2 * 2000);
}

#[test]
fn the_wait_for_the_optimiser_is_counted_in_the_phase_that_compiles() {
    let folder = folder(&[("Turns", "1 to: 100 do: [ :i | ]. ^ true")]);
    let mut plan = plan(Some(&folder), &["default"], Engine::Model);
    plan.method.warm_up = Some(5);
    let copied = only_phases(&plan).warm_up;
    assert!(copied.host_delay_cycles > 0, "{copied:?}");
    plan.variants = vec!["default,jit=eager".parse().unwrap()];
    let eager = only_phases(&plan);
    // An installation takes at least the link's round trip: 125 µs at 70 MHz.
    assert!(eager.warm_up.host_delay_cycles >= copied.host_delay_cycles + 125 * 70, "{eager:?}");
    assert_eq!(eager.steady[0].host_delay_cycles, 0);
}

#[test]
fn warming_up_on_the_model_gives_the_cycles_of_a_run_that_is_all_on_the_verilog() {
    let folder = folder(&[("Sum", "^ ((1 to: 200) inject: 0 into: [ :sum :n | sum + n ]) = 20100")]);
    let mut plan = plan(Some(&folder), &["default"], Engine::Lockstep);
    (plan.method.warm_up, plan.method.iterations) = (Some(2), NonZeroU32::new(8));
    let handed_over = only_phases(&plan);
    plan.method.warm_up_on_model = false;
    let whole = only_phases(&plan);
    assert!(whole.warm_up.cycles > whole.steady[0].cycles && handed_over.warm_up.cycles.is_none());
    assert!(whole.start.cycles > Some(whole.start.instructions) && handed_over.start.cycles.is_none());
    assert_eq!(whole.steady[0].instructions, handed_over.steady[0].instructions);
    assert!(handed_over.steady[0].cycles > Some(handed_over.steady[0].instructions));
    assert!((handed_over.time().unwrap() / whole.time().unwrap() - 1.0).abs() < 0.03, "{whole:?} {handed_over:?}");
}

#[test]
fn a_window_scales_to_the_cycles_of_the_whole_iteration_whose_result_is_still_checked() {
    let body = "calls := calls isNil ifTrue: [ 1 ] ifFalse: [ calls + 1 ]. 1 to: 160000 do: [ :i | #(1 2) at: 1 ]. ^ calls < size";
    let folder = folder(&[("Even", body)]);
    let mut plan = plan(Some(&folder), &["default"], Engine::Rtl);
    plan.benchmarks = vec![plan.suite.benchmark("Even", Some(9)).unwrap()];
    let whole = only_phases(&plan);
    plan.method.window = NonZeroU64::new(50_000);
    let part = only_phases(&plan);
    assert!(part.window_instructions().unwrap().abs_diff(50_000) < 100 && part.steady[0].cycles.is_none(), "{part:?}");
    assert!((part.time().unwrap() / whole.time().unwrap() - 1.0).abs() < 0.01, "{whole:?} {part:?}");
    plan.benchmarks = vec![plan.suite.benchmark("Even", Some(part.warm_up_iterations + 1)).unwrap()];
    assert_eq!(part.warm_up_iterations, whole.warm_up_iterations);
    assert!(run(&plan).measurements[0].outcome.is_err());
}

#[test]
fn the_warm_up_outlasts_late_compiling_and_a_run_that_still_compiles_is_flagged() {
    let body = "calls := calls isNil ifTrue: [ 1 ] ifFalse: [ calls + 1 ]. calls = 6 ifTrue: [ 3 sqrt ]. \
                1 to: 10000 do: [ :i | ]. ^ true";
    let folder = folder(&[("Late", body)]);
    let mut plan = plan(Some(&folder), &["default"], Engine::Model);
    (plan.method.warm_up, plan.method.quiet, plan.method.iterations) = (None, 110_000, NonZeroU32::new(4));
    let patient = only_phases(&plan);
    // Six iterations of about 20,000 instructions make the quiet stretch.
    assert_eq!((patient.warm_up_iterations, patient.settled), (6 + 6, true));
    plan.method.warm_up = Some(3);
    assert!(!only_phases(&plan).settled);
}

#[test]
fn settings_combine_into_the_variants_that_a_core_can_run() {
    let key = |key: &str, values: &str| (key.to_owned(), values.split(' ').map(String::from).collect());
    let keys = [key("pic_entries", "0 1024"), key("arith", "software tagged")];
    let variants = Variant::product("default".as_ref(), &keys).unwrap();
    let names: Vec<&str> = variants.iter().map(|variant| &*variant.name).collect();
    assert_eq!(names, ["default,pic_entries=0", "default,arith=software", "default"]);
    assert_eq!((variants[0].options["dispatch"], &variants[0].config), ("software", &variant("no-pic").config));
    assert_eq!(names.into_iter().map(|name| name.parse::<Variant>().unwrap()).collect::<Vec<_>>(), variants);
    for (wrong, reason) in [
        ("default,arith", "KEY=VALUE"),
        ("default,arith=fast", "tagged or software"),
        ("default,colour=red", "key of a configuration"),
        ("default,pic_ways=two", "a whole number"),
        ("default,pic_ways=3", "a power of two"),
        ("no-pic,arith=tagged", "no Xpic"),
    ] {
        assert!(wrong.parse::<Variant>().unwrap_err().to_string().contains(reason), "{wrong}");
    }
}

#[test]
fn a_failed_benchmark_says_why_and_costs_the_others_nothing() {
    let failures = [
        ("Crashes", "^ #(1) at: 2", "out of bounds"),
        ("Endless", "[ true ] whileTrue: [ ]", "did not end"),
        ("Exits", "system exit: 0", "status 0 after 0 good iterations"),
        ("NoVerdict", "", "the result is wrong"),
        ("Unparsable", "^ (", "Unparsable.som"),
        ("WrongLater", "calls notNil ifTrue: [ 'why' println. ^ false ]. calls := 1. ^ true", "1 good iterations: why"),
    ];
    let mut benchmarks: Vec<_> = failures.iter().map(|&(name, body, _)| (name, body)).collect();
    benchmarks.push(("Zero", "^ true"));
    let folder = folder(&benchmarks);
    let plan = plan(Some(&folder), &["default"], Engine::Model);
    let mut seen = Vec::new();
    let json = plan.run(NonZeroUsize::MIN, |results, _| seen.push(results.to_json()["complete"] == true)).to_json();
    assert_eq!(seen, [false, false, false, false, false, false, true]);
    for (index, (name, _, reason)) in failures.into_iter().enumerate() {
        let measurement = &json["measurements"][index];
        assert!(measurement["error"].as_str().unwrap().contains(reason), "{measurement}");
        assert!(measurement["benchmark"] == name && measurement["phases"].is_null(), "{measurement}");
    }
    assert_eq!(json["measurements"][6]["speed_up"], 1.0);
    assert_eq!(json["summaries"][0]["benchmarks"], 1);
}

#[test]
fn the_files_give_ratios_to_the_first_variant_and_say_what_was_measured() {
    let sums = "| x | x := 0. 1 to: 500 do: [ :i | x := x + i ]. ^ true";
    let folder = folder(&[("Empty", "^ true"), ("Sums", sums)]);
    let plan = plan(Some(&folder), &["no-pic", "default", "default,arith=software"], Engine::Model);
    let results = run(&plan);
    let json = results.to_json();
    let time = |index: usize| json["measurements"][index]["phases"]["steady"][0]["instructions"].as_f64().unwrap();
    let ratios = [time(0) / time(1), time(3) / time(4)];
    assert!(ratios[1] > 1.5, "{ratios:?}");
    assert_eq!(json["measurements"][4]["speed_up"], ratios[1]);
    assert!((json["summaries"][1]["geometric_mean"].as_f64().unwrap() - (ratios[0] * ratios[1]).sqrt()).abs() < 1e-12);
    assert!(
        json["variants"][0]["options"]["dispatch"] == "software" && json["variants"][0]["config"]["pic_entries"] == 0
    );
    assert!(json["library"][0] == "built-in" && json["tools"]["rustc"].is_string(), "{json}");

    let csv = results.to_csv();
    assert_eq!(csv.lines().count(), 7);
    assert!(csv.starts_with("version,benchmark,size,variant,cycles,instructions,"), "{csv}");
    assert!(csv.contains(&format!("\n1,Sums,1,\"{}\",,{},", plan.variants[2].name, time(5))), "{csv}");
}

#[test]
fn placements_move_the_cycles_and_give_each_ratio_an_interval() {
    let mut plan = plan(None, &["default,arith=software", "default"], Engine::Rtl);
    plan.benchmarks = vec![plan.suite.benchmark("Trees", None).unwrap()];
    (plan.method.placements, plan.method.iterations) = (NonZeroU32::new(3).unwrap(), NonZeroU32::new(1));
    let results = run(&plan);
    let times = results.measurements[1].outcome.as_ref().unwrap().times();
    assert!(times.len() == 3 && times[0] != times[1] && times[1] != times[2], "{times:?}");
    let measurement = &results.to_json()["measurements"][1];
    let figures = [&measurement["interval"][0], &measurement["speed_up"], &measurement["interval"][1]];
    assert!(figures.map(|figure| figure.as_f64().unwrap()).is_sorted_by(|a, b| a < b), "{measurement}");
}

#[test]
fn a_folder_with_the_standard_set_gets_its_sizes_and_the_hosts_check() {
    let names = "Bounce CD DeltaBlue Havlak Json List Permute Queens Richards Sieve Storage Towers";
    let mut benchmarks: Vec<_> = names.split(' ').map(|name| (name, "^ true")).collect();
    benchmarks.push(("Mandelbrot", "^ self verify: 128 inner: size"));
    benchmarks.push(("NBody", "^ self verify: -0.16907495402506745 for: size"));
    let folder = folder(&benchmarks);
    let mut plan = plan(Some(&folder), &["default"], Engine::Model);
    let sized = plan.benchmarks.iter().filter(|benchmark| benchmark.size > 1).map(|big| (&*big.name, big.size));
    assert_eq!(sized.collect::<Vec<_>>(), [("CD", 10), ("DeltaBlue", 100), ("Mandelbrot", 50), ("NBody", 100)]);
    assert_eq!(plan.benchmarks.len(), 13);
    // These two always give the result for size 1.
    let chosen = [("Mandelbrot", Some(1)), ("Mandelbrot", None), ("NBody", Some(1)), ("NBody", None)];
    plan.benchmarks = chosen.map(|(name, size)| plan.suite.benchmark(name, size).unwrap()).to_vec();
    let verified: Vec<bool> = run(&plan).measurements.iter().map(|run| run.outcome.is_ok()).collect();
    assert_eq!(verified, [true, false, true, false]);
}

#[test]
fn what_cannot_be_measured_is_refused_before_any_run() {
    let empty = folder(&[]);
    assert!(matches!(Suite::open(Some(empty.path())), Err(Error::Empty(_))));
    assert!(matches!(Suite::open(Some(&empty.path().join("missing"))), Err(Error::Unreadable { .. })));
    assert!(Suite::open(None).unwrap().benchmark("Tree", None).unwrap_err().to_string().contains("Strings, Trees"));
}
