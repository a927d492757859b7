//! What is known about an address in code. Every one at which a collection can find an activation has a safepoint.

use std::any::Any;
use std::rc::Rc;

use crate::abi::{Reg, registers};
use crate::profile::frames::FrameEvent;
use crate::program::Origin;

/// Enough to name an activation and to find its caller.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// `None` in code that backtraces leave out.
    pub origin: Option<Origin>,
    /// Zero while there is no frame, and the return address is still in `ra`.
    pub frame_bytes: u32,
    /// The activation that this one is inlined in, and whose frame it shares.
    pub inlined_in: Option<Rc<Place>>,
}

/// Where an activation's values are.
#[derive(Clone, Debug, Default)]
pub struct Safepoint {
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
        Safepoint { place: Place { origin, ..Place::default() }, registers, entries: Vec::new() }
    }

    /// With values in these registers too.
    pub fn holding(self, more: &[Reg]) -> Safepoint {
        Safepoint { registers: self.registers | registers::mask(more.iter().copied()), ..self }
    }

    /// The map: the frame's size, the registers, the number of bitmap words, and the bitmap of entries.
    pub(super) fn words(&self) -> Vec<u32> {
        let mut bitmap = vec![0; self.entries.iter().max().map_or(0, |last| last / 32 + 1)];
        self.entries.iter().for_each(|entry| bitmap[entry / 32] |= 1 << (entry % 32));
        [self.place.frame_bytes, self.registers, bitmap.len() as u32].into_iter().chain(bitmap).collect()
    }
}

#[derive(Clone)]
pub enum Note {
    /// A return address.
    Safepoint(Safepoint),
    /// The target of a loop's back edge.
    LoopHead(Safepoint),
    /// Another instruction at which the stack can be walked.
    Walkable(Place),
    /// An instruction that goes this many bytes on, wrapping round, when its check fails.
    Escape(u32),
    /// The bytecode that the code from here on stands for. Only profiles and debuggers use this and the next.
    Source(Origin),
    Frame(FrameEvent),
    /// Whatever the code's author will need to know of this address. The cache keeps it, and does not look inside.
    Tag(Rc<dyn Any>),
}

impl Note {
    pub fn tag(tag: impl Any) -> Note {
        Note::Tag(Rc::new(tag))
    }

    pub fn as_tag<T: Any>(&self) -> Option<Rc<T>> {
        if let Note::Tag(tag) = self { tag.is::<T>().then(|| tag.clone().downcast().ok())? } else { None }
    }

    pub fn source(&self) -> Option<Origin> {
        if let Note::Source(origin) = self { Some(*origin) } else { None }
    }

    /// The activation, if the stack can be walked from here.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Note::Safepoint(Safepoint { place, .. }) | Note::LoopHead(Safepoint { place, .. }) => Some(place),
            Note::Walkable(place) => Some(place),
            _ => None,
        }
    }
}
