//! The short waveform. It has two units of time to a cycle, as the full one has.

use std::io::{self, Write};

use picmode_isa::csr::Event;
use picmode_isa::disassemble;
use picmode_sim::{CodeNames, Cycle};
use vcd::{IdCode, TimescaleUnit, VarType};

const STAGES: [&str; 4] = ["decode", "execute", "memory", "commit"];
const MISSES: [(Event, &str); 7] = [
    (Event::InstructionCacheMiss, "icache"),
    (Event::DataCacheMiss, "dcache"),
    (Event::PicCacheMiss, "pic_cache"),
    (Event::PicTableMiss, "pic_table"),
    (Event::BranchMiss, "branch"),
    (Event::ReturnMiss, "return"),
    (Event::TypeMiss, "type"),
];

#[derive(Clone, PartialEq)]
enum Level {
    Bit(bool),
    /// `None` while it means nothing.
    Word(Option<u32>),
    Text(Option<String>),
}

pub struct Waves<W: Write> {
    writer: vcd::Writer<W>,
    names: CodeNames,
    clock: IdCode,
    /// Empty until the first cycle.
    signals: Vec<(IdCode, Option<Level>)>,
}

/// Each signal's scope, name and level.
fn levels(cycle: &Cycle, names: &CodeNames) -> Vec<(&'static str, &'static str, Level)> {
    use Level::{Bit, Text, Word};
    let mut all = vec![("fetch", "pc", Word(Some(cycle.fetch_pc.0)))];
    for (scope, occupant) in STAGES.into_iter().zip(cycle.stages) {
        let is_known = scope != STAGES[0] || !cycle.fetch_missed;
        all.extend([
            (scope, "pc", Word(occupant.map(|it| it.pc.0))),
            (
                scope,
                "instruction",
                Text(occupant.map(|it| if is_known { disassemble(it.word, it.pc.0) } else { "?".into() })),
            ),
            (scope, "in_line", Bit(occupant.is_some_and(|it| it.in_line))),
        ]);
    }
    let (step, slot) = (cycle.step, cycle.step.and_then(|step| step.slot));
    let ty = step.and_then(|step| step.sent).or(slot.map(|slot| slot.ty));
    all.extend([
        ("control", "stall", Bit(cycle.stalls)),
        ("control", "wrong_pc", Bit(cycle.corrects)),
        ("control", "sequencer_busy", Bit(cycle.busy)),
        ("retire", "valid", Bit(step.is_some())),
        ("retire", "code", Text(cycle.stages[3].and_then(|it| names.code_at(it.pc)))),
        ("retire", "sent", Bit(step.is_some_and(|step| step.sent.is_some()))),
        ("retire", "class", Text(ty.map(|ty| names.type_name(ty)))),
        ("retire", "annulled", Bit(slot.is_some_and(|slot| slot.annulled))),
        ("retire", "result", Word(step.and_then(|step| step.write).map(|(_, value)| value))),
        ("retire", "address", Word(step.and_then(|step| step.access).map(|access| access.address.0))),
        ("retire", "trap", Text(step.and_then(|step| step.trap).map(|trap| trap.cause.to_string()))),
        ("bus", "address", Word(cycle.bus.map(|bus| bus.address.0))),
        ("bus", "writes", Bit(cycle.bus.is_some_and(|bus| bus.writes))),
    ]);
    all.extend(MISSES.map(|(event, name)| ("miss", name, Bit(cycle.saw(event)))));
    all
}

impl<W: Write> Waves<W> {
    pub fn new(out: W, names: CodeNames) -> Waves<W> {
        Waves { writer: vcd::Writer::new(out), names, clock: IdCode::FIRST, signals: Vec::new() }
    }

    fn declare(&mut self, levels: &[(&str, &str, Level)]) -> io::Result<()> {
        let writer = &mut self.writer;
        writer.timescale(1, TimescaleUnit::PS)?;
        writer.add_module("picmode")?;
        self.clock = writer.add_wire(1, "clock")?;
        for scope in levels.chunk_by(|one, other| one.0 == other.0) {
            writer.add_module(scope[0].0)?;
            for (_, name, level) in scope {
                let (kind, width) = match level {
                    Level::Bit(_) => (VarType::Wire, 1),
                    Level::Word(_) => (VarType::Wire, 32),
                    Level::Text(_) => (VarType::String, 1),
                };
                self.signals.push((writer.add_var(kind, width, name, None)?, None));
            }
            writer.upscope()?;
        }
        writer.upscope()?;
        writer.enddefinitions()
    }

    pub fn add(&mut self, cycle: &Cycle) -> io::Result<()> {
        let levels = levels(cycle, &self.names);
        if self.signals.is_empty() {
            self.declare(&levels)?;
        }
        let writer = &mut self.writer;
        writer.timestamp(2 * cycle.number)?;
        writer.change_scalar(self.clock, true)?;
        for ((code, last), (.., level)) in self.signals.iter_mut().zip(levels) {
            match &level {
                _ if last.as_ref() == Some(&level) => {}
                Level::Bit(bit) => writer.change_scalar(*code, *bit)?,
                Level::Word(None) => writer.change_vector(*code, [vcd::Value::Z])?,
                Level::Word(Some(word)) => {
                    writer.change_vector(*code, (0..32).rev().map(|bit| (word >> bit & 1 != 0).into()))?
                }
                // The format ends a value at a space.
                Level::Text(text) => {
                    let text = text.as_deref().unwrap_or("-").replace(", ", ",");
                    writer.change_string(*code, &text.replace(|it: char| !it.is_ascii_graphic(), "_"))?;
                }
            }
            *last = Some(level);
        }
        writer.timestamp(2 * cycle.number + 1)?;
        writer.change_scalar(self.clock, false)
    }
}
