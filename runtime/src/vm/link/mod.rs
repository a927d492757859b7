//! Sites, and the filling of their lines.
//!
//! A line is the method's body if that is short, and otherwise leads to its code: directly where the site is ready
//! for a call, or else through a stub that belongs to the site.

mod body;
mod perform;
mod short;

use std::rc::Rc;

use picmode_isa::Reg;
use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::asm::{Asm, Emit};
use super::classes::{ClassId, MethodId};
use super::code::Place;
use super::copier::State;
use super::dispatch::{Exit, Key, Line, Operand, Sum};
use super::functions::FunctionId;
use super::host::Request;
use super::object::Value;
use super::primitive::Primitive;
use super::registers::{A0, IMMEDIATE, RA, VALUES, ZERO};
use super::{Fallible, Vm, fail};
pub(super) use body::{Body, Step, comparison, select_boolean};
pub(super) use perform::Perform;

#[derive(Debug)]
pub(super) enum Site {
    Send(Send),
    /// A tagged instruction.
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
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Lookup {
    Receiver,
    From(Option<ClassId>),
    Exactly(MethodId),
}

/// How a site's lines reach a method's code.
#[derive(Clone, Debug)]
pub(super) enum Calling {
    /// Everything is saved and the operands are in the argument registers.
    Direct(Place),
    /// As `Direct`, in a routine without a frame that would return next: the line jumps.
    Tail,
    /// The activation's other values are still where this state says.
    Stub(Rc<State>),
}

impl Site {
    pub fn place(&self) -> Place {
        match self {
            Site::Send(send) | Site::Sum(Sum { send, .. }) => match &send.calling {
                Calling::Direct(place) => *place,
                Calling::Tail => Place::default(),
                Calling::Stub(state) => state.place(),
            },
            Site::Perform(perform) => perform.place,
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
        self.dispatch.site(asm, Key::TypeOf(send.operands[0]), Site::Send(send));
    }

    /// Ends a routine with a send whose operands are in the argument registers.
    pub(super) fn emit_tail_send(&self, asm: &mut Asm, selector: &str, arguments: usize, lookup: Lookup) {
        let operands = VALUES[..=arguments].to_vec();
        self.emit_send(asm, Send { selector: selector.into(), lookup, operands, result: A0, calling: Calling::Tail });
        asm.ret();
    }

    /// Gives the site at `pc` a line for `key`.
    pub(super) fn fill_line(&mut self, pc: Address, key: Type) -> Fallible<()> {
        let Some((site, resume)) = self.notes.sites.get(&pc).cloned() else {
            return fail(format!("internal error: no send site at {pc}"));
        };
        self.stopped_at = site.place();
        let jump = |to| Line::Leave(Exit { link: ZERO, to });
        let line = match &*site {
            Site::Send(send) => self.line(send, resume, key)?,
            Site::Perform(perform) => jump(self.continue_perform(perform, Value(key.0))?),
            Site::Sum(sum) => jump(self.assemble(|vm, asm| {
                if let Operand::Immediate(value) = sum.right {
                    asm.li(IMMEDIATE, value.0);
                }
                vm.emit_send(asm, sum.send.clone());
                asm.jump(resume);
            })?),
        };
        self.dispatch.add_line(&mut self.memory, pc, key, &line)
    }

    fn line(&mut self, send: &Send, resume: Address, ty: Type) -> Fallible<Line> {
        let callee = self.callee(&send.selector, send.operands.len() - 1, send.lookup, ty)?;
        let body = self.body(&callee, ty, &send.operands, send.result, 0)?;
        let Some(body) = body.filter(|body| self.dispatch.fits(body)) else {
            return Ok(Line::Leave(self.exit(send, resume, &callee)?));
        };
        let exit = match send.calling {
            _ if body.requirements() == 0 => None,
            // Most requirements never fail, so the stub is made when one does.
            Calling::Stub(_) => {
                let request = Request::Stub { send: Rc::new(send.clone()), resume, callee };
                let to = self.assemble(|vm, asm| vm.services.ask_host(asm, request, vm.stopped_at))?;
                Some(Exit { link: ZERO, to })
            }
            _ => Some(self.exit(send, resume, &callee)?),
        };
        Ok(Line::Inline(body, exit))
    }

    fn callee(&mut self, selector: &Rc<str>, arguments: usize, lookup: Lookup, ty: Type) -> Fallible<Callee> {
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
        if !classes[holder].fields.is_empty() && classes.ancestry(classes[ty].class).all(|class| class != holder) {
            return fail(format!("{} cannot run on an instance of {}", classes.title(method), classes.name_of(ty)));
        }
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
    pub(super) fn exit(&mut self, send: &Send, resume: Address, callee: &Callee) -> Fallible<Exit> {
        let entry = match *callee {
            Callee::Function(function) => self.entry(function)?,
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
                let stub = self.assemble(|_, asm| {
                    state.call_and_restore(asm, &send.operands, send.result, entry);
                    asm.jump(resume);
                })?;
                Exit { link: ZERO, to: stub }
            }
        })
    }
}
