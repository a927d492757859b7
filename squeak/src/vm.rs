//! All that the front end has at hand while it serves a request.

use std::ops::{Deref, DerefMut};

use picmode_runtime::abi::{Address, VALUES, Value};
use picmode_runtime::language::{Reply, StackReader};
use picmode_runtime::program::{ClassId, Lookup, MethodId};

use crate::abort::{Attempt, OrFail, require};
use crate::disk::Disk;
use crate::hidden::Hidden;
use crate::layout::{ENUMERATIONS, Global};
use crate::mirror::Mirror;
use crate::objects::Objects;
use crate::session::Session;
use crate::translate::Translator;

/// A list of objects that the image goes through.
#[derive(Clone, Copy, Default)]
pub struct Enumeration {
    /// `None` for all objects.
    pub class: Option<ClassId>,
    pub cursor: usize,
    /// The step at which it was last used; 0 once it has been gone through.
    pub used_at: u64,
}

/// What the host remembers of its own passes over all objects.
#[derive(Default)]
pub struct Books {
    pub enumerations: [Enumeration; ENUMERATIONS],
    pub steps: u64,
    /// The bytes that had been allocated when weak references were last cleared.
    pub swept_at: u64,
    /// The request in hand has cleared them, and waits for the core to collect.
    pub has_swept: bool,
}

pub struct Vm<'a, 'm, 's> {
    pub o: Objects<'a, 'm>,
    pub mirror: &'a mut Mirror,
    pub translator: &'a mut Translator,
    pub session: &'a mut Session<'s>,
    pub disk: &'a mut Disk,
    pub books: &'a mut Books,
    pub stacks: StackReader<'a>,
    /// What follows the image's name on the command line.
    pub arguments: &'a [String],
    /// The method whose primitive is being served.
    pub method: Option<MethodId>,
    /// The receiver, then the arguments.
    pub operands: &'a [Value],
}

impl<'a, 'm> Deref for Vm<'a, 'm, '_> {
    type Target = Objects<'a, 'm>;

    fn deref(&self) -> &Objects<'a, 'm> {
        &self.o
    }
}

impl DerefMut for Vm<'_, '_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.o
    }
}

impl Vm<'_, '_, '_> {
    /// Fails unless there are this many operands.
    pub fn take<const N: usize>(&self) -> Attempt<[Value; N]> {
        self.operands.try_into().or_fail()
    }

    /// A word of the running stack's record.
    pub fn running(&mut self, offset: i32) -> Attempt<Address> {
        Ok(Address(self.global(Global::Stack)?.0) + offset as u32)
    }

    pub fn call(&mut self, method: MethodId, operands: &[Value]) -> Attempt<Reply> {
        require(self.program[method].arguments + 1 == operands.len())?;
        let ty = self.ty(operands[0])?;
        self.program.admit(method, ty);
        VALUES.into_iter().zip(operands).for_each(|(register, operand)| self.memory.set_register(register, operand.0));
        Ok(Reply::Call(self.program.callee(method, ty), ty))
    }

    pub fn find(&mut self, selector: &str, receiver: Value) -> Attempt<MethodId> {
        let ty = self.ty(receiver)?;
        self.program.find(selector, Lookup::Receiver, ty).or_fail()
    }

    pub fn send_hidden(&mut self, hidden: Hidden, operands: &[Value]) -> Attempt<Reply> {
        self.find(&hidden.message().selector, operands[0]).and_then(|method| self.call(method, operands))
    }

    /// Sends the selector that is at this position among the special objects.
    pub fn send_special(&mut self, position: usize, operands: &[Value]) -> Attempt<Reply> {
        let selector = self.special(position).and_then(|selector| self.mirror.selector(&mut self.o, selector))?;
        self.find(&selector, operands[0]).and_then(|method| self.call(method, operands))
    }
}
