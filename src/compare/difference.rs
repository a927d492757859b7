//! The difference between two profiles. Invariant: the causes add up to the whole, and so do the methods.

use std::collections::BTreeMap;

use picmode_runtime::profile::{Cycles, Profile, Use};
use serde_json::{Value, json};

use crate::columns::columns;
use crate::plot::Bars;
use crate::profile::summary::{CONFLICTS_SHOWN, conflicts, conflicts_json};

const METHODS_SHOWN: usize = 15;
/// A profile has each cycle up to a step, and the core halts a few cycles after one.
const HALTING: &str = "(halting)";

pub struct Side<'a> {
    pub name: &'a str,
    pub total: u64,
    pub host_calls: u64,
    pub profile: &'a Profile,
}

struct Part {
    name: String,
    cycles: [i64; 2],
    /// Of a method: the cause that has changed most.
    mostly: Option<&'static str>,
}

impl Part {
    fn change(&self) -> i64 {
        self.cycles[1] - self.cycles[0]
    }

    fn sum(name: String, parts: &[Part]) -> Part {
        Part { name, cycles: [0, 1].map(|side| parts.iter().map(|part| part.cycles[side]).sum()), mostly: None }
    }
}

fn cause(spent: Use) -> &'static str {
    match spent {
        Use::Instruction => "instructions",
        Use::Annulled => "annulled slots",
        Use::Operand => "waits for operands",
        Use::Jump => "jumps",
        Use::BranchMiss => "branch predictor",
        Use::ReturnMiss => "return stack",
        Use::TypeMiss => "type predictor",
        Use::PicCacheMiss => "PIC cache refills",
        Use::InstructionCacheMiss => "instruction cache",
        Use::DataCacheMiss => "data cache",
        Use::Arithmetic => "serial arithmetic",
        Use::Float => "FPU",
        _ => "traps, CSRs and devices",
    }
}

/// Two runs optimise a method at different times, and give it different stubs, so all its code counts as one.
fn source_of(code: &str) -> &str {
    let code = code.strip_prefix("a stub of ").unwrap_or(code);
    code.split(", optimised at level").next().unwrap_or(code)
}

fn by_cause(cycles: [Cycles; 2]) -> Vec<Part> {
    let part = |(spent, _)| Part { name: cause(spent).into(), cycles: cycles.map(|it| it[spent] as i64), mostly: None };
    Use::ALL.map(part).into()
}

/// With the largest change first, and what `parts` leave of the whole.
fn completed(mut parts: Vec<Part>, whole: &Part) -> Vec<Part> {
    let counted = Part::sum(String::new(), &parts).cycles;
    parts.push(Part {
        name: HALTING.into(),
        cycles: [0, 1].map(|side| whole.cycles[side] - counted[side]),
        mostly: None,
    });
    parts.retain(|part| part.cycles != [0; 2]);
    parts.sort_by_key(|part| std::cmp::Reverse(part.change().abs()));
    parts
}

pub struct Difference<'a> {
    sides: [Side<'a>; 2],
    whole: Part,
    causes: Vec<Part>,
    methods: Vec<Part>,
}

impl<'a> Difference<'a> {
    pub fn new(sides: [Side<'a>; 2]) -> Difference<'a> {
        let whole = Part { name: "all".into(), cycles: sides.each_ref().map(|side| side.total as i64), mostly: None };
        let mut by_name = BTreeMap::<&str, [Cycles; 2]>::new();
        for (index, side) in sides.iter().enumerate() {
            for method in side.profile.methods() {
                let sum = &mut by_name.entry(source_of(method.name)).or_default()[index];
                *sum = [*sum, method.cycles].iter().sum();
            }
        }
        let method = |(name, cycles): (&str, [Cycles; 2])| {
            let change = |&(spent, _): &(Use, _)| cycles[0][spent].abs_diff(cycles[1][spent]);
            let mostly =
                Use::ALL.into_iter().max_by_key(change).filter(|it| change(it) > 0).map(|(spent, _)| cause(spent));
            Part { name: name.into(), cycles: cycles.map(|it| it.total() as i64), mostly }
        };
        let methods = completed(by_name.into_iter().map(method).collect(), &whole);
        let causes = completed(by_cause(sides.each_ref().map(|side| side.profile.cycles())), &whole);
        Difference { sides, whole, causes, methods }
    }

    fn unit(&self) -> &'static str {
        if self.sides[0].profile.timed { "cycles" } else { "instructions" }
    }

    /// The methods that are shown, and one part for all the others.
    fn foremost(&self) -> (&[Part], Option<Part>) {
        let (shown, others) = self.methods.split_at(METHODS_SHOWN.min(self.methods.len()));
        (shown, (!others.is_empty()).then(|| Part::sum(format!("{} others", others.len()), others)))
    }

    fn table<'p>(&'p self, title: &str, parts: impl Iterator<Item = &'p Part>) -> String {
        let mut rows = vec![[self.sides[0].name, self.sides[1].name, "difference", title].map(String::from).to_vec()];
        rows.extend(parts.chain([&self.whole]).map(|part @ Part { name, cycles: [first, second], mostly }| {
            let name = mostly.map_or(name.clone(), |cause| format!("{name} (mostly {cause})"));
            vec![first.to_string(), second.to_string(), format!("{:+}", part.change()), name]
        }));
        columns(&rows, |column| column == 3)
    }

    pub fn text(&self) -> String {
        let ([first, second], (shown, others), unit) = (&self.sides, self.foremost(), self.unit());
        let (ratio, calls) = (second.total as f64 / first.total as f64, [first.host_calls, second.host_calls]);
        let mut parts = vec![
            format!(
                "{} takes {ratio:.3} of the {unit} of {}, without the host's time in {} and {} calls\n",
                second.name, first.name, calls[1], calls[0]
            ),
            self.table("by cause", self.causes.iter()),
            self.table("by method or function", shown.iter().chain(&others)),
        ];
        let conflicting = self.sides.iter().filter(|side| !side.profile.conflicts.is_empty());
        parts.extend(
            conflicting
                .map(|side| format!("On {}:\n{}", side.name, conflicts(&side.profile.conflicts, CONFLICTS_SHOWN))),
        );
        parts.join("\n")
    }

    pub fn svg(&self) -> String {
        let ((shown, others), bar) = (self.foremost(), |part: &Part| (part.name.clone(), part.change() as f64));
        let groups = [
            ("The whole", vec![bar(&self.whole)]),
            ("By cause", self.causes.iter().map(bar).collect()),
            ("By method or function", shown.iter().chain(&others).map(bar).collect()),
        ];
        Bars {
            x: &format!("{} of {} less those of {}", self.unit(), self.sides[1].name, self.sides[0].name),
            groups: &groups,
        }
        .svg()
    }

    pub fn json(&self) -> Value {
        let part = |part: &Part| json!({ "name": part.name, "first": part.cycles[0], "second": part.cycles[1], "difference": part.change() });
        json!({
            "unit": self.unit(),
            "whole": part(&self.whole),
            "causes": Value::from_iter(self.causes.iter().map(part)),
            "methods": Value::from_iter(self.methods.iter().map(part)),
            "conflicts": self.sides.each_ref().map(|side| conflicts_json(&side.profile.conflicts)),
        })
    }
}
