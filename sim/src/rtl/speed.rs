//! Checks that the caches keep what they were given, and that sends and returns are predicted. A fault there changes
//! no result, so the model cannot see it.
//!
//! Invariant: a miss is refused only where no replacement policy and no hash could explain it.

use std::collections::{BTreeSet, VecDeque};

use picmode_isa::csr::Event;
use picmode_isa::pic::Type;
use picmode_isa::{Cause, Class, Op, Reg};

use super::branch_tags::{BranchTags, Transfer};
use crate::{Activity, Address, Config, Retired};

/// The last thing that each row of a structure was used for. Whatever else the row has lost, it holds that.
struct Rows<T> {
    bytes: u32,
    last: Vec<Option<(u32, T)>>,
    /// What was noted in an earlier era is forgotten.
    era: u32,
}

impl<T: Copy + PartialEq> Rows<T> {
    fn new(count: u32, bytes: u32) -> Rows<T> {
        Rows { bytes, last: vec![None; count as usize], era: 0 }
    }

    /// Notes a use of the row of `address`, and gives the last one.
    #[inline]
    fn replace(&mut self, address: Address, content: Option<T>) -> Option<T> {
        let index = (address.0 >> self.bytes.trailing_zeros()) as usize & self.last.len().wrapping_sub(1);
        let (era, last) = std::mem::replace(self.last.get_mut(index)?, content.map(|content| (self.era, content)))?;
        (era == self.era).then_some(last)
    }

    /// Notes a use of the row of `address`, and tells whether the last use was the same.
    #[inline]
    fn repeats(&mut self, address: Address, content: Option<T>) -> bool {
        self.replace(address, content) == content && content.is_some()
    }

    fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
    }
}

/// A row's counters settle in fewer lessons than this, even if restarts make the send alternate between two rows.
const PATIENCE: u32 = 12;

pub(super) struct Speed {
    config: Config,
    line_mask: u32,
    instructions: Rows<u32>,
    /// A line, and a bit for each of its bytes that must be present.
    data: Rows<(u32, u64)>,
    /// The branch predictor's rows, if it predicts lines.
    predictor_rows: u32,
    /// A pair whose line has been mispredicted this often in a row, while nothing could have made the core forget it.
    unlearnt: Option<((Address, Type), u32)>,
    /// The PC of the last step, if fetch went straight on from it.
    plain_pc: Option<Address>,
    /// The instructions that send only when a check fails.
    checks: Vec<Op>,
    /// The pairs that were sent since the PIC cache last changed.
    pairs: BTreeSet<(Address, Type)>,
    branch_tags: BranchTags,
    /// The links that the return stack has room for, latest last.
    links: VecDeque<Address>,
    most_links: usize,
}

impl Speed {
    pub fn new(config: &Config) -> Speed {
        let line = config.cache_line_bytes;
        Speed {
            config: config.clone(),
            line_mask: !(config.cache_line_bytes - 1),
            instructions: Rows::new(config.icache_bytes / config.icache_ways / line, line),
            data: Rows::new(config.dcache_bytes / config.dcache_ways / line, line),
            predictor_rows: if config.predicts_lines() { config.branch_predictor_entries } else { 0 },
            unlearnt: None,
            plain_pc: None,
            checks: Op::ALL.iter().copied().filter(|op| op.may_send() && op.class() != Class::Send).collect(),
            pairs: BTreeSet::new(),
            branch_tags: BranchTags::new(),
            links: VecDeque::new(),
            most_links: config.return_stack_entries as usize,
        }
    }

    /// A fence, or the host, may have emptied everything.
    pub fn forget(&mut self) {
        self.instructions.forget();
        self.data.forget();
        self.forget_lines();
    }

    fn forget_lines(&mut self) {
        self.unlearnt = None;
        self.pairs.clear();
    }

    /// The error says what the core was slow at.
    pub fn check(&mut self, step: &Retired, activity: &Activity, may_claim: bool) -> Result<(), &'static str> {
        let is = |op: Op| op.matches(step.word) && step.trap.is_none();
        let (opcode, sends) = (step.word & 0x7f, is(Op::Send) || is(Op::Sendr));
        let is_custom = [Op::Send, Op::Skeq, Op::Skeqi].iter().any(|op| op.bits() == opcode);
        let check = is_custom.then(|| self.checks.iter().copied().find(|&op| is(op))).flatten();
        let transfers = [Op::Beq, Op::Jal, Op::Jalr].iter().any(|op| op.bits() == opcode)
            || is(Op::Leave)
            || check.is_some_and(|op| op.class() == Class::TaggedBranch);
        if (activity.saw(Event::BranchMiss) || activity.saw(Event::ReturnMiss)) && !transfers
            || activity.saw(Event::TypeMiss) && !sends && !is(Op::Sendi)
            || activity.saw(Event::PicCacheMiss) && (step.sent, step.trap) == (None, None)
        {
            return Err("the events port shows a miss that this instruction cannot have");
        }
        self.check_data(step, activity, may_claim)?;
        let unmistakable = !self.branch_tags.may_match(step.pc);
        let returns =
            (is(Op::Jal) || is(Op::Jalr) || is(Op::Leave)) && self.check_jump(step, activity, unmistakable)?;
        if step.slot.is_none() {
            let fetched = step.trap.is_none_or(|trap| trap.cause != Cause::FetchFault && !trap.cause.is_interrupt());
            let line = fetched.then_some(step.pc.0 & self.line_mask);
            if self.instructions.repeats(step.pc, line) && activity.saw(Event::InstructionCacheMiss) {
                return Err("the instruction cache missed the line that its set was last used for");
            }
            let taken =
                if step.next_pc == step.pc + 4 || check.is_some() { Transfer::Untaken } else { Transfer::Taken };
            let takes_row = transfers || sends || check.is_some();
            self.branch_tags.note(step.pc, takes_row.then_some(if returns { Transfer::Return } else { taken }));
            self.check_send(step, activity, sends, takes_row)?;
        } else if transfers || step.trap.is_some() {
            self.unlearnt = None;
        }
        if is(Op::FenceI) {
            self.forget();
        }
        Ok(())
    }

    fn check_data(&mut self, step: &Retired, activity: &Activity, may_claim: bool) -> Result<(), &'static str> {
        let missed = activity.saw(Event::DataCacheMiss);
        // The port does not show where a search, or an access that trapped, has read.
        if missed && (activity.saw(Event::PicCacheMiss) || step.trap.is_some()) {
            self.data.forget();
            return Ok(());
        }
        let Some(access) = step.access else { return Ok(()) };
        if !self.config.is_memory(access.address.0) {
            return Ok(());
        }
        let (line, bytes) =
            (access.address.0 & self.line_mask, u64::from(access.lanes) << (access.address.0 & !self.line_mask));
        let known = self.data.replace(access.address, None).filter(|last| last.0 == line).map(|last| last.1);
        if missed && known.is_some_and(|known| access.store || bytes & !known == 0) {
            return Err("the data cache missed the line that its set was last used for");
        }
        let fetched = missed && !(access.store && may_claim);
        self.data.replace(access.address, Some((line, if fetched { u64::MAX } else { known.unwrap_or(0) | bytes })));
        Ok(())
    }

    /// Tells whether the jump is a return.
    fn check_jump(&mut self, step: &Retired, activity: &Activity, predictable: bool) -> Result<bool, &'static str> {
        if self.most_links == 0 || step.slot.is_some_and(|slot| slot.annulled) {
            return Ok(false);
        }
        let leaves = Op::Leave.matches(step.word);
        if let Some((Reg::RA, link)) = step.write.filter(|_| !leaves) {
            self.links.push_back(Address(link));
            self.links.drain(..self.links.len().saturating_sub(self.most_links));
        }
        let through_link = step.word & 0x7f == Op::Jalr.bits() && Reg::from_field(step.word >> 15 & 31) == Reg::RA;
        if !leaves && (!through_link || step.write.is_some()) {
            return Ok(false);
        }
        // A return in a line may be a guard, and one with an offset is never guessed.
        let is_whole = step.access.is_some_and(|access| access.data == step.next_pc.0);
        let plain = step.slot.is_none() && if leaves { is_whole } else { step.word >> 20 == 0 };
        if self.links.pop_back() == Some(step.next_pc) && plain && predictable && activity.saw(Event::ReturnMiss) {
            return Err("a return to its call's link was not predicted");
        }
        Ok(true)
    }

    fn check_send(
        &mut self,
        step: &Retired,
        activity: &Activity,
        is_send: bool,
        takes_row: bool,
    ) -> Result<(), &'static str> {
        let pair = step.sent.map(|ty| (step.pc, ty));
        if activity.saw(Event::PicCacheMiss) {
            if pair.is_some_and(|pair| self.pairs.contains(&pair)) {
                return Err("the PIC cache missed a line that it has held since its last refill");
            }
            self.forget_lines();
        }
        self.pairs.extend(pair);
        let missed = activity.saw(Event::TypeMiss);
        if is_send && !missed && activity.saw(Event::PicCacheMiss) {
            return Err("the events port shows no type miss for a send whose line cannot have been predicted");
        }
        let plain_pc = std::mem::replace(&mut self.plain_pc, (!takes_row && step.trap.is_none()).then_some(step.pc));
        // A row is that of the instruction fetched before, which after a wrong guess may be any.
        let is_near = |site: Address| {
            let apart = |pc: Address| ((pc - site) / 4).wrapping_add(3) % self.predictor_rows;
            apart(step.pc) <= 6 || apart(step.next_pc) <= 6
        };
        let is_lost = activity.saw(Event::BranchMiss) || activity.saw(Event::ReturnMiss) || step.trap.is_some();
        self.unlearnt = match (pair, self.unlearnt) {
            (Some(pair), last)
                if is_send && missed && self.predictor_rows != 0 && plain_pc.map(|pc| pc + 4) == Some(step.pc) =>
            {
                Some((pair, last.filter(|last| last.0 == pair).map_or(0, |last| last.1) + 1))
            }
            (_, Some(((site, _), _))) if is_lost || pair.is_some() || takes_row && is_near(site) => None,
            (_, last) => last,
        };
        match self.unlearnt {
            Some((_, PATIENCE..)) => Err("a send is not predicted, though it keeps sending one type"),
            _ => Ok(()),
        }
    }
}
