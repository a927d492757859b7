//! What every block imports.

pub(crate) use rust_hdl_core::prelude::{
    Bit, Bits, Block, Clock, Constant, In, LiteralType, Local, Logic, LogicBlock, LogicInterface, LogicLink,
    LogicState, LogicStruct, Out, Probe, Signal, Synth, ToBits, TypeDescriptor, TypeField, TypeKind, VCDValue, Verilog,
    VerilogLiteral, ast, bit_cast, bits, block, clock, clog2, hdl_gen, logic, probe, synth, type_descriptor,
};
pub(crate) use rust_hdl_widgets::prelude::{DFF, dff_setup};

pub(crate) use crate::Config;

pub(crate) type Word = Bits<32>;
/// The number of a way in a cache.
pub(crate) type WayNumber = Bits<2>;
/// The number of an entry in the PIC cache.
pub(crate) type EntryNumber = Bits<13>;

/// A field named `assert_NAME`, which must be true in every cycle after reset. It is true wherever it is not assigned.
pub(crate) type Assertion = Signal<Local, Bit>;

/// A `Constant` that is zero unless set, so that blocks can derive `Default`.
pub(crate) struct Fixed<T: Synth>(Constant<T>);

impl<T: Synth> Fixed<T> {
    pub fn new(value: T) -> Self {
        Fixed(Constant::new(value))
    }

    pub fn val(&self) -> T {
        self.0.val()
    }
}

/// A constant number.
pub(crate) fn fixed<const N: usize>(value: u32) -> Fixed<Bits<N>> {
    Fixed::new(value.to_bits())
}

/// One part if `present`, else none. A block reaches an optional part with `for i in 0..self.part.len()`.
pub(crate) fn optional<B>(present: bool, build: impl FnOnce() -> B) -> Vec<B> {
    present.then(build).into_iter().collect()
}

impl<T: Synth> Default for Fixed<T> {
    fn default() -> Self {
        Fixed::new(T::default())
    }
}

impl<T: Synth> Logic for Fixed<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Fixed<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}
