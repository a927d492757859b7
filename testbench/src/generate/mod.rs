//! Random programs and configurations, as proptest strategies. A program is assembly text, one statement to a line.
//!
//! Invariant: a program ends on every correct core, and does nothing whose result the specification leaves open.
//! Branches go forward but for counted loops, stores go through the base registers, and each edit has its fence.
//!
//! Fragments are written with fixed roles for the registers, which are shuffled at the end:
//!
//! | Registers | Role |
//! |---|---|
//! | `a0` to `a7`, `t3` to `t6`, `s9` to `s11` | values that any instruction may change |
//! | `t0` to `t2` | a fragment's own |
//! | `s0`; `s1`, `s2`, `s8` | the random data; three windows whose addresses differ in one bit |
//! | `s5`, `s6`, `s7` | the outer and the inner loop's count; the objects |
//! | `gp`, `tp`, `s3`, `s4` | the trap handler's |
//!
//! In a fragment, `;` ends a statement and `@` stands for the fragment's number, which makes its labels unique.

/// A strategy for text: draws each operand, and formats them.
macro_rules! asm {
    ($($name:ident in $strategy:expr),+ => $($format:tt)+) => {
        ($($strategy,)+).prop_map(move |($($name,)+)| format!($($format)+)).boxed()
    };
}

mod checks;
mod configuration;
mod control;
mod float;
mod frame;
mod hazards;
mod plain;
mod sends;
mod system;
mod table;

use std::ops::Range;

use picmode_isa::Reg;
use picmode_sim::{Address, Config, Region};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::{Union, ValueTree};
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

pub(crate) use self::configuration::configuration;
use crate::{Case, Disturbances, Error, Pulses};

type Text = BoxedStrategy<String>;

/// The RAM that a program's windows and second table need.
const LEAST_RAM: u32 = 128 << 10;
/// The offset in RAM of the first window. Flipping any one bit from 9 up leaves it clear of the program.
const WINDOW: u32 = 0x1_8000;
/// The part of the first window that gives bus errors. Before it come 256 bytes of data and a function.
const FAULTY: Range<u32> = 384..448;
/// A program must end below every window.
pub(crate) const MOST_BYTES: usize = 0x8000;
const OBJECTS: usize = 16;

/// What the fragments of one program agree on.
#[derive(Clone, Debug)]
struct Setting {
    config: Config,
    /// The type of each object.
    types: Vec<u32>,
    /// The address bits in which the second and third window differ from the first. They lie in further regions, if there are any.
    flips: [u32; 2],
    /// The program sets `mcache.CLAIM`, so no part of RAM gives bus errors.
    claims: bool,
}

impl Setting {
    fn window(&self) -> u32 {
        self.config.ram_base + WINDOW
    }

    /// Addresses that give a bus error: in RAM, one bit away from RAM, and between the devices.
    fn faulty(&self) -> BoxedStrategy<u32> {
        let (window, words, config) = (self.window(), self.config.ram_bytes / 4, self.config.clone());
        prop_oneof![
            2 * u32::from(!self.claims) => (0..16u32).prop_map(move |word| window + FAULTY.start + 4 * word),
            3 => (self.config.ram_bytes.ilog2()..32, prop_oneof![Just(0), 0..words])
                .prop_map(move |(bit, word)| window ^ 1 << bit ^ (4 * word))
                .prop_map(move |address| if config.is_memory(address) { 0xffff_f840 } else { address }),
            1 => Just(0xffff_f840),
        ]
        .boxed()
    }
}

/// The value of `strategy` that these numbers choose.
pub(crate) fn draw<S: Strategy>(strategy: S, numbers: [u64; 3]) -> S::Value {
    // Xorshift needs a well-mixed seed, so this is two rounds of SplitMix64.
    let mix = |state: u64, number: u64| {
        let z = (state ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    };
    let seed = [1, 2].map(|half| numbers.into_iter().fold(mix(0, half), mix).to_le_bytes()).concat();
    let config = ProptestConfig { max_local_rejects: u32::MAX, ..ProptestConfig::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::XorShift, &seed));
    strategy.new_tree(&mut runner).expect("no filter rejects everything").current()
}

/// Program number `index` of `seed`.
pub(crate) fn case(config: &Config, seed: u64, index: u64) -> Result<Case, Error> {
    if config.ram_bytes < LEAST_RAM {
        return Err(Error::Usage(format!("random programs need ram_bytes of {LEAST_RAM} or more")));
    }
    let setting = draw(setting(config), [seed, index, 0]);
    let faulty = Address(setting.window() + FAULTY.start)..Address(setting.window() + FAULTY.end);
    let pulses = (0..3000u64, 150..3000u64, 10..200u64).prop_map(|(first, step, count)| Pulses { first, step, count });
    let (interrupts, stalls) = draw((vec(pulses, 0..2), any::<Option<u16>>()), [seed, index, 1]);
    let bus_errors = Vec::from_iter((!setting.claims).then_some(faulty));
    let disturbances = Disturbances { interrupts, stalls: stalls.map(u64::from), bus_errors };
    let source = draw(program(&setting, draw(vec(select(&[0, 0, 1, 1, 4]), 32), [seed, index, 2])), [seed, index, 3]);
    Ok(Case { config: config.clone(), source, disturbances })
}

fn setting(config: &Config) -> impl Strategy<Value = Setting> {
    // Types one bit apart test the comparators, and share a set and a table entry when the bit is high.
    let relatives = (any::<u32>(), Just((0..32).collect::<Vec<u32>>()).prop_shuffle()).prop_map(|(first, bits)| {
        std::iter::once(first).chain(bits.iter().map(|bit| first ^ 1 << bit)).take(OBJECTS).collect::<Vec<_>>()
    });
    let types = prop_oneof![Just((0..OBJECTS as u32).collect()), relatives, vec(any::<u32>(), OBJECTS)];
    let bits = proptest::sample::subsequence((9..config.ram_bytes.ilog2()).collect::<Vec<_>>(), 2);
    let config = config.clone();
    let regions = proptest::sample::subsequence(config.regions.clone(), config.regions.len().min(2));
    (types, bits, regions, any::<bool>()).prop_map(move |(types, bits, regions, claims)| {
        let window = config.ram_base + WINDOW;
        let into = |region: &Region| window ^ (region.base | window & (region.bytes - 1));
        let flips = [0, 1].map(|index| regions.get(index).map_or(1 << bits[index], into));
        Setting { claims, config: config.clone(), types, flips }
    })
}

/// `emphasis` scales each kind of fragment, so that a program is dense in some kinds and has none of others.
fn program(setting: &Setting, emphasis: Vec<u32>) -> Text {
    let sends = if setting.config.has_xpic() { 8 } else { 1 };
    let checks = if setting.config.has_checks() { 6 } else { 0 };
    let floats = if setting.config.fpu { 6 } else { 1 };
    let kinds = [
        (floats, float::run()),
        (floats, float::extremes()),
        (floats / 3, float::system(setting)),
        (floats / 6, asm!(alarm in system::alarm(), run in float::run() => "{alarm};{run}")),
        (12, plain::run(1..8)),
        (8, plain::memory_chain()),
        (5, plain::extremes()),
        (6, hazards::dependence(setting)),
        (8, control::branch()),
        (6, control::call()),
        (1, control::recursion()),
        (2, control::far_call()),
        (2 * sends, sends::to_object(setting, false)),
        (sends, sends::by_register(setting, true)),
        (sends, sends::tagged(setting)),
        (sends / 8, table::search(setting)),
        (2 * checks, sends::to_object(setting, true)),
        (checks, checks::branch(setting)),
        (checks, checks::index(setting)),
        (checks, checks::barrier(setting)),
        (checks, checks::frame(setting)),
        (4, system::csr(setting)),
        (3, system::fault(setting)),
        (2, system::device()),
        (2, asm!(alarm in system::alarm(), send in sends::to_object(setting, false) => "{alarm};{send}")),
        (
            1,
            asm!(alarm in system::alarm(), send in sends::to_object(setting, false) =>
            "csrci mstatus, 8;{alarm};{send};csrsi mstatus, 8"),
        ),
    ];
    let kinds = kinds.into_iter().zip(&emphasis).map(|((weight, kind), scale)| (weight * scale, kind));
    let kinds = kinds.filter(|(weight, _)| *weight > 0).chain([(2, plain::run(1..4))]);
    let fragment = Union::new_weighted(kinds.collect());
    let fenced = prop_oneof![3 * emphasis[31] + 1 => system::fenced(setting), 24 => Just(String::new())];
    let inner_loop = (prop_oneof![1..4u32, 4..34u32], vec(fragment, 1..8), fenced);
    let others: Vec<Reg> = Reg::all().skip(2).collect();
    // These gain nothing from being repeated, so a program has many more of them and runs each once.
    let once = prop_oneof![
        8 => system::csr(setting),
        4 => system::fault(setting),
        4 => hazards::dependence(setting),
        2 => plain::extremes(),
        floats => float::extremes(),
        sends / 4 => table::search(setting),
        sends / 8 + 1 => sends::tagged(setting),
        checks / 2 + 1 => checks::fault(setting),
    ];
    let fpu = setting.config.fpu;
    let parts =
        (frame::start(setting), vec(once, 0..96), 2..20u32, vec(inner_loop, 3..16), frame::rest(setting), 1..4usize);
    (parts, Just(others).prop_shuffle())
        .prop_map(move |((start, once, turns, loops, rest, room), registers)| {
            let mut fragments = vec![start];
            fragments.extend(once);
            fragments.push(format!(
                "li s5, {turns};again:;li t0, 0x880;csrs mie, t0;li t0, 0x2008;csrs mstatus, t0;{}",
                if fpu { "fsrmi 0" } else { "" }
            ));
            for (number, (turns, body, fenced)) in loops.into_iter().enumerate() {
                fragments.push(format!("li s6, {turns};loop{number}:"));
                fragments.extend(body);
                fragments.extend([format!("addi s6, s6, -1;bnez s6, loop{number}"), fenced]);
            }
            let counters = system::read_counters();
            fragments.push(format!("addi s5, s5, -1;beqz s5, end;j again;end:;{counters}sw zero, EXIT(zero)"));
            fragments.extend(rest);
            let text = fragments.iter().enumerate().map(|(number, text)| text.replace('@', &number.to_string()));
            let text = text.collect::<Vec<_>>().join(";");
            let entries = ((text.matches(".line").count() + 8) * 3 / 2).next_power_of_two() << room >> 1;
            let text = format!(".equ ENTRIES, {0};{text};table:;.pictable ENTRIES", entries.min(512));
            lay_out(&text, &registers)
        })
        .boxed()
}

/// Gives each statement a line, and puts `registers` in the places of `x2` and up.
fn lay_out(text: &str, registers: &[Reg]) -> String {
    let names: Vec<(String, String)> =
        Reg::all().skip(2).zip(registers).map(|(a, b)| (a.to_string(), b.to_string())).collect();
    let mut source = String::new();
    for statement in text.split(';').map(str::trim).filter(|statement| !statement.is_empty()) {
        source += if statement.ends_with(':') { "" } else { "    " };
        for piece in statement.split_inclusive([' ', ',', '(', ')']) {
            let word = piece.trim_end_matches([' ', ',', '(', ')']);
            source += names.iter().find(|(role, _)| role == word).map_or(word, |(_, register)| register);
            source += &piece[word.len()..];
        }
        source.push('\n');
    }
    source
}

/// Some of `statement` in a row.
fn several(statement: Text, count: Range<usize>) -> Text {
    vec(statement, count).prop_map(|statements| statements.join(";")).boxed()
}
