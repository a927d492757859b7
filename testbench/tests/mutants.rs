//! A draw of mutants, of which each must fail lockstep, fail the recorded cycles, or be listed as equivalent.

use std::num::NonZero;
use std::sync::Mutex;

use picmode_sim::Config;
use picmode_testbench::{Campaign, Configurations, Mutation};

const SEED: u64 = 4;
/// The programs whose cycles are recorded.
const TIMED: u64 = 75;

/// The mutants that change nothing, each with a model-labelled argument. Another Verilog or Yosys gives another draw.
const EQUIVALENT: [(&str, &str); 6] = [
    ("memory.confirm_0.loaded.$and B[0] stuck at 1", "that bit of the constant is 1"),
    ("lines.cache_0.predecode.needs_rs2.$eq B[3] stuck at 1", "that bit of the constant is 1"),
    ("lines.cache_0.predecode.reads_rs2.$eq A[1] inverted while A[2] is 0", "equality needs A[2] to be 1"),
    ("lines.search_0.$reduce_or A[14] inverted while A[24] is 1", "A[24] then makes the result 1"),
    ("fetch.branches_0.rows.$procmux A[9] stuck at 1", "it is the data of a lane that is not being written"),
    ("memory.alu_0.rotator.$or B[11] stuck at 0", "a shift to the left by 16 has put 0 there"),
];

/// A fault in a predictor, a hint or the choice of a victim changes no result, and few break a rule of `--check speed`.
#[test]
fn random_programs_take_the_recorded_cycles() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = Campaign::new(SEED, TIMED, Configurations::One(Config::default()), folder.path().to_owned());
    let totals = Mutex::new(Vec::new());
    let summary = campaign.run(|so_far| totals.lock().unwrap().push(so_far.cycles)).unwrap();
    let digest = totals.lock().unwrap().iter().fold(0u64, |digest, total| digest.wrapping_mul(31).wrapping_add(*total));
    assert_eq!(
        (summary.instructions, summary.cycles, digest),
        (3_649_418, 9_525_124, 16_102_075_418_140_977_812),
        "if the programs or the core's timing were meant to change, record the new figures"
    );
}

#[test]
#[ignore = "`make mutants`"]
fn every_mutant_is_caught_or_equivalent() {
    let mut mutation = Mutation::new(SEED, 200, 400, Config::default());
    mutation.jobs = std::thread::available_parallelism().map_or(1, NonZero::get);
    let score = mutation.run(|_, _| ()).unwrap();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/mutants.json"), score.to_json()).unwrap();

    let survivors = score.mutants.iter().filter(|mutant| mutant.caught_by.is_none());
    let (retimed, left): (Vec<_>, Vec<_>) = survivors.partition(|it| it.retimed_by.is_some_and(|index| index < TIMED));
    println!("{} fail lockstep, and {} more fail the recorded cycles", score.caught, retimed.len());
    let left = Vec::from_iter(left.iter().filter_map(|mutant| mutant.description.split(',').next()));
    assert_eq!(left, EQUIVALENT.map(|(fault, _)| fault));
}
