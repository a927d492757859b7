//! The area and the clock of a variant's core, kept between commands.

use std::path::Path;

use clap::ValueEnum;
use picmode_bench::{Store, Variant};
use picmode_fpga::synth::{CORE_SEEDS, Flow};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::console::say;
use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Effort {
    /// Yosys alone
    Area,
    /// Area, then place and route with five seeds
    Fmax,
}

#[derive(Serialize, Deserialize)]
pub struct Core {
    pub luts: u32,
    pub ffs: u32,
    pub brams: u32,
    /// The median of `seeds_mhz`.
    pub fmax_mhz: Option<f64>,
    #[serde(default)]
    pub seeds_mhz: Vec<f64>,
    pub synthesiser: String,
}

/// What has been saved, after the tools have run if that is less than `effort`.
pub fn core(point: &Variant, effort: Option<Effort>, store: &Store, out: &Path) -> Result<Option<Core>, Failure> {
    // Points that differ only in the memory around the core share it.
    let mut config = point.config.clone();
    (config.clock_mhz, config.memory_latency, config.memory_row_miss) = (1, 1, 0);
    let store = store.about(&picmode_hdl::verilog(&config).map_err(Failure::usage)?);
    let key = json!({ "core": config, "picmode": env!("CARGO_PKG_VERSION") });
    let saved: Option<Core> = store.get(&key);
    let is_enough = |effort| saved.as_ref().is_some_and(|core| effort == Effort::Area || core.fmax_mhz.is_some());
    let Some(effort) = effort.filter(|&effort| !is_enough(effort)) else { return Ok(saved) };

    let mut flow = Flow::new(out.join("synthesis").join(crate::bench::file_name(point)));
    flow.seeds = CORE_SEEDS.into_iter().filter(|_| effort == Effort::Fmax).collect();
    flow.progress = Box::new(|progress| {
        if progress.elapsed.is_zero() {
            say(format_args!("{}: {}", point.name, progress.step));
        }
    });
    let report = flow.core(&config)?;
    let (area, fmax_mhz) = (report.area, report.routing.map(|routing| routing.fmax_mhz));
    let (seeds_mhz, synthesiser) = (report.routings.iter().map(|it| it.fmax_mhz).collect(), report.synthesiser);
    let core = Core { luts: area.luts, ffs: area.ffs, brams: area.brams, fmax_mhz, seeds_mhz, synthesiser };
    store.put(&key, &core).map_err(Failure::usage)?;
    Ok(Some(core))
}
