//! Charges each step of the core to the word of code that was at its address then.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use picmode_isa::csr::Event;
use picmode_isa::{Format, Instruction, Op};
use picmode_sim::{Activity, Address, Retired};

use super::conflicts::Cache;
use super::frames::Frames;
use super::report::{Code, Line, Profile, Word};
use super::stacks::{Name, Stacks};
use super::stalls::{Pipeline, Stalls, Use, is, is_send};

const ROOT: &str = "all";
const PAGE: u32 = 1 << 20;
/// Code and data that have no name go by a block of this size.
const BLOCK: u32 = 4096;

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
    /// For each of the profile's code, its name.
    numbers: Vec<Name>,
    /// By start: the end and the name.
    data: BTreeMap<Address, (Address, String)>,
    pub(super) caches: [Cache; 2],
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
        self.numbers.push(name);
        self.profile.code.push(code);
    }

    pub fn name_data(&mut self, range: Range<Address>, name: &str) {
        self.data.insert(range.start, (range.end, name.to_owned()));
    }

    fn owner(&self, pc: Address) -> Option<usize> {
        self.owners.get(&(pc.0 / PAGE))?[(pc.0 % PAGE) as usize / 4].map(|code| code as usize)
    }

    /// Gives the words from `pc` on that have no owner one, up to the end of their block.
    fn adopt(&mut self, pc: Address) -> usize {
        let block = Address(pc.0 & !(BLOCK - 1));
        let free = (pc - block..BLOCK).step_by(4).take_while(|&offset| self.owner(block + offset).is_none()).count();
        self.install(Code::function(format!("code from {block}"), pc..pc + 4 * free as u32));
        self.profile.code.len() - 1
    }

    fn follow_caches(&mut self, step: &Retired, activity: &Activity) {
        let [code, data] = &mut self.caches;
        code.access(step.pc, activity.saw(Event::InstructionCacheMiss), !self.paused);
        // The port does not show where a search of the PIC table has read.
        if let Some(access) = step.access.filter(|_| !activity.saw(Event::PicCacheMiss)) {
            data.access(access.address, activity.saw(Event::DataCacheMiss), !self.paused);
        }
    }

    pub fn step(&mut self, step: &Retired, activity: Option<&Activity>) {
        self.profile.timed = activity.is_some();
        activity.into_iter().for_each(|activity| self.follow_caches(step, activity));
        let code = self.owner(step.pc).unwrap_or_else(|| self.adopt(step.pc));
        let Code { start, is_called: is_method, .. } = self.profile.code[code];
        let (index, name) = ((step.pc - start) as usize / 4, self.numbers[code]);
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
        let code = |pc| self.owner(pc).map_or_else(String::new, |code| self.profile.code[code].name.clone());
        let data = |address: Address| match self.data.range(..=address).next_back() {
            Some((_, (end, name))) if address < *end => name.clone(),
            _ if self.stacks.span.contains(&address.0) => "the stack".to_owned(),
            _ => format!("data from {}", Address(address.0 & !(BLOCK - 1))),
        };
        let mut conflicts = [self.caches[0].conflicts(false, code), self.caches[1].conflicts(true, data)].concat();
        conflicts.sort_by_key(|conflict| (Reverse(conflict.misses), conflict.example));
        let names: HashMap<Name, &str> = self.names.iter().map(|(name, &number)| (number, &**name)).collect();
        let calls = self.stacks.finish(|number| names.get(&number).copied().unwrap_or(ROOT).to_owned());
        Profile { calls, conflicts, ..self.profile }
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
        let line = site.lines.entry(ty.0).or_default();
        if line.sends == 0 {
            line.receiver = format!("type {}", ty.0);
        }
        line.sends += 1;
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
