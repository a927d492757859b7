//! The exported Verilog: current, documented, and accepted by the tools with no waiver but that it has no timescale.

use std::path::{Path, PathBuf};
use std::process::Command;

use picmode_hdl::{Config, verilog};

fn project_file(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)).unwrap()
}

/// The built-in configurations, and two that take every size to an end of its range.
fn configurations() -> Vec<Config> {
    let corners = ["least.toml", "most.toml"].map(|file| PathBuf::from("tests/configurations").join(file));
    Config::NAMES.iter().map(PathBuf::from).chain(corners).map(|name| Config::load(&name).unwrap()).collect()
}

/// Runs a tool in a folder that holds `core.v`, and insists that it succeeds in silence.
fn accepts(config: &Config, tool: &str, arguments: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("core.v"), verilog(config).unwrap()).unwrap();
    let output = Command::new(tool).args(arguments).current_dir(folder.path()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {tool}; `make test` installs it: {error}"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{tool}: {complaints}\n{}", config.to_toml());
}

#[test]
fn the_committed_verilog_is_current() {
    let current = verilog(&Config::default()).unwrap();
    assert!(project_file("verilog-out/picmode_core.v") == current, "it is stale: run `cargo run -- verilog`");
}

#[test]
fn verilator_finds_no_latch_loop_or_width_mismatch() {
    for config in configurations() {
        let text = verilog(&config).unwrap();
        let waivers: Vec<_> = text.lines().filter(|line| line.contains("lint_off")).collect();
        assert_eq!(waivers, ["// verilator lint_off TIMESCALEMOD"]);
        accepts(&config, "verilator", &["--lint-only", "--top-module", "picmode_core", "core.v"]);
    }
}

#[test]
fn yosys_finds_no_latch_loop_or_undriven_net() {
    let script = "read_verilog core.v; hierarchy -check -top picmode_core; proc; flatten; opt_clean; check -assert; \
                  select -assert-none t:$dlatch";
    for config in configurations() {
        accepts(&config, "yosys", &["-q", "-p", script]);
    }
}

#[test]
fn icarus_compiles_it_as_verilog_2001() {
    for config in configurations() {
        accepts(&config, "iverilog", &["-g2001", "-s", "picmode_core", "core.v"]);
    }
}

#[test]
fn every_configuration_has_the_ports_that_the_manual_lists() {
    let manual = project_file("docs/ports.md");
    let rows = manual.lines().filter(|row| row.contains("| in |") || row.contains("| out |"));
    let mut documented: Vec<String> = vec![];
    for row in rows {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        documented
            .extend(cells[1].split(", ").map(|name| format!("{} {} {}", name.trim_matches('`'), cells[2], cells[3])));
    }
    documented.sort();
    for config in configurations() {
        let text = verilog(&config).unwrap();
        let header = text.split_once("module picmode_core (\n").unwrap().1.split_once("\n);").unwrap().0;
        let describe = |port: &str| {
            let words: Vec<_> = port.split([' ', '[', ':', ']', ',']).filter(|word| !word.is_empty()).collect();
            let width = words[2].parse::<u32>().map_or(1, |top| top + 1);
            format!("{} {} {width}", words[words.len() - 1], words[0].trim_end_matches("put"))
        };
        let mut ports: Vec<_> = header.lines().map(describe).collect();
        ports.sort();
        assert_eq!(ports, documented);
    }
}

#[test]
fn a_core_without_a_part_has_no_module_for_it() {
    let has = |name: &str, module: &str| {
        verilog(&Config::named(name).unwrap()).unwrap().contains(&format!("module picmode_{module} ("))
    };
    for module in ["lines_cache", "lines_search"] {
        assert!(has("default", module) && !has("no-pic", module), "{module}");
    }
    for module in ["data_cache", "fetch_branches", "decode_returns", "csrs_counters", "multiplier"] {
        assert!(has("default", module) && !has("small", module), "{module}");
    }
}
