//! Memories, pads and one multiplier: the only hand-written Verilog, because synthesis recognises them by their exact shape.
//!
//! They have no Rust behaviour. The core is simulated from its Verilog alone.

mod pads;
mod system;

pub(crate) use pads::SdramPads;
pub(crate) use system::{Rom, SinglePortRam};

use crate::prelude::*;

/// Block RAM with one read port and one write port, of `W` bits in `L` lanes. Addresses count words and wrap.
///
/// Reading a word in the cycle that writes it gives undefined bits in the lanes being written.
#[derive(LogicBlock, Default)]
pub(crate) struct Ram<const W: usize, const L: usize> {
    pub clock: Signal<In, Clock>,
    /// While this is low, `read_data` holds.
    pub read_enable: Signal<In, Bit>,
    pub read_address: Signal<In, Word>,
    pub read_data: Signal<Out, Bits<W>>,
    pub write_lanes: Signal<In, Bits<L>>,
    pub write_address: Signal<In, Word>,
    pub write_data: Signal<In, Bits<W>>,
    _depth: u32,
}

impl<const W: usize, const L: usize> Ram<W, L> {
    /// `depth` is a power of two, at least 2.
    pub fn new(depth: u32) -> Self {
        Ram { _depth: depth, ..Default::default() }
    }
}

impl<const W: usize, const L: usize> Logic for Ram<W, L> {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        let (array, index) = (array(W, self._depth), index(self._depth));
        let write = |lane| {
            let enable = if L == 1 { String::new() } else { format!("[{lane}]") };
            let bits = if L == 1 { String::new() } else { format!("[{} +: {}]", lane * W / L, W / L) };
            format!("    if (write_lanes{enable}) words[write_address{index}]{bits} <= write_data{bits};\n")
        };
        let (writes, top) = ((0..L).map(write).collect::<String>(), W - 1);
        Verilog::Custom(format!(
            "(* no_rw_check *) {array}\
             reg [{top}:0] word;\n\
             `ifndef SYNTHESIS\n\
             initial word = 0;\n\
             `endif\n\
             assign read_data = word;\n\
             always @(posedge clock) begin\n\
             {writes}    if (read_enable) word <= words[read_address{index}];\n\
             end\n"
        ))
    }
}

/// Distributed RAM of `W`-bit words, whose read port is combinational.
///
/// For an FPGA that has none, `PICMODE_NO_LUT_RAM` makes it block RAM that is read at the falling edge. The address
/// comes from a flip-flop, so the word is the same by the end of the cycle.
#[derive(LogicBlock, Default)]
pub(crate) struct LutRam<const W: usize> {
    pub clock: Signal<In, Clock>,
    pub read_address: Signal<In, Bits<6>>,
    pub read_data: Signal<Out, Bits<W>>,
    pub write_enable: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<6>>,
    pub write_data: Signal<In, Bits<W>>,
    _depth: u32,
}

impl<const W: usize> LutRam<W> {
    /// `depth` is a power of two from 2 to 64.
    pub fn new(depth: u32) -> Self {
        LutRam { _depth: depth, ..Default::default() }
    }
}

impl<const W: usize> Logic for LutRam<W> {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        let (array, index, top) = (array(W, self._depth), index(self._depth), W - 1);
        Verilog::Custom(format!(
            "{array}\
             `ifdef PICMODE_NO_LUT_RAM\n\
             reg [{top}:0] word;\n\
             always @(negedge clock) word <= words[read_address{index}];\n\
             assign read_data = word;\n\
             `else\n\
             assign read_data = words[read_address{index}];\n\
             `endif\n\
             always @(posedge clock) if (write_enable) words[write_address{index}] <= write_data;\n"
        ))
    }
}

/// As wide a product as one of the ECP5's multipliers makes. rust-hdl multiplies only 16 bits.
#[derive(LogicBlock, Default)]
pub(crate) struct Product {
    pub a: Signal<In, Bits<18>>,
    pub b: Signal<In, Bits<18>>,
    pub product: Signal<Out, Bits<36>>,
}

impl Logic for Product {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        Verilog::Custom("assign product = {18'd0, a} * {18'd0, b};\n".into())
    }
}

/// The array. Only simulators zero it, to keep X out of the pipeline: the core relies on no RAM's first contents.
fn array(width: usize, depth: u32) -> String {
    format!(
        "reg [{}:0] words [0:{}];\n\
         `ifndef SYNTHESIS\n\
         integer i;\n\
         initial for (i = 0; i < {depth}; i = i + 1) words[i] = 0;\n\
         `endif\n",
        width - 1,
        depth - 1
    )
}

fn index(depth: u32) -> String {
    format!("[{}:0]", depth.ilog2() - 1)
}
