//! The bins that need a memory of sends: how each line was found, how it ended, and what its site did before.

use std::collections::BTreeMap;
use std::ops::Range;

use picmode_isa::csr::Event;
use picmode_isa::pic::Type;
use picmode_isa::{Cause, Class, Op, Reg};
use picmode_sim::{Activity, Address, Config};

use super::plan::*;
use super::sampler::Step;

/// What is known of a pair that was sent or missed.
#[derive(Clone, Copy, Default)]
struct Pair {
    /// The number of fences before its last send, or `None` if it has only missed.
    epoch: Option<u32>,
    first_word: Option<u32>,
}

#[derive(Default)]
struct Site {
    pairs: BTreeMap<Type, Pair>,
    /// The first slot of the last line that ran here, which is the one that a core guesses next.
    last: Option<(Type, FirstSlot)>,
}

/// The cycles from the step before to a send whose type has just been stored.
const AFTER_STORE: u64 = 3;

/// The send whose line is running.
#[derive(Clone, Copy)]
struct Running {
    sender: Sender,
    dispatch: Dispatch,
    cycle: u64,
    /// The words that the line skips.
    skipped: u32,
}

pub(super) struct Lines {
    longest: u32,
    /// The addresses that the data cache serves.
    cached: Range<u64>,
    /// That of the last step.
    cycle: u64,
    sites: BTreeMap<Address, Site>,
    fences: u32,
    running: Option<Running>,
}

impl Lines {
    pub fn new(config: &Config) -> Lines {
        let (base, bytes) = (u64::from(config.ram_base), if config.dcache_bytes == 0 { 0 } else { config.ram_bytes });
        let cached = base..base + u64::from(bytes);
        Lines { longest: config.pic_line_slots, cached, cycle: 0, sites: BTreeMap::new(), fences: 0, running: None }
    }

    /// `first_operand` is the value of the step's `rs1`.
    pub fn sample(&mut self, counts: &mut Counts, step: &Step, last: &Step, first_operand: u32, activity: &Activity) {
        let gap = activity.cycle - std::mem::replace(&mut self.cycle, activity.cycle);
        if step.retired.slot.is_some() {
            return self.slot(counts, step, last, activity);
        }
        let before = self.running.take();
        let sender = match step.instruction.map(|instruction| (instruction.op, instruction.op.class())) {
            Some((Op::Send, _)) if first_operand & 1 == 0 => Sender::Integer,
            Some((Op::Send, _)) => Sender::Object,
            Some((Op::Sendr, _)) => Sender::Register,
            Some((Op::Sendi, _)) => Sender::Unexpected,
            Some((_, Class::Tagged)) => Sender::FailedTagged,
            Some((op, _)) if op.may_send() => Sender::FailedCheck,
            Some((Op::FenceI, _)) => return self.fences += 1,
            _ => return,
        };
        if let Some(trap) = step.retired.trap {
            counts.send_trap(sender, trap.cause);
            if trap.cause == Cause::PicMiss {
                self.sites.entry(step.retired.pc).or_default().pairs.insert(Type(trap.value), Pair::default());
            }
        }
        // The ports do not tell the sequencer from a wait for an operand, so a quick step is the surer sign.
        let is_slow = gap > 1;
        if let Some(instruction) = step.executed() {
            let passages = [[Passage::Passes, Passage::PassesSlowly], [Passage::Fails, Passage::FailsSlowly]];
            counts.check(instruction.op, passages[usize::from(step.retired.sent.is_some())][usize::from(is_slow)]);
        }
        let Some(ty) = step.retired.sent else { return };
        // The line of a send whose type comes late is looked up, however good the guess was.
        let late = step.retired.access.is_some_and(|load| {
            activity.saw(Event::DataCacheMiss)
                || !self.cached.contains(&u64::from(load.address.0))
                || gap == AFTER_STORE
        });
        let dispatch = match (activity.saw(Event::PicCacheMiss), activity.saw(Event::TypeMiss) || late) {
            (true, _) => Dispatch::Refilled,
            (false, false) if !is_slow || !matches!(sender, Sender::FailedTagged | Sender::FailedCheck) => {
                Dispatch::Predicted
            }
            _ => Dispatch::Cached,
        };
        let skipped = step.instruction.filter(|it| it.op == Op::Sendi).map_or(0, |it| it.expectation().1);
        self.running = Some(Running { sender, dispatch, cycle: activity.cycle, skipped });
        if let Some(before) = before {
            counts.adjacent_sends(before.dispatch, dispatch);
        }
        if step.retired.next_pc != step.retired.pc {
            counts.send(sender, dispatch, Length::Empty);
        }
        if let Some(lead @ 0..8) = activity.interrupt_raised.map(|raised| activity.cycle - raised - 1) {
            counts.interrupt_in_send(dispatch, Lead::ALL[lead as usize]);
        }

        let site = self.sites.entry(step.retired.pc).or_default();
        if let Some((_, slot)) = site.last.take().filter(|(other, _)| *other != ty && dispatch != Dispatch::Predicted) {
            counts.wrong_line(slot);
        }
        match site.pairs.get(&ty).filter(|_| dispatch == Dispatch::Refilled).map(|pair| pair.epoch) {
            Some(None) => counts.refill(Return::AddedAfterMiss),
            Some(Some(epoch)) => counts.refill(if epoch == self.fences { Return::Evicted } else { Return::AfterFence }),
            None => {}
        }
        site.pairs.entry(ty).or_default().epoch = Some(self.fences);
        counts.site(Types::ALL[site.pairs.len().ilog2().min(4) as usize]);
    }

    fn slot(&mut self, counts: &mut Counts, step: &Step, last: &Step, activity: &Activity) {
        let (Some(slot), Some(Running { sender, dispatch, cycle, skipped })) = (step.retired.slot, self.running) else {
            return;
        };
        if let Some(skip) = last.executed().filter(|last| last.op.class() == Class::Skip) {
            counts.condition(skip.op, if slot.annulled { Truth::Holds } else { Truth::Fails });
        }
        if slot.index == 0 {
            let site = self.sites.entry(step.retired.pc).or_default();
            let word = step.retired.word;
            if site.pairs.entry(slot.ty).or_default().first_word.replace(word).is_some_and(|old| old != word) {
                counts.refill(Return::Edited);
            }
            if let Some(kind) = step.executed().and_then(|instruction| first_slot(instruction.op.class())) {
                counts.first_slot(dispatch, kind);
                site.last = Some((slot.ty, kind));
            }
        }
        if step.retired.next_pc == step.retired.pc {
            return;
        }
        if activity.interrupt_raised.is_some_and(|raised| raised >= cycle) {
            counts.interrupt_in_send(dispatch, Lead::InLine);
        }
        let ending = match step.executed().map(|instruction| (instruction, instruction.op.class())) {
            _ if slot.annulled => Ending::AnnulledLast,
            None => Ending::Trap,
            Some((_, Class::Skip)) => Ending::SkipLast,
            Some((jump, Class::Jump)) if jump.rd == Reg::RA => Ending::Call,
            Some((jump, Class::Jump)) if jump.rs1 == Reg::RA => Ending::Return,
            Some((_, Class::Jump)) => Ending::Jump,
            Some((_, Class::Branch)) if step.retired.next_pc == step.retired.pc + 4 + 4 * skipped => Ending::NotTaken,
            Some((_, Class::Branch)) => Ending::Taken,
            Some(_) => Ending::LastSlot,
        };
        counts.line_end(dispatch, ending);
        if sender == Sender::Unexpected {
            counts.skipping(Skipped::ALL[skipped.min(2) as usize], dispatch, ending);
        }
        let length = match u32::from(slot.index) + 1 {
            slots if slots == self.longest => Length::Longest,
            1 => Length::One,
            2..=4 => Length::Few,
            _ => Length::Long,
        };
        counts.send(sender, dispatch, length);
    }
}

fn first_slot(class: Class) -> Option<FirstSlot> {
    Some(match class {
        Class::Alu => FirstSlot::Alu,
        Class::Load => FirstSlot::Load,
        Class::Store => FirstSlot::Store,
        Class::Multiply => FirstSlot::Multiply,
        Class::Divide => FirstSlot::Divide,
        Class::Jump => FirstSlot::Jump,
        Class::Branch => FirstSlot::Branch,
        Class::Skip => FirstSlot::Skip,
        _ => return None,
    })
}
