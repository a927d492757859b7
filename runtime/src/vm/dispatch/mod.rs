//! All that depends on how sends and checked sums are done. The copier and the linker see only these two traits.

mod pic;

use picmode_isa::Reg;
use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::Fallible;
use super::asm::Asm;
use super::link::{Body, Send, Site};
use super::memory::Memory;
use super::object::Value;
pub(super) use pic::{PicDispatch, TaggedArithmetic};

/// What a site chooses its code by.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    TypeOf(Reg),
    /// The register's own value.
    Word(Reg),
}

/// A jump out of a line. With `link` set to `ra` it is a call, which returns to the end of the site.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub link: Reg,
    pub to: Address,
}

/// What a site does for one key.
#[derive(Debug)]
pub(super) enum Line {
    Leave(Exit),
    /// The method itself. It has an exit if it has a requirement that can fail.
    Inline(Body, Option<Exit>),
}

pub(super) trait Dispatch {
    /// Emits code that runs once, before any send.
    fn start(&self, asm: &mut Asm);

    /// Emits a site between a `Note::Site` and a `Note::Resume`. A key without a line must reach `Vm::fill_line`.
    fn site(&self, asm: &mut Asm, key: Key, site: Site);

    /// Emits what the trap handler does once the host has filled a line.
    fn after_miss(&self, asm: &mut Asm);

    /// Whether `body` is short enough for a line.
    fn fits(&self, body: &Body) -> bool;

    fn add_line(&mut self, memory: &mut Memory, pc: Address, key: Type, line: &Line) -> Fallible<()>;
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Register(Reg),
    /// A small integer that fits an instruction. The send expects it in `IMMEDIATE`.
    Immediate(Value),
}

/// `+` or `-`, whose receiver and result are those of `send`.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub subtract: bool,
    pub right: Operand,
    /// Whether each operand is known to be a small integer.
    #[expect(dead_code, reason = "tagged instructions check both operands for nothing")]
    pub integers: [bool; 2],
    /// What happens unless both operands and the result are small integers.
    pub send: Send,
}

pub(super) trait Arithmetic {
    fn sum(&self, asm: &mut Asm, dispatch: &dyn Dispatch, sum: Sum);
}
