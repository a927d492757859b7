//! `picmode synth`: its options and its report. `docs/boards.md` describes it.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use picmode_bench::Ratio;
use picmode_fpga::Board;
use picmode_fpga::synth::{self, Area, Flow, Report, Tools};
use picmode_sim::Config;
use serde_json::{Value, json};

use crate::choices::one_of;
use crate::columns::columns;
use crate::cosim::progress::Progress;
use crate::failure::{Failure, Status};
use crate::output;

/// The version of the JSON. It rises when a key goes or changes its meaning.
const VERSION: u32 = 1;
const TOOLS: [(&str, Tools); 3] = [("any", Tools::Any), ("native", Tools::Native), ("yowasp", Tools::Yowasp)];

#[derive(Args)]
#[command(group(ArgGroup::new("design").args(["board", "core", "verilog"])))]
#[command(group(ArgGroup::new("work").args(["board", "core", "verilog", "install"]).multiple(true).required(true)))]
pub struct Synth {
    /// Build a bitstream for ulx3s, icebreaker, or a TOML file
    #[arg(long)]
    board: Option<PathBuf>,
    /// The board's FPGA, such as 12f, 25f, 45f or 85f [default: the first in its file]
    #[arg(long, conflicts_with_all = ["core", "verilog"])]
    device: Option<String>,
    /// Measure the core alone, on an ECP5-85F
    #[arg(long)]
    core: bool,
    /// Measure the module --top of this file as --core does
    #[arg(long, value_name = "FILE", requires = "top")]
    verilog: Option<PathBuf>,
    /// The module of --verilog
    #[arg(long, value_name = "MODULE", conflicts_with_all = ["board", "core"])]
    top: Option<String>,
    /// default, small, no-pic, baseline, or a TOML file [default: the board's, or default]
    #[arg(long, conflicts_with = "verilog")]
    config: Option<PathBuf>,
    /// Seeds of the placer: a board takes the first that meets its clock, and a core the median [default: 1 to 3; 1 to 5]
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(..1 << 31))]
    seeds: Vec<u32>,
    /// Stop after Yosys, with the area and no timing
    #[arg(long, conflicts_with = "seeds")]
    area_only: bool,
    /// Which builds of Yosys, nextpnr and the packer to use; any prefers those on PATH
    #[arg(long, value_parser = one_of(&TOOLS), default_value = "any")]
    tools: Tools,
    /// First install YoWASP's builds of the tools, with pip
    #[arg(long)]
    install: bool,
    /// The folder for the bitstream and the logs [default: build/BOARD, or build/core]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the figures as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn synth(arguments: &Synth) -> Result<u8, Failure> {
    let config = arguments.config.as_deref();
    let board = arguments.board.as_deref().map(|board| crate::board::load(board, config)).transpose()?;
    let name = board.as_ref().map_or("core", Board::name);
    let folder = arguments.out.clone().unwrap_or_else(|| Path::new("build").join(name));
    if arguments.install {
        let installed = synth::install(&mut show_progress())?;
        crate::console::say(format_args!("YoWASP is in {}", installed.display()));
        if board.is_none() && !arguments.core && arguments.verilog.is_none() {
            return Ok(0);
        }
    }
    // Before the tools take their minutes, and after the folder, which it may lie in.
    crate::output::create_folder(&folder)?;
    let inputs = [&arguments.board, &arguments.config, &arguments.verilog].map(Option::as_deref);
    let inputs: Vec<&Path> = inputs.into_iter().flatten().collect();
    arguments.json.iter().try_for_each(|path| output::check(path, &inputs))?;

    let report = build(arguments, board.as_ref(), folder)?;
    write!(std::io::stdout(), "{}", describe(&report, board.as_ref())).map_err(Failure::output)?;
    if let Some(path) = &arguments.json {
        output::write(path, &format!("{:#}\n", to_json(&report, board.as_ref())))?;
    }
    match (board, report.routing, report.bitstream) {
        (Some(board), Some(best), None) => {
            let (reached, clock) = (best.fmax_mhz, board.config().clock_mhz);
            let advice = "try more --seeds, a smaller --config, or a lower clock_mhz in a copy of the board's file";
            let problem = format!(
                "timing is missed: {reached:.1} MHz, and the clock is {clock}. There is no bitstream; {advice}"
            );
            Err(Failure::new(Status::Program, problem))
        }
        _ => Ok(0),
    }
}

fn show_progress() -> impl FnMut(synth::Progress) {
    let line = Progress::new();
    move |synth::Progress { step, elapsed }| match elapsed.is_zero() {
        true => line.announce(step),
        false => line.show(format_args!("{step}: {} s", elapsed.as_secs())),
    }
}

fn build(arguments: &Synth, board: Option<&Board>, folder: PathBuf) -> Result<Report, Failure> {
    let mut flow = Flow::new(folder);
    (flow.tools, flow.progress) = (arguments.tools, Box::new(show_progress()));
    flow.seeds = match board {
        _ if arguments.area_only || !arguments.seeds.is_empty() => arguments.seeds.clone(),
        Some(_) => vec![1, 2, 3],
        None => synth::CORE_SEEDS.to_vec(),
    };
    Ok(match (board, &arguments.verilog) {
        (Some(board), _) => flow.board(board, arguments.device.as_deref())?,
        (None, Some(path)) => {
            let bytes = std::fs::read(path)
                .map_err(|error| Failure::usage(format_args!("cannot read {}: {error}", path.display())))?;
            let text = String::from_utf8_lossy(&bytes);
            flow.module(text.trim_start_matches('\u{feff}'), arguments.top.as_deref().unwrap_or_default())?
        }
        (None, None) => {
            let config = arguments.config.as_deref().map(Config::load).transpose().map_err(Failure::usage)?;
            flow.core(&config.unwrap_or_default())?
        }
    })
}

/// That of the mean Fmax over the seeds.
fn interval(report: &Report) -> Option<[f64; 2]> {
    Ratio::of(&Vec::from_iter(report.routings.iter().map(|routing| routing.fmax_mhz)))?.interval
}

fn describe(report: &Report, board: Option<&Board>) -> String {
    let row = |name: &str, area: &Area| {
        let counts = [area.luts, area.ffs, area.brams, area.sprams, area.multipliers].map(|count| count.to_string());
        [name.to_owned()].into_iter().chain(counts).collect()
    };
    let mut rows =
        vec![["block", "LUT4", "flip-flops", "block RAMs", "SPRAMs", "multipliers"].map(String::from).to_vec()];
    rows.extend(report.blocks.iter().map(|(name, area)| row(name, area)));
    rows.push(row("total", &report.area));
    let mut lines = vec![columns(&rows, |column| column == 0), format!("synthesised by {}", report.synthesiser)];

    if let Some(routing) = &report.routing {
        let seeds: Vec<String> =
            report.routings.iter().map(|run| format!("seed {}: {:.1}", run.seed, run.fmax_mhz)).collect();
        let clock = board.map_or(String::new(), |board| format!(", for a clock of {} MHz", board.config().clock_mhz));
        let interval = interval(report).filter(|_| board.is_none());
        let clock = interval.map_or(clock, |[low, high]| format!(", with a mean from {low:.1} to {high:.1} at 95%"));
        let path = &routing.critical_path;
        let half = if path.half_cycle { ", in half a cycle" } else { "" };
        lines.extend([
            format!("logic cells: {} of {}", routing.logic_cells, routing.logic_cells_available),
            format!("Fmax: {:.1} MHz{clock} ({})", routing.fmax_mhz, seeds.join(", ")),
            format!("critical path: {:.1} ns of logic and {:.1} ns of routing{half}", path.logic_ns, path.routing_ns),
            format!("    from {}\n    to   {}", path.from, path.to),
        ]);
    }
    if let (Some(board), Some(bitstream)) = (board, &report.bitstream) {
        let words = board.load_command(bitstream);
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "));
        let baud = if board.baud() == picmode_fpga::DEFAULT_BAUD {
            String::new()
        } else {
            format!(" --baud {}", board.baud())
        };
        lines.push(format!(
            "\nLoad it, and run a program:\n    {command}\n    picmode run --engine board --port DEVICE{baud} FILE"
        ));
    }
    lines.join("\n") + "\n"
}

fn to_json(report: &Report, board: Option<&Board>) -> Value {
    let Area { luts, ffs, brams, sprams, multipliers, .. } = report.area;
    json!({
        "version": VERSION,
        "board": board.map(Board::name),
        "synthesiser": report.synthesiser,
        "luts": luts,
        "ffs": ffs,
        "brams": brams,
        "sprams": sprams,
        "multipliers": multipliers,
        "fmax_mhz": report.routing.as_ref().map(|routing| routing.fmax_mhz),
        "fmax_interval": interval(report).filter(|_| board.is_none()),
        "clock_mhz": board.map(|board| board.config().clock_mhz),
        "bitstream": report.bitstream.as_deref().map(Path::to_string_lossy),
        "blocks": report.blocks,
        "routings": report.routings,
    })
}
