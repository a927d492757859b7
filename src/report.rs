//! The figures of a run, as the closing summary and as the JSON of `--stats` and `--sites`.

use std::fmt;

use picmode_fpga::Traffic;
use picmode_isa::csr::Event;
use picmode_runtime::{SendSite, Statistics};
use picmode_sim::{Counters, Engine};
use picmode_squeak::Work;
use serde_json::{Value, json};

use crate::choices::{TARGETS, Target};

/// The version of the JSON. It rises when a key goes or changes its meaning.
const VERSION: u32 = 1;

pub struct Report {
    pub engine: Target,
    pub status: u8,
    pub counters: Counters,
    pub host: Statistics,
    /// What the host has done for a Squeak image.
    pub work: Option<Work>,
    /// Only a board has a link.
    pub traffic: Option<Traffic>,
    /// False for a board whose core has no counters, which knows only its cycles.
    pub counted: bool,
}

impl Report {
    fn engine_name(&self) -> &'static str {
        TARGETS.iter().find(|(_, engine)| *engine == self.engine).map_or("", |(name, _)| name)
    }

    pub fn to_json(&self) -> Value {
        let Report { counters, host, .. } = self;
        let count = |event| counters.hardware.filter(|_| self.counted).map(|hardware| hardware.count(event));
        json!({
            "version": VERSION,
            "engine": self.engine_name(),
            "exit_status": self.status,
            "cycles": counters.hardware.map(|hardware| hardware.cycles),
            "instructions": self.counted.then_some(counters.instructions),
            "checked": counters.checked,
            "sends": self.counted.then_some(counters.sends),
            "pic_misses": self.counted.then_some(counters.pic_misses),
            "pic_cache_misses": count(Event::PicCacheMiss),
            "icache_misses": count(Event::InstructionCacheMiss),
            "dcache_misses": count(Event::DataCacheMiss),
            "branch_misses": count(Event::BranchMiss),
            "return_misses": count(Event::ReturnMiss),
            "type_misses": count(Event::TypeMiss),
            "host_calls": host.host_calls,
            "host_delay_cycles": host.host_delay_cycles,
            "host_work": self.work,
            "link_round_trips": self.traffic.map(|traffic| traffic.round_trips),
            "link_retries": self.traffic.map(|traffic| traffic.retries),
            "link_bytes": self.traffic.map(|traffic| traffic.bytes_sent + traffic.bytes_received),
            "methods_compiled": host.methods_compiled,
            "methods_never_framed": host.methods_never_framed,
            "methods_sometimes_framed": host.methods_sometimes_framed,
            "methods_always_framed": host.methods_always_framed,
            "blocks_copied": host.blocks_copied,
            "regions_copied": host.regions_copied,
            "code_bytes": host.code_bytes,
            "template_bytes": host.template_bytes,
            "collections": host.collections,
            "full_collections": host.full_collections,
            "longest_pause_cycles": counters.hardware.map(|_| host.longest_pause_cycles),
            "code_reclaims": host.code_reclaims,
            "invalidations": host.invalidations,
            "overflowed_sites": host.overflowed_sites,
            "pic_table_entries": host.pic_table_entries,
            "optimized_methods": host.optimized_methods,
            "optimized_bytes": host.optimized_bytes,
            "optimizer_cycles": host.optimizer_cycles,
            "deoptimizations": host.deoptimizations,
            "replacements": host.replacements,
        })
    }
}

pub fn sites_to_json(sites: &[SendSite]) -> Value {
    let describe = |site: &SendSite| {
        json!({
            "method": site.place.method,
            "in_block": site.place.in_block,
            "file": site.place.file.to_string_lossy(),
            "line": site.place.line,
            "index": site.index,
            "selector": site.selector,
            "receivers": site.receivers,
        })
    };
    json!({ "version": VERSION, "sites": Value::from_iter(sites.iter().map(describe)) })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counters { instructions, sends, pic_misses, checked, hardware, .. } = self.counters;
        write!(f, "{}: ", self.engine_name())?;
        if let Some(hardware) = hardware {
            write!(f, "{} cycles, ", hardware.cycles)?;
        }
        match self.counted {
            true => write!(f, "{instructions} instructions, {sends} sends")?,
            false => write!(f, "no other counters")?,
        }
        // The model has no PIC cache, so all that can miss there is the table.
        let (part, misses) =
            hardware.map_or(("table", pic_misses), |hardware| ("cache", hardware.count(Event::PicCacheMiss)));
        let lookups = sends + pic_misses;
        if lookups > 0 {
            write!(f, ", PIC {part} hit rate {:.2}%", 100.0 * lookups.saturating_sub(misses) as f64 / lookups as f64)?;
        }
        if self.engine == Target::Simulated(Engine::Lockstep) {
            write!(f, ", {checked} steps checked")?;
        }
        write!(f, ", {} host calls", self.host.host_calls)?;
        if self.host.optimized_methods > 0 {
            write!(
                f,
                ", {} optimisations, {} deoptimisations",
                self.host.optimized_methods, self.host.deoptimizations
            )?;
        }
        self.traffic
            .map_or(Ok(()), |link| write!(f, ", {} round trips, {} retries", link.round_trips, link.retries))?;
        let parts = self
            .work
            .iter()
            .flatten()
            .map(|(purpose, effort)| format!("{purpose} {} ({} KiB)", effort.calls, effort.bytes >> 10));
        self.work
            .iter()
            .try_for_each(|_| write!(f, "\nhost calls for primitives: {}", Vec::from_iter(parts.clone()).join(", ")))
    }
}
