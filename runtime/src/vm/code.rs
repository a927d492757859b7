//! The code cache, and what is known about addresses in it.
//!
//! Every address at which a collection can find an activation has a map in the core's memory.

use std::collections::HashMap;
use std::rc::Rc;

use picmode_isa::Reg;
use picmode_sim::Address;

use super::asm::{Asm, Emit};
use super::classes::MethodId;
use super::functions::FunctionId;
use super::host::Request;
use super::link::Site;
use super::memory::Variable;
use super::object::Value;
use super::{Fallible, Vm, registers};
use crate::Error;
use crate::som::bytecode::{Index, Variant};

/// The source that a piece of code stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub method: MethodId,
    /// `None` in a primitive.
    pub bytecode: Option<(FunctionId, Variant, Index)>,
}

/// Enough to name an activation and to find its caller.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// `None` in code that backtraces leave out.
    pub origin: Option<Origin>,
    /// Zero while there is no frame, and the return address is still in `ra`.
    pub frame_bytes: u32,
}

/// Where an activation's values are.
#[derive(Clone, Debug, Default)]
pub(super) struct Safepoint {
    pub place: Place,
    /// A bit for each register that holds a value.
    pub registers: u32,
    /// The frame's entries that hold one.
    pub entries: Vec<usize>,
}

impl Safepoint {
    /// In a routine that has no frame, and values in its first `count` value registers.
    pub fn leaf(origin: Option<Origin>, count: usize) -> Safepoint {
        let registers = registers::mask(registers::VALUES[..count].iter().copied());
        Safepoint { place: Place { origin, frame_bytes: 0 }, registers, entries: Vec::new() }
    }

    /// The map: the frame's size, the registers, the number of bitmap words, and the bitmap of entries.
    fn words(&self) -> Vec<u32> {
        let mut bitmap = vec![0; self.entries.iter().max().map_or(0, |last| last / 32 + 1)];
        self.entries.iter().for_each(|entry| bitmap[entry / 32] |= 1 << (entry % 32));
        [self.place.frame_bytes, self.registers, bitmap.len() as u32].into_iter().chain(bitmap).collect()
    }
}

pub(super) enum Note {
    /// A return address.
    Safepoint(Safepoint),
    /// The target of a loop's back edge.
    LoopHead(Safepoint),
    /// The return address of a call to the host.
    Request(Request, Place),
    /// Where a send starts.
    Site(Site),
    /// Where the send that started last goes on.
    Resume,
}

#[derive(Default)]
pub(super) struct CodeNotes {
    pub places: HashMap<Address, Place>,
    pub requests: HashMap<Address, (Request, Place)>,
    /// Each site with the address at which it goes on.
    pub sites: HashMap<Address, (Rc<Site>, Address)>,
    maps: HashMap<Vec<u32>, Address>,
}

impl Vm<'_> {
    /// Puts code in the code cache and returns its address.
    pub(super) fn install(&mut self, asm: Asm) -> Fallible<Address> {
        // Code that cannot fit may hold jumps that cannot be encoded.
        self.memory.map.code.clone().take(asm.size())?;
        let assembled = asm.finish(self.memory.map.code.next)?;
        let start = self.memory.map.code.take(4 * assembled.words.len())?;
        self.memory.write(start, &assembled.words);
        let mut open = None;
        for (address, note) in assembled.notes {
            match note {
                Note::Safepoint(safepoint) => {
                    self.notes.places.insert(address, safepoint.place);
                    self.add_safepoint(address, &safepoint)?;
                }
                // A loop can start at a return address, so its key is odd.
                Note::LoopHead(safepoint) => self.add_safepoint(address + 1, &safepoint)?,
                Note::Request(request, place) => drop(self.notes.requests.insert(address, (request, place))),
                Note::Site(site) => open = Some((address, Rc::new(site))),
                Note::Resume => self.notes.sites.extend(open.take().map(|(pc, site)| (pc, (site, address)))),
            }
        }
        Ok(start)
    }

    /// Installs what `write` emits.
    pub(super) fn assemble(&mut self, write: impl FnOnce(&Self, &mut Asm)) -> Fallible<Address> {
        let mut asm = Asm::default();
        write(self, &mut asm);
        self.install(asm)
    }

    /// Replaces the instruction at `pc` by a jump.
    pub(super) fn patch_jump(&mut self, pc: Address, to: Address) -> Fallible<()> {
        let mut asm = Asm::default();
        asm.jump(to);
        self.memory.write(pc, &asm.finish(pc)?.words);
        Ok(())
    }

    fn add_safepoint(&mut self, key: Address, safepoint: &Safepoint) -> Result<(), Error> {
        let words = safepoint.words();
        let map = match self.notes.maps.get(&words) {
            Some(&map) => map,
            None => {
                let map = self.memory.map.maps.take(4 * words.len())?;
                self.memory.write(map, &words);
                *self.notes.maps.entry(words).or_insert(map)
            }
        };
        let entry = self.memory.map.safepoints.take(8)?;
        self.memory.write(entry, &[key.0, map.0]);
        self.memory.set(Variable::SafepointsEnd, self.memory.map.safepoints.next.0);
        Ok(())
    }
}

/// The routines and objects that all code may name.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Services {
    pub host: Address,
    pub collect: Address,
    pub return_to_home: Address,
    pub nil: Value,
    /// `false`, then `true`.
    pub booleans: [Value; 2],
}

impl Services {
    /// The register that always holds `value`, if one does.
    pub fn register_of(&self, value: Value) -> Option<Reg> {
        use registers::{FALSE, NIL, TRUE, ZERO};
        let held = [(Default::default(), ZERO), (self.nil, NIL), (self.booleans[0], FALSE), (self.booleans[1], TRUE)];
        held.into_iter().find_map(|(held, register)| (held == value).then_some(register))
    }

    pub fn load(&self, out: &mut impl Emit, rd: Reg, value: Value) {
        match self.register_of(value) {
            Some(register) => out.mv(rd, register),
            None => out.li(rd, value.0),
        }
    }

    /// A register that holds `value`: its own, or else `scratch`.
    pub fn hold(&self, out: &mut impl Emit, value: Value, scratch: Reg) -> Reg {
        let register = self.register_of(value).unwrap_or(scratch);
        self.load(out, register, value);
        register
    }

    /// Halts the core until the host has served `request`. This is one instruction, and keeps all registers but `LINK`.
    pub fn ask_host(&self, asm: &mut Asm, request: Request, place: Place) {
        asm.jal(registers::LINK, self.host);
        asm.note(Note::Request(request, place));
    }
}
