//! The parts of a program as text.

use super::bytecode::Op;
use super::changes::Change;
use super::entities::Origin;
use super::ids::{FunctionId, MethodId};
use super::tables::Program;
use crate::abi::{Part, Type};
use crate::error::Activation;

impl Program {
    pub fn name_of(&self, ty: Type) -> &str {
        self[ty].class.map_or("cell", |class| &self[class].name)
    }

    /// As in `Array>>at:`.
    pub fn title(&self, method: MethodId) -> String {
        format!("{}>>{}", self[self[method].holder].name, self[method].selector)
    }

    pub fn activation(&self, Origin { method, bytecode }: Origin) -> Activation {
        let line = bytecode.and_then(|(function, variant, at)| Some(self[function].code(variant)?.source_lines[at]));
        Activation {
            method: self.title(method),
            in_block: bytecode.is_some_and(|(function, ..)| self[function].captures.is_some()),
            file: self[method].file.to_path_buf(),
            line: line.unwrap_or(self[method].source_line),
        }
    }

    /// As in `Array>>do:` or `a block in Array>>sort (line 9)`.
    pub fn describe(&self, function: FunctionId) -> String {
        let place = self.activation(self.origin((function, 0)));
        if place.in_block { format!("a block in {} (line {})", place.method, place.line) } else { place.method }
    }

    /// A class's name, or where a block is written.
    pub fn describe_type(&self, ty: Type) -> String {
        self[ty].block.map_or_else(|| self.name_of(ty).to_owned(), |block| self.describe(block))
    }

    pub fn describe_change(&self, change: &Change) -> String {
        match *change {
            Change::Global(global) => format!("{} is bound anew", self[global].name),
            Change::Method(ref selector) => format!("a method for #{selector} has changed"),
            Change::Superclass(class) => format!("{} has another superclass", self[class].name),
            Change::FirstInstance(ty) => format!("{} is new", self.name_of(ty)),
            Change::ForeignReceiver => "reflection runs a method on a stranger".to_owned(),
            Change::Keys => "objects have been freed".to_owned(),
        }
    }

    pub fn describe_op(&self, op: &Op) -> String {
        match op {
            Op::Constant(value) => match value.as_small() {
                Some(small) => format!("push {small}"),
                None if *value == self.nil => "push nil".to_owned(),
                None if self.booleans.contains(value) => format!("push {}", *value == self.booleans[1]),
                None => "push a literal".to_owned(),
            },
            Op::NewBlock { ty, .. } if self[*ty].block.is_none() => "new record".to_owned(),
            Op::NewBlock { ty, .. } => {
                let line = self[*ty].block.map_or(0, |block| self.activation(self.origin((block, 0))).line);
                format!("new block of line {line}")
            }
            Op::Global(global) | Op::MaybeGlobal(global, ..) => format!("global {}", self[*global].name),
            Op::Send(message) => format!("send {}#{}", if message.to_super { "super " } else { "" }, message.selector),
            Op::Load(slot) | Op::LoadInteger(slot) => format!("load slot {slot}"),
            Op::Store(slot) => format!("store slot {slot}"),
            Op::Get(Part::Field(field)) => format!("get field {field}"),
            Op::Put(Part::Field(field)) => format!("put field {field}"),
            Op::Get(Part::Content) => "get cell".to_owned(),
            Op::Put(Part::Content) => "put cell".to_owned(),
            Op::NewCell => "new cell".to_owned(),
            Op::Identical => "identical".to_owned(),
            Op::Poll(_) => "poll".to_owned(),
            Op::Dup => "dup".to_owned(),
            Op::Pop => "pop".to_owned(),
            Op::Jump(target) => format!("jump to {target}"),
            Op::Branch { sense, target, .. } => format!("if {sense} to {target}"),
            Op::GuardIntegers { count, .. } => format!("guard {count} integers"),
            Op::CountFirst(counter, end) => format!("count slot {}, or to {end}", counter.value),
            Op::CountNext(counter, head) => format!("step slot {}, and to {head}", counter.value),
            Op::OpenHome => "open home".to_owned(),
            Op::Home => "push home".to_owned(),
            Op::Return => "return".to_owned(),
            Op::ReturnToHome => "return to home".to_owned(),
        }
    }
}
