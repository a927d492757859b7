//! The code cache: installs code, lets any of it jump to any other, and moves together what is to stay.
//!
//! It grows by segments. A jump that `jal` cannot make goes by way of a veneer in its own segment.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use picmode_isa::{Instruction, Op};

use super::asm::{Asm, Assembled, Emit, Jump};
use super::note::{Note, Place, Safepoint};
use super::segment::{self, Segment};
use crate::abi::{Address, RA, T1, T3, ZERO};
use crate::error::{Error, Fallible, Stop};
use crate::memory::{Memory, Region};

/// What the data takes from a segment when its own room is full.
const DATA_CHUNK: u32 = 1024;

/// Code that was installed at once, as it was before any word of it was patched.
pub struct Blob {
    /// For traces and profiles.
    pub name: String,
    pub start: Address,
    pub code: Assembled,
}

impl Blob {
    pub fn bytes(&self) -> u32 {
        4 * self.code.words.len() as u32
    }

    pub fn notes(&self) -> impl Iterator<Item = (Address, &Note)> {
        self.code.notes.iter().map(|(offset, note)| (self.start + *offset, note))
    }

    pub fn tags<T: Any>(&self) -> impl Iterator<Item = (Address, Rc<T>)> {
        self.notes().filter_map(|(address, note)| Some((address, note.as_tag()?)))
    }

    fn notes_at(&self, address: Address) -> impl Iterator<Item = &Note> {
        let (notes, wanted) = (&self.code.notes, address - self.start);
        let from = &notes[notes.partition_point(|(offset, _)| *offset < wanted)..];
        from.iter().take_while(move |(offset, _)| *offset == wanted).map(|(_, note)| note)
    }

    /// A loop can start at a return address, so its key is odd.
    fn safepoints(code: &Assembled) -> impl Iterator<Item = (u32, &Safepoint)> {
        code.notes.iter().filter_map(|(offset, note)| match note {
            Note::Safepoint(safepoint) => Some((*offset, safepoint)),
            Note::LoopHead(safepoint) => Some((offset + 1, safepoint)),
            _ => None,
        })
    }
}

/// Where the blobs that outlive a compaction have gone: by old start, each one's size and new start.
#[derive(Default)]
pub struct Moves(BTreeMap<Address, (u32, Address)>);

impl Moves {
    pub fn of(&self, address: Address) -> Option<Address> {
        let (&old, &(bytes, new)) = self.0.range(..=address).next_back()?;
        (address - old < bytes).then(|| new + (address - old))
    }
}

pub struct CodeCache {
    /// The first ones are the memory map's, and the others loans.
    segments: Vec<Segment>,
    blobs: BTreeMap<Address, Rc<Blob>>,
    /// Code below this never goes or moves.
    permanent: Address,
    data: Region,
    /// Equal lines and maps share their memory.
    shared: HashMap<Vec<u32>, Address>,
    /// For a profile: what has been installed or moved since it last took this. Without one, its notes are not kept.
    pub recent: Option<Vec<Rc<Blob>>>,
    /// The number of compactions.
    pub epoch: u64,
}

impl CodeCache {
    pub fn new(memory: &mut Memory) -> CodeCache {
        let (code, data, (segments, blobs, shared, recent)) =
            (memory.map.code.clone(), memory.map.data.clone(), Default::default());
        let mut cache = CodeCache { segments, blobs, permanent: code.start, data, shared, recent, epoch: 0 };
        segment::sizes(&memory.map).into_iter().fold(code.start, |start, size| {
            cache.extend(memory, start, size);
            start + size
        });
        cache
    }

    pub fn extend(&mut self, memory: &mut Memory, start: Address, size: u32) {
        self.segments.push(Segment::open(memory, start, size, self.segments.last()));
    }

    /// Makes all the code so far permanent.
    pub fn seal(&mut self) {
        self.permanent = self.segments[0].room.next;
    }

    /// A third of each segment is kept for veneers, once there can be any.
    fn reserve(&self, segment: &Segment) -> u32 {
        if self.segments.len() > 1 { segment.size() / 3 } else { 0 }
    }

    pub fn capacity(&self) -> u32 {
        self.segments.iter().map(|segment| segment.size() - self.reserve(segment)).sum()
    }

    pub fn room(&self) -> u32 {
        self.segments.iter().map(|segment| segment.room.free().saturating_sub(self.reserve(segment))).sum()
    }

    pub fn code_bytes(&self) -> u64 {
        self.blobs.values().map(|blob| u64::from(blob.bytes())).sum()
    }

    pub fn blobs(&self) -> impl Iterator<Item = &Rc<Blob>> {
        self.blobs.values()
    }

    pub fn blob_at(&self, address: Address) -> Option<&Rc<Blob>> {
        self.blobs
            .range(..=address)
            .next_back()
            .map(|(_, blob)| blob)
            .filter(|blob| address - blob.start < blob.bytes())
    }

    pub fn tag<T: Any>(&self, address: Address) -> Option<Rc<T>> {
        self.blob_at(address)?.notes_at(address).find_map(Note::as_tag)
    }

    /// The activation that waits at a return address.
    pub fn waiting_at(&self, address: Address) -> Option<&Place> {
        self.blob_at(address)?.notes_at(address).find(|note| matches!(note, Note::Safepoint(_)))?.place()
    }

    /// Where the instruction at `address` goes when its check fails.
    pub fn escape(&self, address: Address) -> Option<Address> {
        let distance = |note: &Note| if let Note::Escape(bytes) = *note { Some(bytes) } else { None };
        Some(Address(address.0.wrapping_add(self.blob_at(address)?.notes_at(address).find_map(distance)?)))
    }

    /// Where control goes from `address`: on from there, unless a jump to other code was assembled there.
    pub fn onward(&self, address: Address) -> Address {
        let jump =
            |blob: &Rc<Blob>| blob.code.jumps.iter().find(|(offset, _)| blob.start + *offset == address).copied();
        self.blob_at(address).and_then(jump).filter(|(_, jump)| jump.rd == ZERO).map_or(address, |(_, jump)| jump.to)
    }

    /// The first segment with room. Only code that is too large for any other way goes into a reserve.
    fn take(&mut self, bytes: u32, safepoints: usize, is_hot: bool) -> Fallible<(Address, Address)> {
        let needed = bytes + 8 * safepoints as u32;
        let suits = |segment: &Segment| {
            let is_oversized = needed > segment.size() / 2;
            segment.room.free() >= needed + if is_oversized { 0 } else { self.reserve(segment) }
        };
        let preferred = Some(segment::HOT).filter(|&hot| is_hot && self.segments.get(hot).is_some_and(suits));
        let chosen = preferred.or_else(|| self.segments.iter().position(suits));
        let taken = chosen.and_then(|at| self.segments[at].take(bytes, safepoints).ok());
        taken.ok_or_else(|| self.full())
    }

    fn full(&self) -> Stop {
        let size: u32 = self.segments.iter().map(Segment::size).sum();
        Stop::NoRoom(Box::new(Error::Limit(format!("the code cache is full ({size} bytes)"))))
    }

    /// Stores words that last as long as the code does.
    pub fn data(&mut self, memory: &mut Memory, words: &[u32]) -> Fallible<Address> {
        let bytes = 4 * words.len() as u32;
        if self.data.free() < bytes {
            let size = bytes.max(DATA_CHUNK);
            self.data = Region::new("code cache", self.take(size, 0, false)?.0, size);
        }
        let address = self.data.take(bytes as usize)?;
        memory.write(address, words);
        Ok(address)
    }

    /// As `data`, for words that never change.
    pub fn shared_data(&mut self, memory: &mut Memory, words: Vec<u32>) -> Fallible<Address> {
        if let Some(&address) = self.shared.get(&words) {
            return Ok(address);
        }
        let address = self.data(memory, &words)?;
        Ok(*self.shared.entry(words).or_insert(address))
    }

    pub fn install(&mut self, memory: &mut Memory, name: impl Into<String>, asm: Asm) -> Fallible<Rc<Blob>> {
        // Code that cannot fit may hold jumps that cannot be encoded.
        if asm.size() > segment::MAX_BYTES as usize {
            return Err(self.full());
        }
        let mut code = asm.finish()?;
        code.notes.retain(|(_, note)| self.recent.is_some() || !matches!(note, Note::Source(_) | Note::Frame(_)));
        code.notes.shrink_to_fit();
        // The maps come first, since a safepoint that has its room must be written.
        Blob::safepoints(&code).try_for_each(|(_, safepoint)| self.shared_data(memory, safepoint.words()).map(drop))?;
        if let gap @ 1.. = memory.map.placement.before_code()
            && self.room() > self.capacity() / 2
        {
            self.take(gap, 0, code.is_hot)?;
        }
        let (start, table_end) =
            self.take(4 * code.words.len() as u32, Blob::safepoints(&code).count(), code.is_hot)?;
        self.write(memory, Blob { name: name.into(), start, code }, table_end)
    }

    fn write(&mut self, memory: &mut Memory, blob: Blob, table_end: Address) -> Fallible<Rc<Blob>> {
        for (index, (key, safepoint)) in (1..).zip(Blob::safepoints(&blob.code)) {
            let map = self.shared_data(memory, safepoint.words())?;
            memory.write(Address(table_end.0 - 8 * index), &[blob.start.0 + key, map.0]);
        }
        self.segments.iter().filter(|segment| segment.contains(blob.start)).for_each(|segment| segment.publish(memory));
        memory.write(blob.start, &blob.code.words);
        blob.code.jumps.iter().try_for_each(|&(offset, jump)| self.patch_jump(memory, blob.start + offset, jump))?;
        memory.machine.name_code(blob.start..blob.start + blob.bytes(), &blob.name);
        let blob = Rc::new(blob);
        self.blobs.insert(blob.start, blob.clone());
        self.recent.iter_mut().for_each(|recent| recent.push(blob.clone()));
        Ok(blob)
    }

    /// A jump that does the same, and that can be made from `pc` and from the words of a site there.
    pub fn reach(&mut self, memory: &mut Memory, pc: Address, jump: Jump) -> Fallible<Jump> {
        let index = self.segments.iter().position(|segment| segment.contains(pc)).expect("code lies in a segment");
        let (segment, key) = (&mut self.segments[index], (jump.rd == T3, jump.to));
        if segment.contains(jump.to) || jump.to.0.abs_diff(pc.0) < segment::MAX_BYTES - 1024 {
            return Ok(jump);
        }
        if let Some(&to) = segment.veneers.get(&key) {
            return Ok(Jump { to, ..jump });
        }
        // The host and the collector are the only routines that return by `T3`, and no call to them keeps `T1`.
        let (mut asm, scratch) = (Asm::default(), if key.0 { T1 } else { T3 });
        let (high, low) = super::asm::split(jump.to.0 as i32);
        asm.emit(Instruction::new(Op::Lui, scratch, ZERO, ZERO, high));
        asm.jalr(ZERO, scratch, low);
        let Ok((start, table_end)) = segment.take(8, 0) else { return Err(self.full()) };
        segment.veneers.insert(key, start);
        self.write(memory, Blob { name: "a veneer".to_owned(), start, code: asm.finish()? }, table_end)?;
        Ok(Jump { to: start, ..jump })
    }

    /// Replaces the instruction at `pc`.
    pub fn patch_jump(&mut self, memory: &mut Memory, pc: Address, jump: Jump) -> Fallible<()> {
        let word = self.reach(memory, pc, jump)?.at(pc).encode()?;
        memory.write(pc, &[word]);
        Ok(())
    }

    /// Adds to `kept` the blob at `address`, and all that it jumps to but does not call. Returns their bytes.
    fn keep(&self, kept: &mut BTreeSet<Address>, address: Address) -> u32 {
        let (mut wanted, mut bytes) = (vec![address], 0);
        while let Some(address) = wanted.pop() {
            if let Some(blob) = self.blob_at(address).filter(|blob| kept.insert(blob.start)) {
                wanted.extend(blob.code.jumps.iter().filter(|(_, jump)| jump.rd != RA).map(|(_, jump)| jump.to));
                bytes += blob.bytes() + 8 * Blob::safepoints(&blob.code).count() as u32;
            }
        }
        bytes
    }

    /// Drops all data, and all code but that at `needed`, and at `wanted` as far as `budget` bytes go. What stays is put
    /// side by side as it was first assembled. With `repay` it all goes in the memory map's own segments.
    pub fn compact(
        &mut self,
        memory: &mut Memory,
        needed: impl Iterator<Item = Address>,
        (wanted, budget): (&[Address], u32),
        repay: bool,
    ) -> Fallible<Moves> {
        let (mut kept, permanent) = (BTreeSet::new(), self.blobs.range(..self.permanent).map(|(&start, _)| start));
        let mut bytes: u32 = permanent.chain(needed).map(|address| self.keep(&mut kept, address)).sum();
        for &address in wanted {
            if self.blob_at(address).is_some_and(|blob| bytes + blob.bytes() <= budget) {
                bytes += self.keep(&mut kept, address);
            }
        }
        let (permanent, epoch, recent) = (self.permanent, self.epoch + 1, self.recent.take());
        let fresh = CodeCache { permanent, epoch, recent, ..CodeCache::new(memory) };
        let old = std::mem::replace(self, fresh);
        for loan in old.segments[self.segments.len()..].iter().filter(|_| !repay) {
            self.extend(memory, loan.room.start, loan.size());
        }
        let (mut moves, mut places) = (Moves::default(), Vec::new());
        for blob in kept.iter().map(|start| &old.blobs[start]) {
            let (start, table_end) = self.take(blob.bytes(), Blob::safepoints(&blob.code).count(), blob.code.is_hot)?;
            moves.0.insert(blob.start, (blob.bytes(), start));
            places.push((blob, start, table_end));
        }
        for (blob, start, table_end) in places {
            // A call whose target has gone is in a stub, which an activation only returns through.
            let mut code = blob.code.clone();
            code.jumps.retain_mut(|(_, jump)| moves.of(jump.to).map(|to| jump.to = to).is_some());
            self.write(memory, Blob { name: blob.name.clone(), start, code }, table_end)?;
        }
        Ok(moves)
    }
}
