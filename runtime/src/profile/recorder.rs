//! Charges each step of the core to the word of code that was at its address then.

use std::collections::{BTreeMap, HashMap};

use picmode_isa::csr::Event;
use picmode_isa::{Format, Instruction, Op};
use picmode_sim::{Activity, Retired};

use super::frames::Frames;
use super::report::{Code, Line, Profile, Word};
use super::stacks::{Name, Stacks};
use super::stalls::{Pipeline, Stalls, Use, is, is_send};

const ROOT: &str = "all";
const PAGE: u32 = 1 << 20;

/// What a cycle is charged to.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    code: usize,
    word: usize,
    /// A line's type, and the slot in it.
    slot: Option<(u32, usize)>,
    node: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Recorder {
    pub profile: Profile,
    /// For each of the profile's code: its name, and whether it stands for bytecode.
    kinds: Vec<(Name, bool)>,
    names: HashMap<String, Name>,
    /// For each page of addresses, and each word in it, the code that has it now.
    owners: BTreeMap<u32, Vec<Option<u32>>>,
    pipeline: Pipeline,
    frames: Frames,
    pub(super) stacks: Stacks,
    pub paused: bool,
    last: Account,
}

impl Recorder {
    pub fn install(&mut self, code: Code) {
        for (pc, _) in code.placed() {
            let page = self.owners.entry(pc.0 / PAGE).or_insert_with(|| vec![None; PAGE as usize / 4]);
            page[(pc.0 % PAGE) as usize / 4] = Some(self.profile.code.len() as u32);
        }
        let count = self.names.len();
        let name = *self.names.entry(code.name.clone()).or_insert(count + 1);
        self.kinds.push((name, code.words.iter().any(|word| !word.bytecodes.is_empty())));
        self.profile.code.push(code);
    }

    pub fn step(&mut self, step: &Retired, activity: Option<&Activity>) {
        self.profile.timed = activity.is_some();
        let owner = self.owners.get(&(step.pc.0 / PAGE)).and_then(|page| page[(step.pc.0 % PAGE) as usize / 4]);
        let Some(code) = owner.map(|code| code as usize) else { return };
        let (index, (name, is_method)) = ((step.pc - self.profile.code[code].start) as usize / 4, self.kinds[code]);
        let slot = step.slot.map(|slot| (slot.ty.0, usize::from(slot.index)));
        let account = Account { code, word: index, slot, node: self.stacks.step(step, name, is_method) };
        let stalls = activity.map_or_else(Stalls::default, |activity| self.pipeline.step(step, activity));
        let last = std::mem::replace(&mut self.last, account);
        let event = self.profile.code[code].words[index].frame;
        self.frames.step(step, event, (!self.paused).then_some(&mut self.profile.activations));
        if self.paused {
            return;
        }
        count(&mut self.profile.code[code].words[index], step, activity);
        if let Some((cause, cycles @ 1..)) = stalls.inherited {
            self.charge(last, cause, cycles);
        }
        for &(cause, cycles) in stalls.own.iter().flatten() {
            self.charge(account, cause, cycles);
        }
        let own = match step.slot {
            _ if step.trap.is_some() => Use::System,
            Some(slot) if slot.annulled => Use::Annulled,
            _ => Use::Instruction,
        };
        self.charge(account, own, 1);
    }

    fn charge(&mut self, account: Account, spent: Use, cycles: u64) {
        let word = &mut self.profile.code[account.code].words[account.word];
        word.cycles[spent] += cycles;
        self.stacks.charge(account.node, cycles);
        if let Some((ty, slot)) = account.slot {
            line(word, ty, slot).slots[slot].1 += cycles;
        }
    }

    pub fn finish(mut self) -> Profile {
        self.profile.code.iter_mut().for_each(|code| sum_up_sites(&mut code.words));
        let names: HashMap<Name, &str> = self.names.iter().map(|(name, &number)| (number, &**name)).collect();
        let calls = self.stacks.finish(|number| names.get(&number).copied().unwrap_or(ROOT).to_owned());
        Profile { calls, ..self.profile }
    }
}

/// The line for `ty`, which has at least this slot.
fn line(word: &mut Word, ty: u32, slot: usize) -> &mut Line {
    let line = word.site.get_or_insert_default().lines.entry(ty).or_default();
    if line.slots.len() <= slot {
        line.slots.resize(slot + 1, (0, 0));
    }
    line
}

fn count(word: &mut Word, step: &Retired, activity: Option<&Activity>) {
    match step.slot {
        Some(slot) => line(word, slot.ty.0, slot.index.into()).slots[usize::from(slot.index)].0 = step.word,
        None if step.counts() => {
            (word.bits, word.runs) = (step.word, word.runs + 1);
            word.taken += u64::from(step.next_pc != step.pc + 4);
        }
        None => {}
    }
    let named =
        || Some(Instruction::decode(step.word).filter(|_| is(step, Op::Sendi) && step.counts())?.expectation().0);
    if let Some(ty) = step.sent.or_else(|| is_send(step).then(named)?) {
        let (site, saw) = (word.site.get_or_insert_default(), |event| activity.is_some_and(|seen| seen.saw(event)));
        site.sends += 1;
        site.hits += u64::from(is_send(step) && !saw(Event::TypeMiss));
        site.refills += u64::from(saw(Event::PicCacheMiss));
        site.lines.entry(ty.0).or_default().sends += 1;
    }
}

fn sum_up_sites(words: &mut [Word]) {
    for index in 0..words.len() {
        let Some(mut site) = words[index].site.take() else { continue };
        let own = &words[index..index + site.cache.unwrap_or(1)];
        site.cycles = own.iter().map(|word| word.cycles.total()).sum();
        if let (Some(_), Some(first)) = (site.cache, own.first().filter(|first| !Op::Sendi.matches(first.bits))) {
            (site.sends, site.hits) = (first.runs, first.runs.saturating_sub(misses(own)));
        }
        words[index].site = Some(site);
    }
}

/// How often an inline cache was left before its end. A jump in its last word is the line of the key that it serves.
fn misses(cache: &[Word]) -> u64 {
    let leaves = |&(index, word): &(usize, &Word)| {
        Instruction::decode(word.bits).is_some_and(|exit| {
            let is_early = exit.op.format() == Format::Branch || exit.op == Op::Jal && index + 1 < cache.len();
            is_early && !(0..=cache.len() as i32).contains(&(index as i32 + exit.imm / 4))
        })
    };
    cache.iter().enumerate().filter(leaves).map(|(_, word)| word.taken).sum()
}
