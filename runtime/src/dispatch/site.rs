//! Sites, which the compilers leave in their code, and the lines that the linker gives them.

use std::any::Any;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::abi::{Address, FALSE, NIL, Reg, TRUE, Type, VALUES, Value, registers, types};
use crate::code::{Asm, Body, Jump, Safepoint, Test};
use crate::program::{Lookup, Message};

pub enum Site {
    Send(Send),
    Sum(Sum),
    Keyed(Keyed),
}

#[derive(Clone)]
pub struct Send {
    pub message: Message,
    pub lookup: Lookup,
    /// The receiver, then the arguments.
    pub operands: Vec<Reg>,
    /// `zero` if the answer is not used. It may be an operand, so a line writes it last.
    pub result: Reg,
    pub calling: Calling,
    /// A bit for each operand's register that is known to hold a small integer.
    pub integers: u32,
    /// The words that it reserves for the test and the line of one type. `None` for a line that calls.
    pub room: Option<usize>,
}

impl Send {
    /// A send that knows nothing of its operands, and will probably call.
    pub fn new(message: Message, operands: Vec<Reg>, result: Reg, calling: Calling) -> Send {
        Send { message, lookup: Lookup::Receiver, operands, result, calling, integers: 0, room: None }
    }

    pub fn is_integer(&self, operand: Reg) -> bool {
        self.integers & registers::mask([operand]) != 0
    }

    pub fn key(&self) -> Key {
        if self.is_integer(self.operands[0]) { Key::Integer } else { Key::TypeOf(self.operands[0]) }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Register(Reg),
    /// A small integer that fits an instruction. The send expects it in `IMMEDIATE`.
    Immediate(Value),
}

/// `+` or `-`, whose receiver and result are those of `send`.
#[derive(Clone)]
pub struct Sum {
    pub subtract: bool,
    pub right: Operand,
    /// What happens unless both operands and the result are small integers.
    pub send: Send,
}

/// A site that chooses by a register's own value, and leaves for code that the front end makes for each.
pub struct Keyed {
    pub register: Reg,
    /// For profiles.
    pub name: &'static str,
    /// With every register that holds a value.
    pub safepoint: Safepoint,
    pub purpose: Rc<dyn Any>,
}

/// An activation at a site that is not ready for a call.
pub trait Unsaved {
    fn safepoint(&self) -> Safepoint;

    /// Emits a call that the code around it knows nothing of.
    fn call_and_restore(&self, asm: &mut Asm, operands: &[Reg], result: Reg, callee: Address);
}

/// How a site's lines reach a method's code.
#[derive(Clone)]
pub enum Calling {
    /// Everything is saved and the operands are in the argument registers.
    Direct(Safepoint),
    /// As `Direct`, in a routine without a frame that would return next: the line jumps.
    Tail,
    /// By way of a stub that belongs to the site.
    Stub(Rc<dyn Unsaved>),
}

impl Site {
    pub fn send(&self) -> Option<&Send> {
        if let Site::Send(send) | Site::Sum(Sum { send, .. }) = self { Some(send) } else { None }
    }

    /// Where the activation's values are before the site has run.
    pub fn safepoint(&self) -> Safepoint {
        let send = match self {
            Site::Send(send) | Site::Sum(Sum { send, .. }) => send,
            Site::Keyed(keyed) => return keyed.safepoint.clone(),
        };
        let operands = Vec::from_iter(send.operands.iter().copied().filter(|operand| VALUES.contains(operand)));
        match &send.calling {
            Calling::Direct(safepoint) => safepoint.clone().holding(&operands),
            Calling::Tail => Safepoint::default().holding(&operands),
            Calling::Stub(state) => state.safepoint().holding(&operands),
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Site::Send(send) => send.key(),
            Site::Sum(_) => Key::Integer,
            Site::Keyed(keyed) => Key::Word(keyed.register),
        }
    }
}

/// The tag of each address of a site.
pub struct Mark(pub Rc<Site>, pub Boundary);

#[derive(Clone, Copy, PartialEq)]
pub enum Boundary {
    Start,
    Resume,
    /// The cold word of a site that holds a line.
    Other,
}

/// The tag of an instruction in a stub that traps if the site at this address has no line for the key.
pub struct MissOf(pub Address);

#[derive(Clone)]
pub struct PlacedSite {
    pub site: Rc<Site>,
    pub pc: Address,
    pub resume: Address,
    /// The same as `pc` in a site that has no cold word.
    pub other: Address,
    /// What its stubs are called.
    pub stub_name: Rc<str>,
}

/// What a site chooses its code by.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    TypeOf(Reg),
    /// The register's own value.
    Word(Reg),
    /// The type is known to be that of small integers.
    Integer,
}

impl Key {
    pub fn means_integer(self, key: Type) -> bool {
        key == types::SMALL_INTEGER && !matches!(self, Key::Word(_))
    }

    /// The test for a type that has one instance, which a register holds. It needs no load.
    pub fn only_instance(self, key: Type) -> Option<Test> {
        let Key::TypeOf(receiver) = self else { return None };
        let instances: [(Type, Reg); 3] = [(types::NIL, NIL), (types::FALSE, FALSE), (types::TRUE, TRUE)];
        instances.into_iter().find_map(|(ty, instance)| (ty == key).then_some(Test::Eq(receiver, instance)))
    }
}

/// What a site does for one key.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// A call returns to the end of the site.
    Leave(Jump),
    /// The method itself. Most requirements never fail, so there is no exit until one has: the failure traps.
    Inline(Body, Option<Jump>),
}

#[derive(Clone)]
pub struct Case {
    pub key: Type,
    /// Keys around this one for which the line is right too.
    pub kin: RangeInclusive<u32>,
    pub line: Line,
    /// The site must never trap for this key again. So even if this case is the one in the site, the stub has it too.
    pub complete: bool,
    /// The word that counts this key's uses, while the site counts.
    pub counter: Option<Address>,
    /// Over all the counts that have ended.
    pub uses: u32,
}

impl Case {
    pub fn new(key: Type, line: Line, complete: bool) -> Case {
        Case { key, kin: key.0..=key.0, line, complete, counter: None, uses: 0 }
    }

    /// Without its kin.
    pub fn alone(self) -> Case {
        Case { kin: self.key.0..=self.key.0, ..self }
    }

    /// Whether its line can give up, and so trap or call.
    pub fn may_give_up(&self) -> bool {
        matches!(&self.line, Line::Inline(body, _) if body.requirements() > 0)
    }
}

/// Makes one case of those whose kin touch and whose lines are the same. The commonest comes first, as among `cases`.
pub fn merged(cases: &[Case]) -> Vec<Case> {
    let (mut sorted, mut groups) = (Vec::from_iter(cases.iter().enumerate()), Vec::<(usize, Case)>::new());
    sorted.sort_by_key(|(_, case)| *case.kin.start());
    for (rank, case) in sorted {
        let is_plain = |case: &Case| case.counter.is_none() && case.kin.start() != case.kin.end();
        let joins = |(_, last): &&mut (usize, Case)| {
            is_plain(case) && is_plain(last) && last.line == case.line && last.kin.contains(case.kin.start())
        };
        match groups.last_mut().filter(joins) {
            Some((first, last)) => {
                (*first, last.uses) = (rank.min(*first), last.uses + case.uses);
                last.kin = *last.kin.start()..=*last.kin.end().max(case.kin.end());
            }
            None => groups.push((rank, case.clone())),
        }
    }
    groups.sort_by_key(|(rank, case)| (std::cmp::Reverse(case.uses), *rank));
    groups.into_iter().map(|(_, case)| case).collect()
}
