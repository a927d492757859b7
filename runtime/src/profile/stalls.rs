//! Shares the cycles between two steps of the core among their causes.
//!
//! The core's ports say how long the gap was and what missed in it. A step takes one cycle. The rest goes first to the
//! step before, if that emptied the pipeline, and then to what held this one up.

use std::iter::Sum;
use std::ops::{Index, IndexMut};

use picmode_isa::Op;
use picmode_isa::csr::Event;
use picmode_sim::{Activity, Retired};

/// What a cycle was spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Use {
    Instruction,
    /// A slot that a skip annulled.
    Annulled,
    /// Waiting for a load, a product, or a type that was just stored.
    Operand,
    /// Decode redirected fetch, as it does for a jump in a line.
    Jump,
    BranchMiss,
    ReturnMiss,
    /// A send whose line was not predicted, or a check whose failure was not.
    TypeMiss,
    PicCacheMiss,
    InstructionCacheMiss,
    DataCacheMiss,
    /// A division, or a serial multiplication or shift.
    Arithmetic,
    /// An instruction of the FPU, beyond its first cycle.
    Float,
    /// Traps, CSRs, fences and accesses that no cache serves.
    System,
}

impl Use {
    /// Each with its short name.
    pub const ALL: [(Use, &str); 13] = [
        (Use::Instruction, "retire"),
        (Use::Annulled, "annul"),
        (Use::Operand, "operand"),
        (Use::Jump, "jump"),
        (Use::BranchMiss, "branch"),
        (Use::ReturnMiss, "return"),
        (Use::TypeMiss, "type"),
        (Use::PicCacheMiss, "pic"),
        (Use::InstructionCacheMiss, "icache"),
        (Use::DataCacheMiss, "dcache"),
        (Use::Arithmetic, "divide"),
        (Use::Float, "float"),
        (Use::System, "system"),
    ];
}

/// Cycles by their use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cycles([u64; Use::ALL.len()]);

impl Cycles {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Index<Use> for Cycles {
    type Output = u64;

    fn index(&self, spent: Use) -> &u64 {
        &self.0[spent as usize]
    }
}

impl IndexMut<Use> for Cycles {
    fn index_mut(&mut self, spent: Use) -> &mut u64 {
        &mut self.0[spent as usize]
    }
}

impl<'a> Sum<&'a Cycles> for Cycles {
    fn sum<I: Iterator<Item = &'a Cycles>>(parts: I) -> Cycles {
        parts.fold(Cycles::default(), |sum, part| Cycles(std::array::from_fn(|index| sum.0[index] + part.0[index])))
    }
}

/// The cycles that an empty pipeline takes to bring an instruction to commit, beyond that instruction's own.
const REFILL: u64 = 3;
/// The same after the sequencer, which restarts fetch two cycles later than a wrong branch does.
const RESTART: u64 = REFILL + 2;
/// No instruction waits longer for an operand.
const LONGEST_OPERAND: u64 = 2;
/// The cycles in which the sequencer finds a line in the PIC cache.
const LOOKUP: u64 = 2;

pub(super) fn is(step: &Retired, op: Op) -> bool {
    op.matches(step.word)
}

pub(super) fn is_send(step: &Retired) -> bool {
    step.slot.is_none() && [Op::Send, Op::Sendr, Op::Sendi].into_iter().any(|op| is(step, op))
}

pub(super) fn is_annulled(step: &Retired) -> bool {
    step.slot.is_some_and(|slot| slot.annulled)
}

fn has_opcode(step: &Retired, op: Op) -> bool {
    step.word & 0x7f == op.bits() & 0x7f
}

/// Why the sequencer had to finish this step, and so to empty the pipeline. It `stalled` for its part of the `gap`.
fn sequenced(step: &Retired, activity: &Activity, gap: u64, stalled: u64) -> Option<Use> {
    Some(if is_annulled(step) {
        return None;
    } else if step.trap.is_some() || has_opcode(step, Op::Ecall) || has_opcode(step, Op::FenceI) {
        Use::System
    } else if activity.saw(Event::PicCacheMiss) {
        Use::PicCacheMiss
    } else if activity.saw(Event::DataCacheMiss) {
        Use::DataCacheMiss
    } else if activity.saw(Event::TypeMiss) || step.sent.is_some() && !is_send(step) && stalled > 0 {
        Use::TypeMiss
    } else if gap == LOOKUP && step.sent.is_some() && step.access.is_some() {
        // Nothing missed, and no product or byte is a pointer: the type was stored too late for the load to see it.
        Use::Operand
    } else if stalled <= LONGEST_OPERAND || step.computed.is_some() || activity.saw(Event::InstructionCacheMiss) {
        return None;
    } else if has_opcode(step, Op::Div) || has_opcode(step, Op::Slli) {
        Use::Arithmetic
    } else {
        Use::System
    })
}

/// The stalls before a step.
#[derive(Default)]
pub(super) struct Stalls {
    /// Those that the step before caused.
    pub inherited: Option<(Use, u64)>,
    pub own: [Option<(Use, u64)>; 2],
}

#[derive(Debug, Default)]
pub(super) struct Pipeline {
    cycle: u64,
    /// What the last step does to the next, and for how many cycles at most.
    wake: Option<(Use, u64)>,
}

impl Pipeline {
    pub fn step(&mut self, step: &Retired, activity: &Activity) -> Stalls {
        let gap = (activity.cycle - std::mem::replace(&mut self.cycle, activity.cycle)).saturating_sub(1);
        let inherited = self.wake.map(|(cause, most)| (cause, most.min(gap)));
        let stalled = gap - inherited.map_or(0, |(_, cycles)| cycles);
        let sequenced = sequenced(step, activity, gap, stalled);
        self.wake = match sequenced {
            // The second ALU finds out a cycle later.
            _ if activity.saw(Event::BranchMiss) => Some((Use::BranchMiss, REFILL + 1)),
            _ if activity.saw(Event::ReturnMiss) => Some((Use::ReturnMiss, REFILL)),
            Some(cause) => Some((cause, RESTART)),
            None if is(step, Op::Jal) || is(step, Op::Jalr) => (!is_annulled(step)).then_some((Use::Jump, 1)),
            None => None,
        };
        // Two misses in one gap cost about the same.
        let fetching = match sequenced {
            _ if !activity.saw(Event::InstructionCacheMiss) => 0,
            Some(_) => stalled / 2,
            None => stalled,
        };
        let share = |cause, cycles| (cycles > 0).then_some((cause, cycles));
        let waiting = if step.computed.is_some() { Use::Float } else { Use::Operand };
        let rest = share(sequenced.unwrap_or(waiting), stalled - fetching);
        Stalls { inherited, own: [share(Use::InstructionCacheMiss, fetching), rest] }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use picmode_sim::{Address, Config, Engine, Options};

    use super::*;

    /// The stalls of the last whole round of a loop, in which `a2` is 2: `before`, and a send that always has one type.
    fn last_round(before: &str) -> Cycles {
        let source = format!(
            "la t0, table; csrw mpictable, t0; la a0, object + 1; li a1, 1; li a2, 5
            round: nop
                {before}
            site: send -1(a0)
                nop; addi a2, a2, -1; beqz a2, 1f; j round
            1:  sw zero, -2044(zero)
            object: .word 1
                .line site, 1; nop; .endline
            table: .pictable 1"
        );
        let config = Config::default();
        let program = picmode_isa::assemble("loop", &source, config.ram_base).unwrap();
        let (start, rounds) = (Address(program.symbol("round").unwrap()), Rc::new(RefCell::new(vec![])));
        let (mut pipeline, mut cycles, sink) = (Pipeline::default(), Cycles::default(), rounds.clone());
        let mut options = Options::default();
        options.probe = Some(Box::new(move |step, activity| {
            let Stalls { inherited, own } = pipeline.step(step, activity);
            own.into_iter().chain([inherited]).flatten().for_each(|(spent, stalled)| cycles[spent] += stalled);
            if step.pc == start {
                sink.borrow_mut().push(std::mem::take(&mut cycles));
            }
        }));
        let mut machine = Engine::Rtl.machine(&config, options).unwrap();
        machine.write(Address(program.origin), &program.bytes).unwrap();
        assert_eq!(machine.run(10_000).unwrap(), picmode_sim::Event::Exit(0));
        rounds.take().pop().unwrap()
    }

    #[test]
    fn a_send_whose_type_was_just_stored_waits_for_an_operand() {
        assert_eq!(last_round("sw a1, -1(a0); nop; nop").total(), 0);
        for before in ["sw a1, -1(a0)", "sw a1, -1(a0); nop"] {
            let cycles = last_round(before);
            assert_eq!((cycles[Use::Operand], cycles.total()), (5, 5), "{before}: {cycles:?}");
        }
    }

    #[test]
    fn the_whole_refill_goes_to_the_instruction_that_emptied_the_pipeline() {
        for (before, spent, lost) in
            [("csrr t0, mscratch", Use::System, 7), ("li t0, 2; beq a2, t0, . + 8; nop; nop", Use::BranchMiss, 3)]
        {
            let cycles = last_round(before);
            assert_eq!((cycles[spent], cycles.total()), (lost, lost), "{before}: {cycles:?}");
        }
    }
}
