//! What the compilers emit for a send, a guard of types and a sum.

use std::rc::Rc;

use picmode_isa::{Instruction, Op};
use picmode_sim::Config;

use super::inline_words::{self, Head};
use super::site::{Boundary, Calling, Key, Mark, Operand, Send, Site, Sum};
use super::{named, pic, stub, sums};
use crate::abi::{A0, Reg, T0, Type, VALUES, object, types};
use crate::choices::{Arithmetic, Dispatch, Groups, Jit};
use crate::code::{Asm, Body, Emit, Note, Services};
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
    has_sendi: bool,
    /// Whether an optimiser will ask how often each type has come.
    pub(super) counts_types: bool,
}

fn start_of(site: &Rc<Site>) -> [Note; 2] {
    [Note::tag(Mark(site.clone(), Boundary::Start)), Note::Walkable(site.safepoint().place)]
}

impl Sequences {
    pub fn new(config: &Config, options: &Options, services: Services) -> Result<Sequences, Error> {
        let (sends, sums) = options.modes(config);
        if let Some((what, extension)) = options.unmet(config) {
            return Err(Error::Unsupported(format!(
                "{what} needs {extension}, which this core lacks; choose `software`"
            )));
        }
        Ok(Sequences {
            services: Services { groups: options.groups_on(config), ..services },
            sends,
            sums,
            has_sendi: config.has_checks(),
            line_slots: config.pic_line_slots as usize,
            counts_types: options.jit == Jit::Adaptive,
        })
    }

    /// Whether any instruction searches the PIC table.
    pub(super) fn needs_table(&self) -> bool {
        self.sends == Dispatch::Pic || self.sums == Arithmetic::Tagged || self.services.groups != Groups::default()
    }

    pub fn starts_with_sendi(&self, by: Key) -> bool {
        self.sends == Dispatch::Pic && self.has_sendi && matches!(by, Key::TypeOf(_))
    }

    /// Whether a site's lines go in the table. A site whose receiver is known needs no send to hold its only line.
    pub(super) fn uses_table(&self, site: &Site) -> bool {
        match site {
            Site::Sum(_) => self.sums == Arithmetic::Tagged,
            _ => self.sends == Dispatch::Pic && !(self.has_sendi && matches!(site.key(), Key::Integer)),
        }
    }

    /// Emits a site, at which every key traps until it has a line.
    pub fn site(&self, asm: &mut Asm, site: Site) {
        let site = Rc::new(site);
        start_of(&site).into_iter().for_each(|note| asm.note(note));
        if self.uses_table(&site) && !self.starts_with_sendi(site.key()) {
            asm.emit(pic::send(site.key()));
        } else {
            let room = site.send().and_then(|send| send.room);
            (0..room.unwrap_or_else(|| self.room_for(site.key(), types::ARRAY, None)))
                .for_each(|_| asm.bare(Op::Ebreak));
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

    /// Whether a send is a chain of compares, and types are numbered so that a range of them covers a hierarchy.
    pub fn caches_inline(&self) -> bool {
        self.sends == Dispatch::Software
    }

    /// The one of `types` that a guard for them names, and that so needs no line.
    pub fn named_by_guard(&self, types: &[Type]) -> Option<Type> {
        types.iter().copied().find(|&ty| self.services.groups.guards && self.has_sendi && named::can_name(ty))
    }

    /// Emits code that goes on if `value` has one of `types`, and otherwise traps at an instruction with the note `trap`.
    /// They are in order, and none is that of small integers, for which a load traps. In hardware, the dispatcher must
    /// allow each but the one that is named.
    pub fn guard_types(&self, asm: &mut Asm, value: Reg, types: &[Type], trap: Note) {
        asm.note(trap.clone());
        if self.services.groups.guards {
            let naming = self.named_by_guard(types).map(|ty| Instruction::expecting(value, ty, 0));
            return asm.emit(naming.unwrap_or(pic::send(Key::TypeOf(value))));
        }
        let runs = Vec::from_iter(types.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| run[0].0..=run[run.len() - 1].0));
        let (last, others) = runs.split_last().expect("a guard allows some type");
        let (passed, failed) = (
            asm.label(),
            asm.cold(|asm| {
                asm.note(trap);
                asm.bare(Op::Ebreak);
            }),
        );
        asm.lw(T0, value, object::TYPE);
        for run in others {
            let test = stub::among(asm, T0, run);
            asm.branch(test, passed);
        }
        let test = stub::among(asm, T0, last);
        asm.branch(!test, failed);
        asm.bind(passed);
    }

    /// The words that a site needs for a receiver of type `ty` and this body, or with none, for a jump.
    pub fn room_for(&self, by: Key, ty: Type, body: Option<Body>) -> usize {
        match self.starts_with_sendi(by) {
            true => inline_words::room_for(&self.services, (Head::Sendi, by), ty, body).min(named::MAX_ROOM),
            false => inline_words::room_for(&self.services, (Head::Compare, by), ty, body),
        }
    }

    /// Whether a site's size depends on what it is expected to meet.
    pub fn needs_room(&self) -> bool {
        self.sends == Dispatch::Software || self.has_sendi
    }

    /// Whether `body` is short enough for a line, even with its checks spelt out.
    pub fn fits(&self, body: &Body) -> bool {
        body.spelt_out(Groups::default()).is_some_and(|body| match self.sends {
            Dispatch::Pic => body.steps.len() + body.requirements() <= self.line_slots,
            Dispatch::Software => body.steps.len() <= MAX_STEPS,
        })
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
