//! `perform:` and `invokeOn:with:`, on the core.
//!
//! Symbols, classes and methods never move, so each can be the key of a site. Its line leads to code made for that
//! selector, which ends in an ordinary send.

use std::rc::Rc;

use picmode_isa::Reg;
use picmode_sim::Address;

use super::{Lookup, Site};
use crate::som::MAX_ARGUMENTS;
use crate::vm::asm::{Asm, Emit, Test};
use crate::vm::code::Place;
use crate::vm::host::Request;
use crate::vm::object::{self, Value, types};
use crate::vm::registers::{A0, A1, A2, A3, T0, T1, T2, VALUES};
use crate::vm::{Fallible, Vm, fail};

#[derive(Clone, Debug)]
pub(in crate::vm) struct Perform {
    pub place: Place,
    key: Stage,
    /// Whether `A2` holds an array of arguments.
    with_arguments: bool,
}

/// What the site's key is.
#[derive(Clone, Debug)]
enum Stage {
    Selector { class_follows: bool },
    Class(Rc<str>),
    Method,
}

impl Perform {
    pub fn selector(place: Place, with_arguments: bool, in_class: bool) -> Perform {
        Perform { place, key: Stage::Selector { class_follows: in_class }, with_arguments }
    }

    pub fn method(place: Place) -> Perform {
        Perform { place, key: Stage::Method, with_arguments: true }
    }

    pub(super) fn register(&self) -> Reg {
        match self.key {
            Stage::Method => A0,
            Stage::Selector { .. } => A1,
            Stage::Class(_) if self.with_arguments => A3,
            Stage::Class(_) => A2,
        }
    }
}

fn arity(selector: &str) -> usize {
    match selector.chars().next() {
        Some(first) if first.is_ascii_punctuation() && first != '_' => 1,
        _ => selector.matches(':').count(),
    }
}

impl Vm<'_> {
    pub(in crate::vm) fn emit_perform(&self, asm: &mut Asm, perform: Perform) {
        self.dispatch.site(asm, Site::Perform(perform));
    }

    /// The code that follows once the site's key is known.
    pub(super) fn continue_perform(&mut self, perform: &Perform, key: Value) -> Fallible<Address> {
        let (selector, lookup) = match &perform.key {
            Stage::Selector { class_follows: false } => (self.expect_symbol(key)?, Lookup::Receiver),
            Stage::Selector { class_follows: true } => {
                let next = Perform { key: Stage::Class(self.expect_symbol(key)?), ..perform.clone() };
                return self.assemble(|vm, asm| vm.emit_perform(asm, next));
            }
            Stage::Class(selector) => (selector.clone(), Lookup::From(Some(self.expect_class(key)?))),
            Stage::Method => {
                let method = self.expect_method(key)?;
                (self.classes[method].selector.clone(), Lookup::Exactly(method))
            }
        };
        let arguments = arity(&selector);
        if arguments > MAX_ARGUMENTS {
            return fail(format!("#{selector} takes {arguments} arguments; the limit is {MAX_ARGUMENTS}"));
        }
        let mismatch = format!("wrong number of arguments: #{selector} needs an Array of {arguments}");
        if arguments > 0 && !perform.with_arguments {
            return fail(mismatch);
        }
        self.assemble(|vm, asm| {
            if let Stage::Method = perform.key {
                asm.mv(A0, A1);
            }
            if perform.with_arguments {
                let wrong = asm.cold(|asm| vm.services.ask_host(asm, Request::Fail(mismatch.into()), perform.place));
                asm.mv(T0, A2);
                asm.branch(Test::Integer(T0), wrong);
                for (offset, expected) in
                    [(object::TYPE, types::ARRAY.0), (object::LENGTH, Value::small(arguments as i32).0)]
                {
                    asm.lw(T1, T0, offset);
                    asm.li(T2, expected);
                    asm.branch(Test::Ne(T1, T2), wrong);
                }
                (0..arguments).for_each(|index| asm.lw(VALUES[index + 1], T0, object::ELEMENTS + 4 * index as i32));
            }
            vm.emit_tail_send(asm, &selector, arguments, lookup);
        })
    }
}
