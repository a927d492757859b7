//! The table of primitives. A row has a part on the host, and any of the forms that spare the core a call to that.

use std::collections::HashMap;
use std::rc::Rc;

use picmode_runtime::abi::{Reg, T0, T1, TYPE, Type, Value};
use picmode_runtime::code::{Asm, Body, Emit, Label, Test};
use picmode_runtime::dispatch::Sequences;
use picmode_runtime::error::Fallible;
use picmode_runtime::ir::{self, CallSite, GraphBuilder, Path};
use picmode_runtime::language::Reply;
use picmode_runtime::primitive::{Inline, Primitive, Routine};
use picmode_runtime::program::{Implementation, Lookup, Message, MethodId, PrimitiveId, Program};

use crate::abort::{Abort, Attempt};
use crate::hidden::Hidden;
use crate::layout::Model;
use crate::mirror::{Key, Offer, fallback};
use crate::vm::Vm;

type OnHost = Box<dyn Fn(&mut Vm) -> Attempt<Reply>>;

#[derive(Default)]
pub struct Table {
    pub model: Rc<Model>,
    pub forms: Vec<Primitive>,
    pub hosts: Vec<(&'static str, OnHost)>,
    pub offers: HashMap<Key, Offer>,
    pub hidden: Vec<Hidden>,
    /// Of the rows that are declared next.
    pub purpose: &'static str,
}

impl From<u32> for Key {
    fn from(number: u32) -> Key {
        Key::Number(number)
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Key {
        Key::Named(name.into())
    }
}

impl From<Hidden> for Key {
    fn from(hidden: Hidden) -> Key {
        Key::Hidden(hidden)
    }
}

pub struct Row<'t> {
    pub forms: &'t mut Primitive,
    offer: &'t mut Offer,
    model: Rc<Model>,
}

impl Table {
    /// A method gets the primitive only if it has that many arguments; with `None`, any.
    pub fn replies(
        &mut self,
        key: impl Into<Key>,
        arguments: impl Into<Option<usize>>,
        host: impl Fn(&mut Vm) -> Attempt<Reply> + 'static,
    ) -> Row<'_> {
        let (key, id) = (key.into(), self.forms.len());
        if let Key::Hidden(hidden) = key {
            self.hidden.push(hidden);
        }
        self.forms.push(Primitive { ignores_type: true, ..Primitive::default() });
        self.hosts.push((self.purpose, Box::new(host)));
        let offer = Offer { implementation: Implementation::Primitive(PrimitiveId(id)), arguments: arguments.into() };
        Row { forms: &mut self.forms[id], offer: self.offers.entry(key).or_insert(offer), model: self.model.clone() }
    }

    pub fn answers(
        &mut self,
        key: impl Into<Key>,
        arguments: impl Into<Option<usize>>,
        host: impl Fn(&mut Vm) -> Attempt<Value> + 'static,
    ) -> Row<'_> {
        self.replies(key, arguments, move |vm| host(vm).map(Reply::Answer))
    }

    /// For a primitive that answers its receiver.
    pub fn does(
        &mut self,
        key: impl Into<Key>,
        arguments: impl Into<Option<usize>>,
        host: impl Fn(&mut Vm) -> Attempt<()> + 'static,
    ) -> Row<'_> {
        self.answers(key, arguments, move |vm| host(vm).map(|()| vm.operands[0]))
    }

    /// For one that has nothing to do on the host. What its line leaves, fails on the core.
    pub fn on_core(&mut self, key: impl Into<Key>, arguments: usize) -> Row<'_> {
        self.replies(key, arguments, |_| Err(Abort::Failed)).routine(|asm, it, _| fail(asm, it))
    }
}

impl Row<'_> {
    pub fn line(self, form: impl Fn(&mut Body, &Inline, &Model) -> Option<()> + 'static) -> Self {
        let model = self.model.clone();
        self.forms.line(move |body, it| form(body, it, &model));
        self
    }

    /// The routine runs on into the host's part.
    pub fn routine(self, form: impl Fn(&mut Asm, &mut Routine, &Model) + 'static) -> Self {
        self.routine_with_kernels(move |asm, it, model| {
            form(asm, it, model);
            Ok(())
        })
    }

    pub fn routine_with_kernels(self, form: impl Fn(&mut Asm, &mut Routine, &Model) -> Fallible<()> + 'static) -> Self {
        let model = self.model.clone();
        self.forms.routine = Some(Rc::new(move |asm, it| form(asm, it, &model)));
        self.forms.ignores_type = false;
        self
    }

    /// For a routine that is the same for every receiver.
    pub fn for_any_type(self) -> Self {
        self.forms.ignores_type = true;
        self
    }

    pub fn optimised(
        self,
        form: impl Fn(&mut GraphBuilder, &CallSite, Type, &mut Path, &Model) -> Option<ir::Value> + 'static,
    ) -> Self {
        let model = self.model.clone();
        self.forms.optimised(move |b, site, ty, path| form(b, site, ty, path, &model));
        self
    }

    /// A receiver that is a block with as many arguments runs in its place.
    pub fn runs_blocks(self) -> Self {
        if let Implementation::Primitive(id) = self.offer.implementation {
            self.offer.implementation = Implementation::Block(id);
        }
        self
    }
}

/// The method that a routine belongs to.
pub fn method_of(safepoint: &picmode_runtime::code::Safepoint) -> MethodId {
    safepoint.place.origin.expect("a primitive's routine has a method").method
}

/// Emits the jump to the bytecodes of the routine's method.
pub fn fail(asm: &mut Asm, it: &Routine) {
    run_bytecodes(asm, it.program, it.sequences, method_of(it.safepoint));
}

pub fn run_bytecodes(asm: &mut Asm, program: &Program, sequences: &Sequences, method: MethodId) {
    let message = Message::new(program[method].selector.clone(), program[method].arguments);
    sequences.tail_send(asm, message, Lookup::Exactly(fallback(method)));
}

/// Goes to `otherwise` unless `value` has one of `types`, none of which is that of small integers.
pub fn require_types(asm: &mut Asm, value: Reg, types: &[Type], otherwise: Label) {
    let found = asm.label();
    asm.branch(Test::Integer(value), otherwise);
    asm.lw(T0, value, TYPE);
    for ty in types {
        asm.li(T1, ty.0);
        asm.branch(Test::Eq(T0, T1), found);
    }
    asm.jump(otherwise);
    asm.bind(found);
}
