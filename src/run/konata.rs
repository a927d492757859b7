//! Follows each instruction through the stages, and writes that in version 4 of Kanata, the format of the Konata viewer.
//!
//! An instruction is first seen in decode, so what is written of a cycle waits until the next has shown what it fetched.

use std::fmt::Write as _;
use std::io::{self, Write};

use picmode_isa::csr::Event;
use picmode_isa::disassemble;
use picmode_sim::{CodeNames, Cycle, Occupant, Retired};

const STAGES: [&str; 4] = ["D", "X", "M", "C"];
const DECODE: usize = 0;
const COMMIT: usize = 3;

/// What the sequencer's events mean for the instruction in commit.
const MISSES: [(Event, &str); 6] = [
    (Event::InstructionCacheMiss, "icache miss"),
    (Event::DataCacheMiss, "dcache miss"),
    (Event::PicCacheMiss, "PIC cache miss"),
    (Event::BranchMiss, "wrong guess: branch"),
    (Event::ReturnMiss, "wrong guess: return"),
    (Event::TypeMiss, "wrong guess: type"),
];

pub struct Konata<W> {
    out: W,
    names: CodeNames,
    last: Option<Cycle>,
    /// The instruction in each stage.
    ids: [Option<u64>; 4],
    /// Whether the one in decode has a stall on its second lane; whether the one in commit has.
    is_waiting: [bool; 2],
    started: u64,
    retired: u64,
    text: String,
}

impl<W: Write> Konata<W> {
    pub fn new(out: W, names: CodeNames) -> Konata<W> {
        let (last, ids, is_waiting, started, retired, text) = Default::default();
        Konata { out, names, last, ids, is_waiting, started, retired, text }
    }

    fn put(&mut self, command: char, id: u64, kind: u64, value: impl std::fmt::Display) {
        _ = writeln!(self.text, "{command}\t{id}\t{kind}\t{value}");
    }

    /// A slot is set in, under its send.
    fn start(&mut self, Occupant { pc, word, in_line }: Occupant, is_known: bool, stage: &str) -> u64 {
        let id = self.started;
        self.started += 1;
        let text = if is_known { disassemble(word, pc.0) } else { "(not in the cache)".to_owned() };
        self.put('I', id, id, 0);
        self.put('L', id, 0, format!("{:08x} {}{text}", pc.0, if in_line { "| " } else { "" }));
        if let Some(name) = self.names.code_at(pc) {
            self.put('L', id, 1, format!("in {}", name.replace(char::is_control, " ")));
        }
        self.put('S', id, 0, stage);
        id
    }

    fn mark(&mut self, id: u64, what: &str) {
        self.put('L', id, 0, format!(" [{what}]"));
    }

    fn effects(&mut self, id: u64, step: &Retired) {
        let slot = step.slot.map(|slot| format!("slot {} for {}", slot.index, self.names.type_name(slot.ty)));
        let annulled = step.slot.filter(|slot| slot.annulled).map(|_| "annulled".to_owned());
        let sent = step.sent.map(|ty| format!("sent to {}", self.names.type_name(ty)));
        let marks = [slot, annulled, sent, step.trap.map(|trap| format!("trap: {}", trap.cause))];
        marks.into_iter().flatten().for_each(|mark| self.mark(id, &mark.replace(char::is_control, " ")));
    }

    /// Ends the instructions of the last cycle that this one lacks, and gives the others their new stages.
    fn advance(&mut self, last: &Cycle, cycle: &Cycle, mut fetched: Option<u64>) {
        let mut old = std::mem::take(&mut self.ids);
        for stage in (0..STAGES.len()).rev() {
            let Some(occupant) = cycle.stages[stage] else { continue };
            self.ids[stage] = match stage {
                COMMIT if !cycle.enters_commit => old[COMMIT].take(),
                DECODE if fetched.is_none() => old[DECODE].take(),
                DECODE => fetched.take().inspect(|&id| self.put('S', id, 0, STAGES[stage])),
                // `fld` and `fsd` send a first half ahead, and stay in decode.
                1 if last.stalls => Some(self.start(occupant, true, STAGES[stage])),
                _ => old[stage - 1].take().inspect(|&id| self.put('S', id, 0, STAGES[stage])),
            };
        }
        for (stage, id) in old.into_iter().enumerate().filter_map(|(stage, id)| Some((stage, id?))) {
            let has_retired = stage == COMMIT && last.step.is_some_and(|step| step.trap.is_none());
            if stage != COMMIT {
                self.mark(id, if last.busy { "flushed by the sequencer" } else { "flushed: wrong path" });
            }
            self.put('R', id, self.retired, u8::from(!has_retired));
            self.retired += u64::from(has_retired);
        }
    }

    pub fn add(&mut self, cycle: &Cycle) -> io::Result<()> {
        let before = self.ids;
        let last = self.last.replace(*cycle).unwrap_or_else(|| {
            self.text = format!("Kanata\t0004\nC=\t{}\n", cycle.number.saturating_sub(1));
            Cycle::default()
        });
        let is_new = !(last.stalls && before[DECODE].is_some());
        let fetched = cycle.stages[DECODE].filter(|_| is_new).map(|it| self.start(it, !cycle.fetch_missed, "F"));
        self.text += "C\t1\n";
        // A stall on the second lane ends with its stage.
        let waits = [(DECODE, cycle.stalls, "stall"), (COMMIT, cycle.busy && cycle.step.is_none(), "wait")];
        let stays = [fetched.is_none() && cycle.stages[DECODE].is_some(), !cycle.enters_commit && last.step.is_none()];
        for (lane, (stage, holds, name)) in waits.into_iter().enumerate() {
            if let Some(id) = before[stage].filter(|_| self.is_waiting[lane] && !(holds && stays[lane])) {
                self.put('E', id, 1, name);
                self.is_waiting[lane] = false;
            }
        }
        let mut present = *cycle;
        present.stages[COMMIT] = cycle.stages[COMMIT].filter(|_| cycle.enters_commit || last.step.is_none());
        self.advance(&last, &present, fetched);
        for (lane, (stage, holds, name)) in waits.into_iter().enumerate() {
            if let Some(id) = self.ids[stage].filter(|_| holds && !self.is_waiting[lane]) {
                self.put('S', id, 1, name);
                self.is_waiting[lane] = true;
            }
        }
        if let Some(id) = self.ids[COMMIT] {
            cycle.step.iter().for_each(|step| self.effects(id, step));
            MISSES.into_iter().filter(|&(event, _)| cycle.saw(event)).for_each(|(_, what)| self.mark(id, what));
        }
        self.out.write_all(std::mem::take(&mut self.text).as_bytes())
    }
}
