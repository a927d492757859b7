//! Sites, and the filling of their lines.
//!
//! A line is the method's body if that is short, and otherwise leads to its code: directly where the site is ready
//! for a call, or else through a stub that belongs to the site.

mod body;
mod guess;
mod perform;
mod short;

use std::rc::Rc;

use picmode_isa::Reg;
use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::asm::{Asm, Emit, Test};
use super::classes::{ClassId, MethodId};
use super::code::{Place, PlacedSite, Safepoint};
use super::copier::State;
use super::dispatch::{CALL_ROOM, Exit, Key, Line, Operand, Sum};
use super::functions::FunctionId;
use super::object::Value;
use super::primitive::Primitive;
use super::registers::{self, A0, IMMEDIATE, RA, VALUES, ZERO};
use super::{Fallible, Vm, fail};
pub(super) use body::{Body, Step, comparison, select_boolean};
pub(super) use perform::Perform;

#[derive(Debug)]
pub(super) enum Site {
    Send(Send),
    Sum(Sum),
    Perform(Perform),
}

#[derive(Clone, Debug)]
pub(super) struct Send {
    pub selector: Rc<str>,
    pub lookup: Lookup,
    /// The receiver, then the arguments.
    pub operands: Vec<Reg>,
    /// `zero` if the answer is not used. It may be an operand, so a line writes it last.
    pub result: Reg,
    pub calling: Calling,
    /// A bit for each operand's register that is known to hold a small integer.
    pub integers: u32,
    /// The words that an inline cache reserves.
    pub room: usize,
}

impl Send {
    /// A send that knows nothing of its operands, and will probably call.
    pub fn new(selector: Rc<str>, operands: Vec<Reg>, result: Reg, calling: Calling) -> Send {
        Send { selector, lookup: Lookup::Receiver, operands, result, calling, integers: 0, room: CALL_ROOM }
    }

    pub fn is_integer(&self, operand: Reg) -> bool {
        self.integers & registers::mask([operand]) != 0
    }

    fn key(&self) -> Key {
        if self.is_integer(self.operands[0]) { Key::Integer } else { Key::TypeOf(self.operands[0]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lookup {
    Receiver,
    From(Option<ClassId>),
    Exactly(MethodId),
}

/// How a site's lines reach a method's code.
#[derive(Clone, Debug)]
pub(super) enum Calling {
    /// Everything is saved and the operands are in the argument registers.
    Direct(Safepoint),
    /// As `Direct`, in a routine without a frame that would return next: the line jumps.
    Tail,
    /// The activation's other values are still where this state says.
    Stub(Rc<State>),
}

impl Site {
    pub fn place(&self) -> Place {
        match self {
            Site::Send(send) | Site::Sum(Sum { send, .. }) => match &send.calling {
                Calling::Direct(safepoint) => safepoint.place,
                Calling::Tail => Place::default(),
                Calling::Stub(state) => state.place(),
            },
            Site::Perform(perform) => perform.place,
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Site::Send(send) => send.key(),
            Site::Sum(_) => Key::Integer,
            Site::Perform(perform) => Key::Word(perform.register()),
        }
    }

    pub fn room(&self) -> usize {
        if let Site::Send(send) = self { send.room } else { CALL_ROOM }
    }

    /// Where the activation's values are during a call from a line, if its lines call.
    pub fn safepoint(&self) -> Option<Safepoint> {
        match self {
            Site::Send(Send { calling: Calling::Direct(safepoint), .. }) => Some(safepoint.clone()),
            _ => None,
        }
    }
}

/// What a send to one type runs.
#[derive(Clone, Debug)]
pub(super) enum Callee {
    Function(FunctionId),
    Primitive(MethodId, Primitive, Type),
    NotUnderstood(Rc<str>, usize),
}

const NOT_UNDERSTOOD: &str = "doesNotUnderstand:arguments:";

impl Vm<'_> {
    pub(super) fn emit_send(&self, asm: &mut Asm, send: Send) {
        self.dispatch.site(asm, Site::Send(send));
    }

    /// Ends a routine with a send whose operands are in the argument registers.
    pub(super) fn emit_tail_send(&self, asm: &mut Asm, selector: &str, arguments: usize, lookup: Lookup) {
        let operands = VALUES[..=arguments].to_vec();
        self.emit_send(asm, Send { lookup, ..Send::new(selector.into(), operands, A0, Calling::Tail) });
        asm.ret();
    }

    /// Gives the site at `pc` a line for `key`. Only a `complete` line has an exit for a requirement that fails.
    pub(super) fn fill_line(&mut self, pc: Address, key: Type, complete: bool) -> Fallible<()> {
        let site = self.notes.sites[&pc].clone();
        let jump = |to| Line::Leave(Exit { link: ZERO, to });
        let line = match &*site.site {
            Site::Send(send) => self.line(&site, send, key, complete)?,
            Site::Perform(perform) => jump(self.continue_perform(perform, Value(key.0))?),
            Site::Sum(sum) => {
                let mut asm = Asm::default();
                if let Operand::Immediate(value) = sum.right {
                    asm.li(IMMEDIATE, value.0);
                }
                self.emit_send(&mut asm, sum.send.clone());
                asm.jump(site.resume);
                jump(self.install_for(&site, asm)?)
            }
        };
        self.add_line(&site, key, line, complete)
    }

    fn line(&mut self, site: &PlacedSite, send: &Send, ty: Type, complete: bool) -> Fallible<Line> {
        let callee = self.callee(&send.selector, send.operands.len() - 1, send.lookup, ty)?;
        let Some(body) = self.line_body(send, &callee, ty)? else {
            self.note_caller(&callee, site.pc, ty, complete);
            return Ok(Line::Leave(self.exit_from(site, send, &callee)?));
        };
        for global in std::mem::take(&mut self.notes.assumed) {
            self.notes.dependents.entry(global).or_default().insert(site.pc);
        }
        let exit = (complete && body.requirements() > 0).then(|| {
            self.note_caller(&callee, site.pc, ty, complete);
            self.exit_from(site, send, &callee)
        });
        Ok(Line::Inline(body, exit.transpose()?))
    }

    /// The callee as this send's line, if it fits one. It tests no tag that the copier knows.
    fn line_body(&mut self, send: &Send, callee: &Callee, ty: Type) -> Fallible<Option<Body>> {
        self.notes.assumed.clear();
        let Some(mut body) = self.body(callee, ty, &send.operands, send.result, 0)? else { return Ok(None) };
        let known = |value| send.is_integer(value) || ty == Type::SMALL_INTEGER && value == send.operands[0];
        body.steps.retain(|step| !matches!(*step, Step::Require(Test::Integer(value)) if known(value)));
        Ok(self.dispatch.fits(&body).then_some(body))
    }

    pub(super) fn callee(
        &mut self,
        selector: &Rc<str>,
        arguments: usize,
        lookup: Lookup,
        ty: Type,
    ) -> Fallible<Callee> {
        let classes = &self.classes;
        let method = match lookup {
            Lookup::Receiver => classes.lookup(classes[ty].class, selector),
            Lookup::From(class) => classes.lookup(class, selector),
            Lookup::Exactly(method) => Some(method),
        };
        let Some(method) = method else {
            return match &**selector {
                NOT_UNDERSTOOD => fail(format!("{} does not understand {NOT_UNDERSTOOD}", classes.name_of(ty))),
                _ => Ok(Callee::NotUnderstood(selector.clone(), arguments)),
            };
        };
        // Reflection can aim a method at any receiver, whose memory the method's fields must not overrun.
        let holder = classes[method].holder;
        if classes.ancestry(classes[ty].class).all(|class| class != holder) {
            if !classes[holder].fields.is_empty() {
                return fail(format!("{} cannot run on an instance of {}", classes.title(method), classes.name_of(ty)));
            }
            self.receiver_is_foreign()?;
        }
        let classes = &self.classes;
        Ok(match (classes[method].primitive, classes[ty].block) {
            (None, _) => Callee::Function(self.function(method)?),
            (Some(Primitive::Value), Some(block))
                if self.functions[block].function.scope.parameters.len() == arguments =>
            {
                Callee::Function(block)
            }
            (Some(primitive), _) => Callee::Primitive(method, primitive, ty),
        })
    }

    /// The way from a site to a callee's code and back.
    fn exit_from(&mut self, site: &PlacedSite, send: &Send, callee: &Callee) -> Fallible<Exit> {
        let entry = match *callee {
            Callee::Function(function) => self.best_entry(function)?,
            Callee::Primitive(method, primitive, ty) => self.primitive_routine(method, primitive, ty)?,
            Callee::NotUnderstood(ref selector, arguments) => {
                let symbol = self.symbol(selector)?;
                self.assemble(|vm, asm| {
                    vm.pack_message(asm, symbol, arguments);
                    vm.emit_tail_send(asm, NOT_UNDERSTOOD, 2, Lookup::Receiver);
                })?
            }
        };
        Ok(match &send.calling {
            Calling::Direct(_) => Exit { link: RA, to: entry },
            Calling::Tail => Exit { link: ZERO, to: entry },
            Calling::Stub(state) => {
                // Types that share a method share its stub.
                if !self.notes.stubs.contains_key(&(site.pc, entry)) {
                    let mut asm = Asm::default();
                    state.call_and_restore(&mut asm, &send.operands, send.result, entry);
                    asm.jump(site.resume);
                    let stub = self.install_for(site, asm)?;
                    self.notes.stubs.insert((site.pc, entry), stub);
                }
                Exit { link: ZERO, to: self.notes.stubs[&(site.pc, entry)] }
            }
        })
    }
}
