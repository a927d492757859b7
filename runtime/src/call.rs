//! Calls that a compiler leaves for the linker to aim. Each is a word that traps while its target has no code.

use crate::abi::{Reg, Type};
use crate::code::Place;
use crate::program::{ClassId, FunctionId, Message, MethodId};
use crate::routines::numbers::operations::DoubleOp;

#[derive(Clone, Debug)]
pub enum Called {
    /// Whichever of its code is best.
    Function(FunctionId),
    /// What the superclass of this class has for the message.
    Super(ClassId, Message),
    Primitive(MethodId, Type),
    Kernel(DoubleOp),
}

/// The tag of that word.
pub struct Call {
    pub called: Called,
    /// The register for the return address.
    pub rd: Reg,
    pub place: Place,
}
