//! What the compilers emit for a send, a guard of types and a sum.

use std::rc::Rc;

use picmode_isa::Op;
use picmode_sim::Config;

use super::site::{Boundary, CALL_ROOM, Calling, Key, Mark, Operand, Send, Site, Sum};
use super::{inline_words, pic, sums};
use crate::abi::{A0, Reg, T0, T1, Type, VALUES, object};
use crate::choices::{Arithmetic, Dispatch, Jit};
use crate::code::{Asm, Body, Emit, Note, Services, Test};
use crate::error::Error;
use crate::options::Options;
use crate::program::{Lookup, Message};

/// Software inlines whatever the longest line of any core could hold.
const MAX_STEPS: usize = 32;

#[derive(Clone, Copy)]
pub struct Sequences {
    pub services: Services,
    pub(super) sends: Dispatch,
    pub(super) sums: Arithmetic,
    pub(super) line_slots: usize,
    /// Whether an optimiser will ask how often each type has come.
    pub(super) counts_types: bool,
}

fn start_of(site: &Rc<Site>) -> [Note; 2] {
    [Note::tag(Mark(site.clone(), Boundary::Start)), Note::Walkable(site.safepoint().place)]
}

impl Sequences {
    pub fn new(config: &Config, options: &Options, services: Services) -> Result<Sequences, Error> {
        let (sends, sums) = options.modes(config);
        let xpic = match (sends, sums) {
            (Dispatch::Pic, _) => Some("PIC dispatch"),
            (_, Arithmetic::Tagged) => Some("tagged arithmetic"),
            _ => None,
        };
        if let Some(feature) = xpic.filter(|_| !config.has_xpic()) {
            return Err(Error::Unsupported(format!("{feature} needs Xpic, which this core lacks; choose `software`")));
        }
        Ok(Sequences {
            services,
            sends,
            sums,
            line_slots: config.pic_line_slots as usize,
            counts_types: options.jit == Jit::Adaptive,
        })
    }

    /// Emits a site, at which every key traps until it has a line.
    pub fn site(&self, asm: &mut Asm, site: Site) {
        let site = Rc::new(site);
        start_of(&site).into_iter().for_each(|note| asm.note(note));
        if self.sends == Dispatch::Pic {
            asm.emit(pic::send(site.key()));
        } else {
            (0..site.send().map_or(CALL_ROOM, |send| send.room)).for_each(|_| asm.bare(Op::Ebreak));
            asm.cold(|asm| asm.trap(Mark(site.clone(), Boundary::Other)));
        }
        asm.note(Note::tag(Mark(site, Boundary::Resume)));
    }

    /// Ends a routine with a send whose operands are in the argument registers.
    pub fn tail_send(&self, asm: &mut Asm, message: Message, lookup: Lookup) {
        let operands = VALUES[..=message.arguments].to_vec();
        self.site(asm, Site::Send(Send { lookup, ..Send::new(message, operands, A0, Calling::Tail) }));
        asm.ret();
    }

    /// Whether a guard of types is a chain of compares. If not, the dispatcher must allow each type.
    pub fn compares_types(&self) -> bool {
        self.sends == Dispatch::Software
    }

    /// Emits code that goes on if `value` has one of `types`, and otherwise traps at an instruction with the note `trap`.
    /// None of them is that of small integers, for which a load traps.
    pub fn guard_types(&self, asm: &mut Asm, value: Reg, types: &[Type], trap: Note) {
        asm.note(trap.clone());
        if !self.compares_types() {
            return asm.emit(pic::send(Key::TypeOf(value)));
        }
        let (last, others) = types.split_last().expect("a guard allows some type");
        let (passed, failed) = (
            asm.label(),
            asm.cold(|asm| {
                asm.note(trap);
                asm.bare(Op::Ebreak);
            }),
        );
        asm.lw(T0, value, object::TYPE);
        for ty in others {
            asm.li(T1, ty.0);
            asm.branch(Test::Eq(T0, T1), passed);
        }
        asm.li(T1, last.0);
        asm.branch(Test::Ne(T0, T1), failed);
        asm.bind(passed);
    }

    /// The words that a site needs for a receiver of type `ty` and this body, or with none, for a jump.
    pub fn room_for(&self, by: Key, ty: Type, body: Option<Body>) -> usize {
        inline_words::room_for(&self.services, by, ty, body)
    }

    /// Whether a site's size depends on what it is expected to meet.
    pub fn needs_room(&self) -> bool {
        self.sends == Dispatch::Software
    }

    /// Whether `body` is short enough for a line.
    pub fn fits(&self, body: &Body) -> bool {
        match self.sends {
            Dispatch::Pic => body.steps.len() + body.requirements() <= self.line_slots,
            Dispatch::Software => body.steps.len() <= MAX_STEPS,
        }
    }

    /// Whether the sum is shorter if its result does not go to the register of its left operand.
    pub fn spares_left(&self, subtract: bool, right: Operand) -> bool {
        self.sums == Arithmetic::Software
            && match right {
                Operand::Register(_) => subtract,
                Operand::Immediate(_) => self.services.floor.is_none(),
            }
    }

    pub fn sum(&self, asm: &mut Asm, sum: Sum) {
        let site = Rc::new(Site::Sum(sum.clone()));
        self.sum_or_trap(asm, &self.services, &sum, &start_of(&site));
        asm.note(Note::tag(Mark(site, Boundary::Resume)));
    }

    /// Unless it succeeds, the sum traps with its operands as they were, at an instruction with the notes `trap`.
    pub fn sum_or_trap(&self, asm: &mut Asm, services: &Services, sum: &Sum, trap: &[Note]) {
        if self.sums == Arithmetic::Software {
            return sums::plain(asm, services, sum, trap);
        }
        trap.iter().for_each(|note| asm.note(note.clone()));
        asm.emit(sums::tagged(sum));
    }
}
