//! What Yosys makes of the core. These stop before place-and-route, and use the Yosys on `PATH`.

use std::path::Path;
use std::process::Command;

use picmode_fpga::synth::{Flow, Report, Tools};
use picmode_sim::Config;

fn output(command: &mut Command) -> String {
    let ran =
        command.output().unwrap_or_else(|error| panic!("cannot run {command:?}; `make test` installs it: {error}"));
    assert!(ran.status.success(), "{command:?}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

/// What examples/hostless prints on this Verilog, the cycle of its exit included.
fn hostless(folder: &Path, core: Option<&str>) -> String {
    let mut make = Command::new("make");
    make.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/hostless"));
    output(
        make.args(["-s", "--no-print-directory"])
            .arg(format!("OUT={}", folder.display()))
            .args(core.map(|core| format!("CORE={core}"))),
    )
}

/// A module that gives the model `inner` the pins of a cell. A port is a direction, a name, and its width if it is a bus.
fn cell(name: &str, parameters: &str, inner: &str, ports: &[(&str, &str, usize)], unused: &[(&str, usize)]) -> String {
    let pins = |name: &str, width: usize| match width {
        0 => name.to_owned(),
        _ => (0..width).rev().map(|bit| format!("{name}{bit}")).collect::<Vec<_>>().join(", "),
    };
    let all = ports.iter().copied().chain(unused.iter().map(|&(name, width)| ("input", name, width)));
    let declared: Vec<String> =
        all.map(|(direction, name, width)| format!("{direction} wire {}", pins(name, width))).collect();
    let connected: Vec<String> =
        ports.iter().map(|&(_, name, width)| format!(".{name}({{{}}})", pins(name, width))).collect();
    format!(
        "module {name} {parameters} ({});\n{inner} model ({});\nendmodule\n",
        declared.join(", "),
        connected.join(", ")
    )
}

fn missing_cells() -> String {
    let controls = ["CLKA", "CEA", "WEA", "RSTA", "CLKB", "CEB", "WEB", "RSTB"].map(|name| ("input", name, 0));
    let inputs = [("ADA", 14), ("ADB", 14), ("DIA", 18), ("DIB", 18)].map(|(name, width)| ("input", name, width));
    let ram = cell(
        "ecp5_ram",
        "#(parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18)",
        "block_ram #(DATA_WIDTH_A, DATA_WIDTH_B)",
        &[&controls[..], &inputs, &[("output", "DOA", 18), ("output", "DOB", 18)]].concat(),
        &[("OCEA", 0), ("OCEB", 0), ("CSA", 3), ("CSB", 3)],
    );
    let ports =
        [("input", "SIGNEDA", 0), ("input", "SIGNEDB", 0), ("input", "A", 18), ("input", "B", 18), ("output", "P", 36)];
    let multiplier = cell("ecp5_multiplier", "", "multiplier", &ports, &[("C", 18), ("SOURCEA", 0), ("SOURCEB", 0)]);
    [include_str!("cells.v"), &ram, &multiplier].concat()
}

/// Icarus's arguments for the netlist in `folder`, with Yosys's own models of all the other cells.
fn netlist(folder: &Path) -> String {
    let script = "read_json netlist.json; chtype -map DP16KD ecp5_ram; chtype -map MULT18X18D ecp5_multiplier; \
                  setundef -zero -params; splitnets; rename -hide; opt_clean -purge; write_verilog -noattr netlist.v";
    output(Command::new("yosys").args(["-q", "-p", script]).current_dir(folder));
    let log = std::fs::read_to_string(folder.join("yosys.log")).unwrap();
    let library = log
        .split(['`', '\''])
        .find(|text| text.starts_with('/') && text.contains("/cells_sim") && !text.contains('\n'));
    let library = Path::new(library.expect("the log names the cell library"));
    let include = folder.join("cells.v");
    let models = output(
        Command::new("iverilog").args(["-E", "-o", "/dev/stdout", "-I"]).args([library.parent().unwrap(), library]),
    );
    std::fs::write(&include, models + &missing_cells()).unwrap();
    format!("{} {}", folder.join("netlist.v").display(), include.display())
}

fn synthesise(folder: &Path, design: impl FnOnce(&mut Flow) -> Result<Report, picmode_fpga::Error>) -> Report {
    let mut flow = Flow::new(folder);
    (flow.seeds, flow.tools) = (vec![], Tools::Native);
    design(&mut flow).unwrap()
}

#[test]
fn a_c_program_fills_the_pic_table_itself_on_the_committed_verilog() {
    let folder = tempfile::tempdir().unwrap();
    let printed = hostless(folder.path(), None);
    let (area, corners) = (5 * (3 * 5 + 9 * 9 + 6 * 4 / 2 + 100), 5 * (4 + 4 + 3 + 7));
    assert!(
        printed.starts_with(&format!("{area} in area, {corners} corners, 8 misses in 40 sends\nexit 0 ")),
        "{printed}"
    );
}

#[test]
fn the_default_core_infers_its_memories_and_stays_under_its_ceiling() {
    let folder = tempfile::tempdir().unwrap();
    let Report { area, blocks, .. } = synthesise(folder.path(), |flow| flow.core(&Config::default()));
    let brams = ["fetch", "data", "lines"].map(|block| blocks[block].brams);
    assert_eq!((brams, area.brams, area.multipliers), ([13, 10, 6], 29, 13), "{blocks:?}");
    // About a twentieth above what Yosys needs, in versions 0.23 and 0.71.
    assert!(area.luts <= 15_200 && area.ffs <= 4900, "{area:?}");
    assert_eq!(blocks.values().map(|block| block.luts).sum::<u32>(), area.luts);
    assert!(blocks["bus"].ffs > 4 * 30, "the bus declares two addresses and two words: {blocks:?}");
}

#[test]
#[ignore = "takes over a minute: `make gates` runs it"]
fn the_netlist_of_the_default_core_runs_pic_mode_in_the_same_cycles_as_its_verilog() {
    let folder = tempfile::tempdir().unwrap();
    synthesise(folder.path(), |flow| flow.core(&Config::default()));
    let gates = hostless(&folder.path().join("gates"), Some(&netlist(folder.path())));
    assert!(gates.contains("40 sends\nexit 0 in cycle "), "{gates}");
    assert_eq!(gates, hostless(&folder.path().join("rtl"), None));
}
