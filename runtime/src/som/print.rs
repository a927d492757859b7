//! Bytecode as text.

use std::fmt;

use super::bytecode::{Op, Part};
use super::tree::Constant;

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Op::Constant(Constant::Nil) => write!(f, "push nil"),
            Op::Constant(Constant::Boolean(value)) => write!(f, "push {value}"),
            Op::Constant(Constant::Small(value)) => write!(f, "push {value}"),
            Op::Constant(Constant::Boxed(_)) => write!(f, "push a literal"),
            Op::Load(slot) | Op::LoadInteger(slot) => write!(f, "load slot {slot}"),
            Op::Store(slot) => write!(f, "store slot {slot}"),
            Op::Get(Part::Field(field)) => write!(f, "get field {field}"),
            Op::Put(Part::Field(field)) => write!(f, "put field {field}"),
            Op::Get(Part::Content) => write!(f, "get cell"),
            Op::Put(Part::Content) => write!(f, "put cell"),
            Op::NewCell => write!(f, "new cell"),
            Op::NewBlock(block) => write!(f, "new block of line {}", block.scope.line),
            Op::Global(name) | Op::MaybeGlobal(name) => write!(f, "global {name}"),
            Op::Dup => write!(f, "dup"),
            Op::Pop => write!(f, "pop"),
            Op::Send { selector, to_super, .. } => {
                write!(f, "send {}#{selector}", if *to_super { "super " } else { "" })
            }
            Op::Jump(target) => write!(f, "jump to {target}"),
            Op::Branch { sense, target, .. } => write!(f, "if {sense} to {target}"),
            Op::GuardIntegers { count, .. } => write!(f, "guard {count} integers"),
            Op::CountFirst(counter, end) => write!(f, "count slot {}, or to {end}", counter.value),
            Op::CountNext(counter, head) => write!(f, "step slot {}, and to {head}", counter.value),
            Op::OpenHome => write!(f, "open home"),
            Op::Home => write!(f, "push home"),
            Op::Return => write!(f, "return"),
            Op::ReturnToHome => write!(f, "return to home"),
        }
    }
}
