//! The options of `picmode run` that disturb the core or look into it, with which it replays what `cosim` found.

use std::ops::Range;
use std::path::PathBuf;

use clap::Args;
use picmode_sim::{Address, Options};
use picmode_testbench::{Disturbances, Pulses};

use crate::failure::Failure;

#[derive(Args)]
pub struct Replay {
    /// Stall the bus at random
    #[arg(long, value_name = "SEED")]
    stalls: Option<u64>,
    /// Raise the external interrupt in one cycle, or in COUNT cycles STEP apart; may be repeated
    #[arg(long, value_name = "FIRST[:STEP:COUNT]")]
    interrupts: Vec<Pulses>,
    /// Answer these addresses, widened to cache lines, with a bus error; may be repeated
    #[arg(long, value_name = "FROM..TO", value_parser = addresses)]
    bus_errors: Vec<Range<Address>>,
    /// With `speed`, a needless miss in a cache or a predictor is a divergence too
    #[arg(long, value_parser = ["results", "speed"], default_value = "results")]
    check: String,
    /// Run this Verilog in place of the configuration's own
    #[arg(long, value_name = "FILE")]
    verilog: Option<PathBuf>,
    /// The cycles that --vcd, --waves and --pipeline show; either end may be left out
    #[arg(long, value_name = "FROM..TO", value_parser = range, requires = "cycles")]
    vcd_window: Option<Range<u64>>,
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let number = |text: &str, absent| match text.strip_prefix("0x") {
        _ if text.is_empty() => Some(absent),
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    };
    let range = text.split_once("..").and_then(|(from, to)| Some(number(from, 0)?..number(to, u64::MAX)?));
    range.filter(|range| !range.is_empty()).ok_or("expected FROM..TO, two numbers of which the first is smaller")
}

fn addresses(text: &str) -> Result<Range<Address>, &'static str> {
    let Range { start, end } = range(text)?;
    let address = |number| u32::try_from(number).map(Address).map_err(|_| "expected two addresses of 32 bits");
    Ok(address(start)?..address(end)?)
}

impl Replay {
    pub fn needs_verilog(&self) -> bool {
        self.stalls.is_some() || self.verilog.is_some()
    }

    pub fn disturbs(&self) -> bool {
        self.needs_verilog() || !self.interrupts.is_empty() || !self.bus_errors.is_empty()
    }

    pub fn options(&self) -> Result<Options, Failure> {
        let read = |path: &PathBuf| {
            std::fs::read_to_string(path)
                .map(|text| text.trim_start_matches('\u{feff}').to_owned())
                .map_err(|error| Failure::usage(format_args!("cannot read {}: {error}", path.display())))
        };
        let mut options = Options::default();
        let (interrupts, bus_errors) = (self.interrupts.clone(), self.bus_errors.clone());
        Disturbances { interrupts, stalls: self.stalls, bus_errors }.apply(&mut options);
        options.verilog = self.verilog.as_ref().map(read).transpose()?;
        options.check_speed = self.check == "speed";
        options.vcd_window = self.vcd_window.clone();
        Ok(options)
    }
}
