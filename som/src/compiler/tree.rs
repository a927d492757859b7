//! A method with its names resolved and its control messages recognised.
//!
//! Whether a block is inlined or becomes a closure is not decided here: one [`Scope`] serves both.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use picmode_runtime::abi::Value;
use picmode_runtime::program::{GlobalId, GuardId, Message};

/// A parameter or local, numbered across the whole method, so that shadowing is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    pub const SELF: Var = Var(0);
    /// The activation that `^` returns from. Blocks capture it like any constant variable.
    pub const HOME: Var = Var(1);
}

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Nil,
    Boolean(bool),
    /// Made once, so that both variants and every copy have the same object.
    Literal(Value),
}

/// A method, or a block together with the layout of its closure.
#[derive(Clone, Debug)]
pub struct Unit {
    pub scope: Rc<Scope>,
    /// `None` for a method.
    pub captures: Option<Vec<Captured>>,
}

/// Where an activation has a variable, or its cell.
#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Slot(usize),
    /// In the closure, which is in slot 0.
    Capture(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captured {
    pub var: Var,
    pub in_cell: bool,
}

/// The body of a method or block.
#[derive(Debug, Default)]
pub struct Scope {
    pub parameters: Vec<Var>,
    pub locals: Vec<Var>,
    pub statements: Vec<Node>,
    /// Outer variables that it, or a block inside it, reads or assigns.
    pub free: BTreeSet<Var>,
    /// The free variables that it assigns.
    pub assigned: BTreeSet<Var>,
    /// Of a method whose activations `halt` can show: the name of each variable in it.
    pub names: HashMap<Var, Rc<str>>,
    pub line: u32,
}

#[derive(Debug)]
pub enum Node {
    Constant(Constant),
    Read(Var),
    Assign(Var, Box<Node>),
    Field(u32),
    AssignField(u32, Box<Node>),
    Global(GlobalId),
    /// One that is not bound yet, and its name.
    Unbound {
        global: GlobalId,
        name: Value,
        line: u32,
    },
    /// The first operand is the receiver.
    Send {
        message: Message,
        operands: Vec<Node>,
        line: u32,
    },
    Block(Rc<Scope>),
    Choose(Box<Choose>),
    While(Box<While>),
    Count(Box<Count>),
    Return(Box<Node>, u32),
    /// `self restart` in a block class: the method starts again.
    Restart,
}

/// The message that an inlined form stands for, sent after all when its guard fails.
#[derive(Debug)]
pub struct Inlined {
    pub guard: GuardId,
    pub selector: Rc<str>,
    pub blocks: Vec<Rc<Scope>>,
    pub line: u32,
}

/// Runs the first block if the condition is `sense`, else the second block, or without one answers `otherwise`.
#[derive(Debug)]
pub struct Choose {
    pub message: Inlined,
    pub condition: Node,
    pub sense: bool,
    pub otherwise: Constant,
}

/// Repeats while the condition is `sense`.
///
/// The library's loop sends `ifFalse:` to the condition's value, so that is the message. Its block sets `stop`.
#[derive(Debug)]
pub struct While {
    pub message: Inlined,
    pub condition: Rc<Scope>,
    pub sense: bool,
    pub body: Rc<Scope>,
    pub stop: Var,
}

impl While {
    /// `whileFalse:` answers its receiver.
    pub fn answer(&self) -> Node {
        if self.sense { Node::Constant(Constant::Nil) } else { Node::Block(self.condition.clone()) }
    }
}

/// Runs the block for each integer from the first operand to the second, or from 1 to the only one.
#[derive(Debug)]
pub struct Count {
    pub message: Inlined,
    pub operands: Vec<Node>,
    pub step: i32,
}
