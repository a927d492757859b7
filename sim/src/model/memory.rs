//! The model's memory: the board, caches of decoded instructions and lines, and the record of what a real core might
//! still hold in stale form.
//!
//! Invariant: every word that a cached decoding or search has read is marked `WATCHED`, and a change to such a word
//! drops what was cached. So the caches never change a result, and staleness is judged only when they miss.

use std::collections::HashMap;

use picmode_isa::pic::{self, Entry, Type};
use picmode_isa::{Cause, Instruction, Op, Reg};

use super::execute::Stop;
use crate::board::{Board, merge};
use crate::{Address, Config, MachineError};

/// The caches' first sizes, and their largest.
const CODE_ENTRIES: usize = 1 << 16;
const SEARCH_ENTRIES: usize = 1 << 13;
const MOST_ENTRIES: usize = 1 << 23;
/// In a word's mark: a cache depends on the word.
const FETCHED: u8 = 0x80;
const SEARCHED: u8 = 0x40;
const WATCHED: u8 = FETCHED | SEARCHED;
/// In a word's mark: the epoch in which the core last changed the word. `fence.i` starts an epoch.
const EPOCH: u8 = 0x3f;
/// No instruction has this address.
const NO_PC: Address = Address(1);

/// An instruction, ready to execute.
#[derive(Clone, Copy)]
pub(super) struct Decoded {
    /// `None` if the word is illegal where it stands.
    pub op: Option<Op>,
    pub rd: Reg,
    pub rs1: Reg,
    pub rs2: Reg,
    pub imm: u32,
    pub word: u32,
}

impl Decoded {
    const ILLEGAL: Decoded = Decoded { op: None, rd: Reg::ZERO, rs1: Reg::ZERO, rs2: Reg::ZERO, imm: 0, word: 0 };

    fn new(word: u32, legal: impl Fn(Op) -> bool) -> Decoded {
        match Instruction::decode(word) {
            Some(Instruction { op, rd, rs1, rs2, imm }) if legal(op) => {
                Decoded { op: Some(op), rd, rs1, rs2, imm: imm as u32, word }
            }
            _ => Decoded { word, ..Decoded::ILLEGAL },
        }
    }
}

/// The place of a line in `Memory::slots`: its first index and the one after its last.
pub(super) type Span = (u32, u32);

#[derive(Clone, Copy, Default)]
struct Search {
    pc: Address,
    ty: Type,
    generation: u64,
    line: Span,
}

pub(super) struct Memory {
    pub board: Board,
    config: Config,
    /// One for each word of RAM.
    marks: Vec<u8>,
    epoch: u8,
    code: Cache<(Address, Decoded)>,
    searches: Cache<Search>,
    /// Only searches of this generation are valid.
    generation: u64,
    /// The lines that sends have used since the last `fence.i`, which a core may still hold.
    used: HashMap<(Address, Type), Span>,
    pub slots: Vec<Decoded>,
}

/// Direct-mapped. It doubles when entries keep displacing each other, so a step takes no longer in a large program.
struct Cache<T> {
    entries: Vec<T>,
    empty: T,
    conflicts: usize,
}

impl<T: Copy> Cache<T> {
    fn new(entries: usize, empty: T) -> Cache<T> {
        Cache { entries: vec![empty; entries], empty, conflicts: 0 }
    }

    #[inline(always)]
    fn get(&self, hash: u32) -> &T {
        &self.entries[hash as usize & (self.entries.len() - 1)]
    }

    fn put(&mut self, hash: u32, entry: T, displaces: bool) {
        self.conflicts += usize::from(displaces);
        if self.conflicts > self.entries.len() && self.entries.len() < MOST_ENTRIES {
            *self = Cache::new(2 * self.entries.len(), self.empty);
        }
        let index = hash as usize & (self.entries.len() - 1);
        self.entries[index] = entry;
    }
}

#[inline]
fn search_hash(pc: Address, ty: Type) -> u32 {
    (pc.0 / 4) ^ (ty.0.wrapping_mul(0x9e37_79b9) >> 9)
}

fn unfenced(pc: Address, what: String) -> Stop {
    let problem = format!("{what}, with no fence.i since, so a core may run the old instructions or the new");
    Stop::Error(Box::new(MachineError::Software { pc, problem }))
}

impl Memory {
    pub fn new(config: &Config, board: Board) -> Memory {
        Memory {
            marks: vec![0; board.ram.len()],
            board,
            config: config.clone(),
            epoch: 1,
            code: Cache::new(CODE_ENTRIES, (NO_PC, Decoded::ILLEGAL)),
            searches: Cache::new(SEARCH_ENTRIES, Search::default()),
            generation: 1,
            used: HashMap::new(),
            slots: Vec::new(),
        }
    }

    /// The instruction at `pc`, if it is already decoded.
    #[inline(always)]
    pub fn decoded(&self, pc: Address) -> Option<Decoded> {
        let (tag, decoded) = self.code.get(pc.0 / 4);
        (*tag == pc).then_some(*decoded)
    }

    #[cold]
    pub fn fetch(&mut self, pc: Address) -> Result<Decoded, Stop> {
        let index = self.board.ram_index(pc).ok_or(Stop::trap(Cause::FetchFault, pc.0))?;
        if self.marks[index] & EPOCH == self.epoch {
            return Err(unfenced(pc, "a store has changed this instruction".to_owned()));
        }
        self.marks[index] |= FETCHED;
        let legal = |op: Op| op.legal_outside_line() && self.config.has_op(op);
        let decoded = Decoded::new(self.board.ram[index], legal);
        self.code.put(pc.0 / 4, (pc, decoded), self.code.get(pc.0 / 4).0 != NO_PC);
        Ok(decoded)
    }

    /// The core's store to `ram[index]`, the word at `address`.
    #[inline(always)]
    pub fn store(&mut self, index: usize, address: Address, lanes: u8, data: u32) {
        let old = self.board.ram[index];
        let new = merge(old, lanes, data);
        self.board.ram[index] = new;
        let mark = self.marks[index];
        self.marks[index] = std::hint::select_unpredictable(old == new, mark, self.epoch);
        if mark & WATCHED != 0 && old != new {
            self.forget_word(address, mark);
        }
    }

    pub fn host_write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        let span = self.board.span(address, bytes.len())?;
        for (index, count) in (span.start / 4..span.end.div_ceil(4)).zip(0..) {
            let mark = std::mem::take(&mut self.marks[index]);
            if mark & WATCHED != 0 {
                self.forget_word(Address(address.0 & !3) + 4 * count, mark);
            }
        }
        self.board.write(address, bytes)
    }

    #[cold]
    fn forget_word(&mut self, address: Address, mark: u8) {
        self.code.put(address.0 / 4, self.code.empty, false);
        if mark & SEARCHED != 0 {
            self.forget_searches();
        }
    }

    pub fn forget_searches(&mut self) {
        self.generation += 1;
    }

    pub fn fence(&mut self) {
        if self.epoch == EPOCH {
            return self.forget_everything();
        }
        self.epoch += 1;
        self.forget_lines();
    }

    /// A fence that also starts the marks and caches afresh.
    pub fn forget_everything(&mut self) {
        self.marks = vec![0; self.marks.len()];
        self.epoch = 1;
        self.code.entries.fill(self.code.empty);
        self.forget_lines();
    }

    fn forget_lines(&mut self) {
        self.used.clear();
        self.slots.clear();
        self.forget_searches();
    }

    /// The line of a pair, if its search is cached.
    #[inline(always)]
    pub fn searched(&self, pc: Address, ty: Type) -> Option<Span> {
        let search = self.searches.get(search_hash(pc, ty));
        (search.pc == pc && search.ty == ty && search.generation == self.generation).then_some(search.line)
    }

    /// Searches the table for a send that retires if this succeeds.
    #[cold]
    pub fn search(&mut self, pc: Address, ty: Type, table: u32, mask: u32, clock: u64) -> Result<Span, Stop> {
        let generation = self.generation;
        let found = self.read_line(pc, ty, table, mask, clock);
        let line = match self.used.get(&(pc, ty)) {
            Some(&(start, end)) => {
                let held = self.slots[start as usize..end as usize].iter().map(|slot| slot.word);
                let change = match found {
                    Ok(words) if held.eq(words.iter().copied()) => None,
                    Err(Stop::Trap(trap)) if trap.cause == Cause::PicMiss => Some("removed"),
                    _ => Some("changed"),
                };
                if let Some(change) = change {
                    return Err(unfenced(pc, format!("this send's line for type {} was used, then {change}", ty.0)));
                }
                (start, end)
            }
            None => {
                let start = self.slots.len() as u32;
                let legal = |op: Op| op.legal_in_line() && self.config.has_op(op);
                self.slots.extend(found?.into_iter().map(|word| Decoded::new(word, legal)));
                let line = (start, self.slots.len() as u32);
                self.used.insert((pc, ty), line);
                line
            }
        };
        let displaces = self.searches.get(search_hash(pc, ty)).generation == generation;
        self.searches.put(search_hash(pc, ty), Search { pc, ty, generation, line }, displaces);
        Ok(line)
    }

    fn read_line(&mut self, pc: Address, ty: Type, table: u32, mask: u32, clock: u64) -> Result<Vec<u32>, Stop> {
        for index in pic::probes(pc.0, ty, mask) {
            let mut words = [0; 4];
            for (word, offset) in words.iter_mut().zip(0..) {
                *word = self.read_watched(Address(pic::entry_address(table, index)) + 4 * offset, clock)?;
            }
            let entry = Entry::from_words(words);
            if entry.key == pic::EMPTY {
                break;
            }
            if entry.key == pic::key(pc.0) && entry.ty == ty {
                if entry.length > self.config.pic_line_slots {
                    return Err(Stop::trap(Cause::PicLineTooLong, ty.0));
                }
                let line = Address(entry.line & !3);
                return (0..entry.length).map(|slot| self.read_watched(line + 4 * slot, clock)).collect();
            }
        }
        Err(Stop::trap(Cause::PicMiss, ty.0))
    }

    fn read_watched(&mut self, address: Address, clock: u64) -> Result<u32, Stop> {
        match self.board.ram_index(address) {
            Some(index) => self.marks[index] |= SEARCHED,
            // A device cannot be watched, so the search that reads one is out of date at once.
            None => self.forget_searches(),
        }
        self.board.load(address, clock).ok_or(Stop::trap(Cause::LoadFault, address.0))
    }
}
