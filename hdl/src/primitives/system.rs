//! The memories that only the system on chip has.

use super::index;
use crate::prelude::*;

/// RAM that reads or writes one word in a cycle, which is the shape of the iCE40's SPRAM.
#[derive(LogicBlock, Default)]
pub(crate) struct SinglePortRam {
    pub clock: Signal<In, Clock>,
    /// Counts words, and wraps.
    pub address: Signal<In, Word>,
    pub write: Signal<In, Bit>,
    pub lanes: Signal<In, Bits<4>>,
    pub write_data: Signal<In, Word>,
    pub read_data: Signal<Out, Word>,
    _depth: u32,
}

impl SinglePortRam {
    /// `depth` is a power of two, at least 2.
    pub fn new(depth: u32) -> Self {
        SinglePortRam { _depth: depth, ..Default::default() }
    }
}

impl Logic for SinglePortRam {
    fn update(&mut self) {}

    // It powers up with any contents, so a simulator fills it with rubbish.
    fn hdl(&self) -> Verilog {
        let (depth, index) = (self._depth, index(self._depth));
        let write = |lane: u32| {
            let bits = format!("[{} +: 8]", 8 * lane);
            format!("    if (write && lanes[{lane}]) words[address{index}]{bits} <= write_data{bits};\n")
        };
        let (writes, last) = ((0..4).map(write).collect::<String>(), depth - 1);
        Verilog::Custom(format!(
            "reg [31:0] words [0:{last}];\n\
             reg [31:0] word;\n\
             `ifndef SYNTHESIS\n\
             integer i;\n\
             initial for (i = 0; i < {depth}; i = i + 1) words[i] = (i + 1) * 32'h9e3779b1;\n\
             `endif\n\
             assign read_data = word;\n\
             always @(posedge clock) begin\n\
             {writes}    if (!write) word <= words[address{index}];\n\
             end\n"
        ))
    }
}

/// Bytes that come with the bitstream. `data` follows `address` by a cycle.
#[derive(LogicBlock, Default)]
pub(crate) struct Rom {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Word>,
    pub data: Signal<Out, Bits<8>>,
    _bytes: Vec<u8>,
}

impl Rom {
    /// The number of `bytes` is a power of two, at least 2.
    pub fn new(bytes: Vec<u8>) -> Self {
        Rom { _bytes: bytes, ..Default::default() }
    }
}

impl Logic for Rom {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        let (last, index) = (self._bytes.len() - 1, index(self._bytes.len() as u32));
        let assignments: Vec<String> =
            self._bytes.iter().enumerate().map(|(at, byte)| format!("bytes[{at}] = 8'h{byte:02x};")).collect();
        let rows: String = assignments.chunks(4).map(|row| format!("    {}\n", row.join(" "))).collect();
        Verilog::Custom(format!(
            "reg [7:0] bytes [0:{last}];\n\
             reg [7:0] found;\n\
             initial begin\n{rows}end\n\
             assign data = found;\n\
             always @(posedge clock) found <= bytes[address{index}];\n"
        ))
    }
}
