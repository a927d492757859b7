//! What differs between the families' tools.

use crate::board::Family;

/// Where a design is placed.
pub(super) struct Part<'a> {
    pub family: Family,
    pub device: &'a str,
    pub package: &'a str,
    pub speed: Option<u32>,
}

/// How a cell of the netlist counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resource {
    /// This many LUT4s. A carry cell and distributed RAM take LUTs on the ECP5, as nextpnr counts them.
    Logic(u32),
    LutRam(u32),
    FlipFlop,
    BlockRam,
    Spram,
    Multiplier,
    Other,
}

pub(super) fn resource(cell: &str) -> Resource {
    match cell {
        "LUT4" | "SB_LUT4" => Resource::Logic(1),
        "CCU2C" => Resource::Logic(2),
        "SB_CARRY" | "PFUMX" | "L6MUX21" => Resource::Logic(0),
        "TRELLIS_DPR16X4" => Resource::LutRam(6),
        "TRELLIS_FF" => Resource::FlipFlop,
        "DP16KD" | "PDPW16KD" => Resource::BlockRam,
        "SB_SPRAM256KA" => Resource::Spram,
        "MULT18X18D" | "SB_MAC16" => Resource::Multiplier,
        _ if cell.starts_with("SB_DFF") => Resource::FlipFlop,
        _ if cell.starts_with("SB_RAM40_4K") => Resource::BlockRam,
        _ => Resource::Other,
    }
}

impl Family {
    /// The native names of its place-and-route tool and of its packer.
    pub fn programs(self) -> [&'static str; 2] {
        match self {
            Family::Ecp5 => ["nextpnr-ecp5", "ecppack"],
            Family::Ice40 => ["nextpnr-ice40", "icepack"],
        }
    }

    /// Lines to put before our Verilog, in simulation too.
    pub(crate) fn macros(self) -> &'static str {
        match self {
            Family::Ecp5 => "`ifdef SYNTHESIS\n`define PICMODE_ECP5\n`endif\n",
            Family::Ice40 => "`define PICMODE_NO_LUT_RAM\n",
        }
    }

    /// The Yosys commands that read the family's cells and elaborate `top`, and those that then map it.
    pub(super) fn synthesis(self, top: &str) -> [String; 2] {
        match self {
            // Wide LUTs take more area here, and gain no speed.
            Family::Ecp5 => {
                let command = format!("synth_ecp5 -nowidelut -top {top}");
                [format!("{command} -run :coarse"), format!("{command} -run coarse:")]
            }
            // The part is short of cells and not of time, so nothing keeps its boundary and ABC maps for area.
            Family::Ice40 => {
                let command = format!("synth_ice40 -spram -top {top}");
                let mapping = [
                    "setattr -mod -unset keep_hierarchy",
                    &format!("{command} -run flatten:map_luts"),
                    "ice40_wrapcarry -unwrap",
                    "abc -lut 4 -script +strash;dch;if,-a;mfs2;lutpack;strash;dch;if,-a;mfs2",
                    "clean",
                    "opt_lut -tech ice40",
                    &format!("{command} -run map_cells:"),
                ];
                [format!("{command} -run :flatten"), mapping.join("\n")]
            }
        }
    }

    /// nextpnr's options for the constraints and for its output, each with its file, and the bitstream's extension.
    pub(super) fn files(self) -> ([&'static str; 2], [&'static str; 2], &'static str) {
        match self {
            Family::Ecp5 => (["--lpf", "pins.lpf"], ["--textcfg", "routed.config"], "bit"),
            Family::Ice40 => (["--pcf", "pins.pcf"], ["--asc", "routed.asc"], "bin"),
        }
    }

    /// An ECP5 has wires to spare, so its placer may weigh the slowest paths more than the length of all the others.
    /// An iCE40 is short of them, and routes sooner with no regard to time, which a slow clock allows.
    pub(super) fn placer_options(self, mhz: u32) -> &'static [&'static str] {
        match self {
            Family::Ecp5 => &["--placer-heap-timingweight", "35", "--placer-heap-critexp", "4"],
            Family::Ice40 if mhz <= 12 => &["--no-tmdriv"],
            Family::Ice40 => &[],
        }
    }

    pub(super) fn packer_options(self) -> &'static [&'static str] {
        match self {
            Family::Ecp5 => &["--compress"],
            Family::Ice40 => &[],
        }
    }
}

impl Part<'_> {
    /// nextpnr's options for it. The ECP5 that is sold as 85F is its `--85k`.
    pub fn options(&self) -> Vec<String> {
        let mut options = vec![format!("--{}", self.device.replace('f', "k")), "--package".into(), self.package.into()];
        options.extend(self.speed.into_iter().flat_map(|speed| ["--speed".into(), speed.to_string()]));
        options
    }
}
