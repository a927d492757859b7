//! From Verilog to a bitstream, with Yosys, nextpnr and the family's packer.
//!
//! Invariant: a bitstream is in the folder only if the last run there met its clock.

mod area;
mod family;
mod timing;
mod tools;
pub(crate) mod wrapper;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

pub use area::Area;
use area::{Netlist, REGISTER_MARK};
use family::Part;
use picmode_hdl::Config;
use serde::de::DeserializeOwned;
use timing::RawReport;
pub use timing::{Path, Routing};
pub use tools::{Tool, Tools, install};

use crate::{Board, Error, Family};

/// Where a core is measured alone, and the clock that guides the tools there.
const REFERENCE_PART: Part = Part { family: Family::Ecp5, device: "85f", package: "CABGA381", speed: Some(6) };
const REFERENCE_MHZ: u32 = 70;
/// A seed moves Fmax by a tenth, so a core is measured with these.
pub const CORE_SEEDS: [u32; 5] = [1, 2, 3, 4, 5];
const SDRAM_DATA_PINS: usize = 16;
/// The ports that only watch, and that a real system leaves open.
const RETIREMENT_PORTS: [&str; 4] = ["rvfi_*", "pic_*", "trap_*", "interrupt_taken"];

/// What nextpnr is asked for, with every seed.
struct Target<'a> {
    part: Part<'a>,
    mhz: u32,
    options: &'a [&'a str],
    has_sdram: bool,
}

/// A step starts, with no time elapsed, or goes on.
pub struct Progress<'a> {
    pub step: &'a str,
    pub elapsed: Duration,
}

/// How to run the tools.
#[non_exhaustive]
pub struct Flow<'a> {
    /// It receives every input, log and result, among them the netlist as `netlist.json`.
    pub folder: PathBuf,
    /// A core is routed with each, and a board until one meets its clock. With none, the flow ends after Yosys.
    pub seeds: Vec<u32>,
    pub tools: Tools,
    pub progress: Box<dyn FnMut(Progress) + 'a>,
}

/// What the tools found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Yosys's version.
    pub synthesiser: String,
    pub area: Area,
    pub blocks: BTreeMap<String, Area>,
    pub routings: Vec<Routing>,
    /// For a board, the routing that was packed or else the fastest; for a core, the median.
    pub routing: Option<Routing>,
    /// `None` for a core, and for a board that was not routed or missed its clock.
    pub bitstream: Option<PathBuf>,
}

impl Flow<'_> {
    /// One seed, any tools, and no word of progress.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Flow { folder: folder.into(), seeds: vec![1], tools: Tools::Any, progress: Box::new(|_| ()) }
    }

    /// Builds the system for a board, on `device` or else the board's first.
    pub fn board(&mut self, board: &Board, device: Option<&str>) -> Result<Report, Error> {
        let (file, family) = (&board.file, board.family());
        let device = device.map_or_else(|| file.devices[0].clone(), str::to_ascii_lowercase);
        if !file.devices.contains(&device) {
            return Err(Error::Invalid(format!("{} comes with {}, not {device}", file.name, file.devices.join(", "))));
        }
        let part = Part { family, device: &device, package: &file.package, speed: file.speed };
        let ([pin_option, pins], [routed_option, routed], extension) = family.files();
        let bitstream = format!("picmode.{extension}");
        let (router, packer) = (self.needed(family.programs()[0])?, self.needed(family.programs()[1])?);
        self.write(pins, &wrapper::constraints(board))?;
        self.remove(&bitstream)?;

        let verilog = format!("{}\n{}", board.system_verilog(&board.settings)?, wrapper::verilog(board));
        let mut report = self.synthesise(family, &verilog, wrapper::TOP, &[])?;
        let (Some(router), Some(packer)) = (router, packer) else { return Ok(report) };
        let options = &[pin_option, pins, routed_option, routed];
        let target = Target { part, mhz: file.clock_mhz, options, has_sdram: board.settings.sdram.is_some() };
        for seed in self.seeds.clone() {
            let routing = self.route(&router, &target, seed);
            let routing = routing.map_err(|error| explain_size(error, &report))?;
            report.routings.push(routing.clone());
            if routing.fmax_mhz >= f64::from(file.clock_mhz) {
                let arguments = [family.packer_options(), &[routed, &bitstream]].concat();
                packer.run("packing the bitstream", &arguments, &self.folder, "pack.log", &mut self.progress)?;
                report.bitstream = Some(self.folder.join(&bitstream));
                break;
            }
        }
        report.routing = report.routings.iter().max_by(|a, b| a.fmax_mhz.total_cmp(&b.fmax_mhz)).cloned();
        Ok(report)
    }

    /// Measures a core alone, out of context on an ECP5-85F of speed grade 6, with its retirement port left open.
    pub fn core(&mut self, config: &Config) -> Result<Report, Error> {
        self.alone(&picmode_hdl::verilog(config)?, "picmode_core", &RETIREMENT_PORTS)
    }

    /// Measures any module as [`Flow::core`] does, to compare a core with it.
    pub fn module(&mut self, verilog: &str, top: &str) -> Result<Report, Error> {
        if top.is_empty() || !top.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(Error::Invalid(format!("{top:?} is not the name of a Verilog module")));
        }
        self.alone(verilog, top, &[])
    }

    fn alone(&mut self, verilog: &str, top: &str, open_ports: &[&str]) -> Result<Report, Error> {
        let router = self.needed(REFERENCE_PART.family.programs()[0])?;
        let mut report = self.synthesise(REFERENCE_PART.family, verilog, top, open_ports)?;
        let Some(router) = router else { return Ok(report) };
        let target =
            Target { part: REFERENCE_PART, mhz: REFERENCE_MHZ, options: &["--out-of-context"], has_sdram: false };
        for seed in self.seeds.clone() {
            report.routings.push(self.route(&router, &target, seed)?);
        }
        let mut sorted = report.routings.clone();
        sorted.sort_by(|a, b| a.fmax_mhz.total_cmp(&b.fmax_mhz));
        report.routing = sorted.get((sorted.len() - 1) / 2).cloned();
        Ok(report)
    }

    /// Finds a tool that follows Yosys, if any will, before minutes are spent.
    fn needed(&self, program: &str) -> Result<Option<Tool>, Error> {
        (!self.seeds.is_empty()).then(|| self.tools.find(program)).transpose()
    }

    fn synthesise(&mut self, family: Family, verilog: &str, top: &str, open_ports: &[&str]) -> Result<Report, Error> {
        let yosys = self.tools.find("yosys")?;
        if family == Family::Ice40 && yosys.is_old_yosys() {
            let path = yosys.path().display();
            return Err(Error::Tool(format!(
                "{path} is too old for the iCE40; `picmode synth --install` gets a recent Yosys"
            )));
        }
        let [elaborate, map] = family.synthesis(top);
        let open: String = open_ports.iter().map(|port| format!("delete -output {top}/w:{port}\n")).collect();
        let script = format!(
            "read_verilog design.v\n\
             {elaborate}\n\
             {open}proc\n\
             setattr -set {REGISTER_MARK} 1 t:$dff t:$adff %u %x:+[Q] w:* %i\n\
             design -save elaborated\n\
             {map}\n\
             setattr -mod -unset keep_hierarchy\n\
             flatten\n\
             delete t:$scopeinfo\n\
             write_json netlist.json\n\
             design -load elaborated\n\
             setattr -mod -unset keep_hierarchy\n\
             flatten\n\
             delete t:*\n\
             blackbox =A:whitebox\n\
             write_json names.json\n"
        );
        self.write("design.v", verilog)?;
        self.write("synthesis.ys", &script)?;
        // YoWASP's Yosys loses its standard output once ABC has run, so it writes the log itself.
        yosys.run(
            "synthesis",
            &["-q", "-l", "yosys.log", "-s", "synthesis.ys"],
            &self.folder,
            "yosys.log",
            &mut self.progress,
        )?;
        let netlist: Netlist = self.read("netlist.json")?;
        let (area, blocks) = netlist
            .area(&self.read("names.json")?, top)
            .ok_or_else(|| Error::Tool(format!("Yosys's netlist lacks {top}")))?;
        Ok(Report { synthesiser: netlist.creator, area, blocks, routings: vec![], routing: None, bitstream: None })
    }

    fn route(&mut self, router: &Tool, target: &Target, seed: u32) -> Result<Routing, Error> {
        let (report, log) = (format!("seed-{seed}.json"), format!("seed-{seed}.log"));
        let (part, mhz, seed_text) = (target.part.options(), target.mhz.to_string(), seed.to_string());
        let mut arguments: Vec<&str> = part.iter().map(String::as_str).collect();
        arguments.extend(["--json", "netlist.json", "--freq", &mhz, "--seed", &seed_text, "--report", &report]);
        arguments.push("--timing-allow-fail");
        arguments.extend(target.part.family.placer_options(target.mhz).iter().chain(target.options));
        let captures_in_pads = target.has_sdram && target.part.family == Family::Ecp5;
        arguments.extend(captures_in_pads.then_some("--detailed-timing-report"));
        router.run(&format!("place-and-route with seed {seed}"), &arguments, &self.folder, &log, &mut self.progress)?;
        let (found, log) = (self.read::<RawReport>(&report)?, self.folder.join(log));
        if captures_in_pads && found.captures().count() != SDRAM_DATA_PINS {
            return Err(Error::Tool(format!(
                "nextpnr did not time the SDRAM's data from all {SDRAM_DATA_PINS} I/O cells; see {}, or try --tools yowasp",
                log.display()
            )));
        }
        let routing = found.routing(seed, target.has_sdram);
        routing.ok_or_else(|| Error::Design(format!("nextpnr found no clocked path; see {}", log.display())))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        let written = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, text));
        written.map_err(|error| Error::Invalid(format!("cannot write {}: {error}", path.display())))
    }

    fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        match fs::remove_file(&path) {
            Err(error) if path.exists() => Err(Error::Invalid(format!("cannot remove {}: {error}", path.display()))),
            _ => Ok(()),
        }
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let path = self.folder.join(name);
        let bytes = fs::read(&path).map_err(|error| error.to_string());
        let parsed = bytes.and_then(|bytes| serde_json::from_slice(&bytes).map_err(|error| error.to_string()));
        parsed.map_err(|problem| Error::Tool(format!("cannot read {}: {problem}", path.display())))
    }
}

/// The usual reason for nextpnr to fail is that the design is too large, and then its size is what the user needs.
fn explain_size(error: Error, report: &Report) -> Error {
    let Error::Design(problem) = error else { return error };
    let describe = |(name, area): (&str, &Area)| {
        format!("\n  {name}: {} LUTs, {} flip-flops, {} block RAMs", area.luts, area.ffs, area.brams)
    };
    let blocks = report.blocks.iter().map(|(name, area)| (name.as_str(), area));
    let sizes: String = blocks.chain([("in all", &report.area)]).map(describe).collect();
    Error::Design(format!("{problem}\nThe design needs:{sizes}"))
}
