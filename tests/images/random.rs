//! Seeded random methods give the same digests in `squeak-vm`, the copier and the optimiser. `random.st` runs them in two
//! processes that take turns, collects, and replaces methods that may be running.
//!
//! `PICMODE_PROGRAMS=FIRST..END` chooses the seeds.

use std::ops::Range;

use serde_json::Value;

use crate::Folder;

const RUN: &str = "Compiler evaluate: (FileStream readOnlyFileNamed: 'random.st') contentsOfEntireFile";
const AT_ONCE: usize = 25;
const CONSTANTS: [&str; 10] = ["0", "1", "-1", "2", "7", "255", "1073741823", "-1073741824", "4294967296", "0.5"];

/// Writes one method, which is sure to end, and to meet no error.
struct Writer<'r> {
    random: &'r mut fastrand::Rng,
    /// It sends only the selectors before its own, and no more than twice.
    rank: usize,
    sends: usize,
    /// The blocks around this place. The argument of each is a number.
    depth: usize,
}

impl Writer<'_> {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.usize(..words.len())]
    }

    fn block(&mut self, body: impl FnOnce(&mut Self) -> String) -> String {
        self.depth += 1;
        let text = body(self);
        self.depth -= 1;
        format!("[:e{} | {text}]", self.depth + 1)
    }

    fn number(&mut self, size: usize) -> String {
        let less = size.saturating_sub(1);
        match self.random.usize(..if size == 0 { 4 } else { 14 }) {
            0 => self.pick(&CONSTANTS).to_owned(),
            1 if self.depth > 0 => format!("e{}", self.random.usize(1..=self.depth)),
            1..=3 => self.pick(&["x", "x", "t", "u", "a", "b", "(row at: 2)"]).to_owned(),
            4..=6 => format!("({} {} {})", self.number(less), self.pick(&["+", "-", "*", "max:"]), self.number(less)),
            7 => format!("({} {} {})", self.number(less), self.pick(&["//", "\\\\"]), self.pick(&["3", "-5", "1024"])),
            8 => {
                let operation = self.pick(&["bitAnd: 1023", "bitXor: 85", "bitShift: 9", "bitShift: -3", "negated"]);
                format!("({} abs truncated {operation})", self.number(less))
            }
            9 => format!("({} ifTrue: [{}] ifFalse: [{}])", self.test(less), self.number(less), self.number(less)),
            10 => format!("({} @ {}) {}", self.number(less), self.number(less), self.pick(&["x", "y"])),
            11 if self.depth < 2 => format!("({} value: {})", self.block(|it| it.number(less)), self.number(0)),
            _ if self.rank > 0 && self.sends < 2 && self.depth < 2 => {
                self.sends += 1;
                let (rank, argument) = (self.rank - 1 - self.random.usize(..self.rank) / 2, self.number(less));
                match self.pick(&["self", "(self peer: Ticks)", "(self peer: 1)", "perform"]) {
                    "perform" => format!("(self perform: #m{rank}: with: (self tame: {argument}))"),
                    receiver => format!("({receiver} m{rank}: (self tame: {argument}))"),
                }
            }
            _ => self.number(less),
        }
    }

    fn test(&mut self, size: usize) -> String {
        match self.random.usize(..6) {
            0 => format!("(thing {})", self.pick(&["isNil", "isNumber", "== self", "= 7", "class == Array"])),
            1 if size > 0 => format!("({} {} [{}])", self.test(size - 1), self.pick(&["and:", "or:"]), self.test(0)),
            _ => format!("({} {} {})", self.number(size), self.pick(&["<", ">=", "=", "~="]), self.number(0)),
        }
    }

    fn statement(&mut self, size: usize) -> String {
        let less = size.saturating_sub(1);
        match self.random.usize(..if size == 0 || self.depth == 2 { 8 } else { 14 }) {
            0..=2 => format!("{} := self tame: {}", self.pick(&["t", "u", "a", "b"]), self.number(2)),
            3 => format!("self note: {}", self.number(2)),
            4 => format!("row at: Ticks \\\\ 4 + 1 put: (self tame: {})", self.number(1)),
            5 => {
                let things = ["nil", "x", "self", "t > u", "t @ u", "(Array new: 300)", "row copy", "'abc', 'd'", "#x"];
                format!("self note: thing. thing := {}", self.pick(&things))
            }
            6 => "self tick".to_owned(),
            7 if self.random.u8(..4) == 0 => "Ticks \\\\ 29 = 0 ifTrue: [self note: self depth]".to_owned(),
            7 => format!("{} ifTrue: [^{}]", self.test(0), self.pick(&["t", "u", "x"])),
            8 | 9 => format!("{} ifTrue: [{}] ifFalse: [{}]", self.test(1), self.statement(less), self.statement(0)),
            10 => format!("1 to: Ticks \\\\ 4 do: {}", self.block(|it| it.statement(less))),
            11 => format!("row do: {}", self.block(|it| it.statement(less))),
            12 => format!("row := row collect: {}", self.block(|it| format!("self tame: {}", it.number(1)))),
            _ => format!("t := row detect: {} ifNone: [u]", self.block(|it| it.test(0))),
        }
    }
}

fn program(seed: u64) -> String {
    let random = &mut fastrand::Rng::with_seed(seed);
    let mut places = Vec::from_iter((1..=3).flat_map(|class| (0..5).map(move |rank| (class, rank))));
    places.extend([(); 4].map(|()| (random.usize(1..=3), random.usize(..5))));
    let method = |(class, rank)| {
        let mut writer = Writer { random, rank, sends: 0, depth: 0 };
        let mut body = Vec::from_iter((0..writer.random.usize(1..=4)).map(|_| writer.statement(2)));
        if class == 2 && writer.random.bool() {
            body.push(format!("u := super m{rank}: t"));
        }
        let next = if rank > 0 && writer.sends == 0 { format!("self m{}: t", rank - 1) } else { "t".to_owned() };
        let answer = format!("self tame: ({next}) + {}", writer.number(1));
        format!("{class}m{rank}: x | t u | t := x. u := a. {}. ^{answer}", body.join(". "))
    };
    Vec::from_iter(places.into_iter().map(method)).join("!")
}

fn seeds() -> Range<u64> {
    let range = std::env::var("PICMODE_PROGRAMS").unwrap_or("0..2".to_owned());
    let (first, end) = range.split_once("..").expect("PICMODE_PROGRAMS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_methods_agree_between_squeak_vm_the_copier_and_the_optimiser() {
    let (keys, mut totals) = (["optimized_methods", "deoptimizations", "collections", "invalidations"], [0; 4]);
    for seeds in Vec::from_iter(seeds()).chunks(AT_ONCE) {
        let programs = Vec::from_iter(seeds.iter().map(|&seed| program(seed)));
        let answers = |run: &dyn Fn(&Folder)| {
            let folder = Folder::new();
            folder.write("random.st", include_str!("random.st"));
            folder.write("programs.txt", programs.join("\n"));
            run(&folder);
            (Vec::from_iter(folder.read("answers.txt").lines().map(str::to_owned)), folder)
        };
        let (expected, _) = answers(&|folder| folder.eval_in_reference(RUN));
        assert_eq!(expected.len(), seeds.len());
        let optimiser = ["--jit adaptive", "--dispatch software", "--jit eager"][seeds[0] as usize / AT_ONCE % 3];
        for options in ["--jit off", optimiser] {
            let run =
                |it: &Folder| it.eval(&format!("{options} --stats stats.json"), &format!("{RUN}. 0")).answers("0");
            let (found, folder) = answers(&run);
            for (index, seed) in seeds.iter().enumerate() {
                let text = programs[index].replace('!', "\n");
                assert_eq!(found.get(index), Some(&expected[index]), "seed {seed} with {options}:\n{text}");
            }
            let stats: Value = serde_json::from_str(&folder.read("stats.json")).unwrap();
            totals.iter_mut().zip(keys).for_each(|(total, key)| *total += stats[key].as_u64().unwrap());
        }
        println!("up to seed {}: {keys:?} = {totals:?}; the last gave {:?}", seeds[seeds.len() - 1], expected.last());
    }
    assert!(totals.iter().all(|&total| total > 0));
}
