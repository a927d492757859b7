//! Makes room in the code cache, and in the spaces for lines, safepoints and maps.
//!
//! Every line goes, and all code but the pieces that activations are in and those that they jump to. These are put back
//! as they were first assembled, side by side, and the return addresses on the stack move with them.

use std::collections::BTreeMap;

use picmode_isa::{Instruction, Op};
use picmode_sim::Address;

use crate::vm::code::{CodeNotes, Note, Piece};
use crate::vm::jit::Mark;
use crate::vm::registers::{RA, SP, ZERO};
use crate::vm::{Fallible, Vm, frame};

impl Piece {
    /// Each `jal`, with its index and its target.
    fn jumps(&self) -> impl Iterator<Item = (usize, Instruction, Address)> {
        let jumps = self.words.iter().enumerate().filter(|(_, word)| **word & Op::Jal.mask() == Op::Jal.bits());
        jumps.filter_map(|(index, &word)| {
            let jump = Instruction::decode(word)?;
            Some((index, jump, Address((self.start.0 + 4 * index as u32).wrapping_add_signed(jump.imm))))
        })
    }

    /// What an activation in this piece may still reach. In a site's stub it only returns, and makes no further call.
    /// In optimised code it traps as soon as it returns.
    fn reaches(&self) -> impl Iterator<Item = Address> {
        let is_stub = self.notes.iter().any(|(_, note)| matches!(note, Note::Miss(_)));
        let is_optimised = self.notes.iter().any(|(_, note)| matches!(note, Note::Jit(Mark::Optimised(_))));
        self.jumps()
            .filter(move |(_, jump, _)| !is_optimised && (!is_stub || jump.rd == ZERO))
            .map(|(.., target)| target)
    }
}

/// Where the pieces that stay go.
struct Moves {
    pieces: Vec<Piece>,
    /// By index in `pieces`.
    starts: BTreeMap<usize, Address>,
}

impl Moves {
    fn new(pieces: Vec<Piece>, roots: impl Iterator<Item = Address>) -> Moves {
        let mut moves = Moves { pieces, starts: BTreeMap::new() };
        let mut wanted: Vec<Address> = roots.collect();
        while let Some(address) = wanted.pop() {
            let index = moves.index(address);
            if moves.starts.insert(index, address).is_none() {
                wanted.extend(moves.pieces[index].reaches());
            }
        }
        let mut next = moves.pieces[0].start;
        for (&index, start) in &mut moves.starts {
            (*start, next) = (next, next + 4 * moves.pieces[index].words.len() as u32);
        }
        moves
    }

    fn index(&self, address: Address) -> usize {
        self.pieces.partition_point(|piece| piece.start <= address) - 1
    }

    fn of(&self, address: Address) -> Option<Address> {
        let index = self.index(address);
        self.starts.get(&index).map(|&start| start + (address - self.pieces[index].start))
    }

    fn of_root(&self, address: Address) -> Address {
        self.of(address).expect("the piece of a root stays")
    }

    fn moved(&self, piece: &Piece, start: Address) -> Fallible<Piece> {
        let mut moved = Piece { start, ..piece.clone() };
        for (index, jump, target) in piece.jumps() {
            let jump = match self.of(target) {
                Some(target) => Instruction { imm: (target - (start + 4 * index as u32)) as i32, ..jump },
                None => Instruction::new(Op::Ebreak, ZERO, ZERO, ZERO, 0),
            };
            moved.words[index] = jump.encode()?;
        }
        for (_, note) in &mut moved.notes {
            if let Note::Miss(site) = note {
                *site = self.of(*site).unwrap_or_default();
            }
        }
        Ok(moved)
    }
}

impl Vm<'_> {
    /// Each return address, with the word of the stack that holds it, or `None` if `ra` does.
    fn return_addresses(&mut self) -> Fallible<Vec<(Option<Address>, Address)>> {
        let sp = Address(self.register(SP));
        let stack = self.memory.read(sp, (self.memory.map.stack.end - sp) as usize / 4)?;
        let (mut found, mut top, mut frame_bytes) = (Vec::new(), sp, self.stopped_at.frame_bytes);
        loop {
            top = top + frame_bytes;
            let word = (frame_bytes != 0).then(|| top + frame::RETURN_ADDRESS as u32);
            let address = Address(word.map_or(self.register(RA), |word| stack[(word - sp) as usize / 4]));
            found.push((word, address));
            frame_bytes = self.notes.places[&address].frame_bytes;
            if frame_bytes == 0 {
                return Ok(found);
            }
        }
    }

    /// Reclaims under the activation that has trapped at `pc`, and returns where that instruction is now.
    pub(in crate::vm) fn reclaim(&mut self, pc: Address) -> Fallible<Address> {
        self.statistics.code_reclaims += 1;
        let returns = self.return_addresses()?;
        let CodeNotes { pieces, permanent, .. } = std::mem::take(&mut self.notes);
        let fixed: Vec<Address> = pieces[..permanent].iter().map(|piece| piece.start).collect();
        let moves = Moves::new(pieces, returns.iter().map(|&(_, address)| address).chain(fixed).chain([pc]));

        self.notes.permanent = permanent;
        self.dispatch.clear(&mut self.memory);
        self.jit.forget_code();
        let map = &mut self.memory.map;
        [&mut map.code, &mut map.safepoints, &mut map.maps].into_iter().for_each(|region| region.next = region.start);
        for (&index, &start) in &moves.starts {
            self.place(moves.moved(&moves.pieces[index], start)?)?;
        }
        self.code_has_moved()?;
        self.functions.move_entries(|entry| moves.of(entry));
        self.routines.retain(|_, entry| moves.of(*entry).map(|moved| *entry = moved).is_some());
        for (word, address) in returns {
            match (word, moves.of_root(address)) {
                (Some(word), moved) => self.memory.write(word, &[moved.0]),
                (None, moved) => self.set_register(RA, moved.0),
            }
        }
        Ok(moves.of_root(pc))
    }
}
