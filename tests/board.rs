//! `picmode synth`, `picmode virtual-board` and `run --engine board`, as a user meets them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_picmode"));
    command
        .args(words.split(' ').map(|word| word.replace("EXAMPLES", concat!(env!("CARGO_MANIFEST_DIR"), "/examples"))));
    command.current_dir(folder);
    command
}

/// The exit status, and all that was printed.
fn outcome(command: &mut Command) -> (i32, String) {
    let ran = command.output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

#[track_caller]
fn expect(command: &mut Command, status: i32, text: &str) {
    let (found, printed) = outcome(command);
    assert!(found == status && printed.contains(text), "status {found}: {printed}");
}

fn json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_virtual_board_serves_one_run_after_another_and_shows_its_leds() {
    let folder = tempfile::tempdir().unwrap();
    let mut serve = command(folder.path(), "virtual-board --board icebreaker --leds leds.txt");
    let mut board = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let port = BufReader::new(board.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let run = |words: &str| outcome(&mut command(folder.path(), &format!("run --engine board --port {port} {words}")));
    let runs = ["--stats stats.json EXAMPLES/Blink.som 1 10", "EXAMPLES/sends.s", "--config default EXAMPLES/sends.s"]
        .map(run);
    board.kill().and_then(|()| board.wait()).unwrap();

    let expected = [(0, "blinked 1 times\nboard: "), (0, "cow dog 7\n"), (2, "which has cache_line_bytes = 16")];
    assert!(runs.iter().zip(expected).all(|(ran, (status, text))| ran.0 == status && ran.1.contains(text)), "{runs:?}");
    let leds = fs::read_to_string(folder.path().join("leds.txt")).unwrap();
    let levels: Vec<&str> = leds.split_whitespace().skip(1).step_by(2).collect();
    assert_eq!(levels, ["00000011", "01010110", "10101001", "00000011"]);
    let stats = json(folder.path().join("stats.json"));
    assert!(stats["engine"] == "board" && stats["instructions"].is_null() && stats["link_retries"] == 0, "{stats}");
}

#[test]
fn a_virtual_port_needs_no_second_terminal() {
    let folder = tempfile::tempdir().unwrap();
    expect(&mut command(folder.path(), "run --engine board --port virtual:ulx3s EXAMPLES/sends.s"), 0, " 3 sends");
}

#[test]
fn wrong_usage_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (words, complaint) in [
        ("run --engine board EXAMPLES/sends.s", "--port"),
        ("run --port virtual:ulx3s EXAMPLES/sends.s", "--port needs --engine board"),
        ("run --engine board --port absent EXAMPLES/sends.s", "cannot open absent"),
        ("run --engine board --port virtual:arty EXAMPLES/sends.s", "ulx3s, icebreaker"),
        ("run --engine board --port absent --trace trace EXAMPLES/sends.s", "cannot be traced"),
        ("synth", "--board"),
        ("synth --board ulx3s --device 99f", "85f, 45f, 25f, 12f, not 99f"),
        ("synth --verilog EXAMPLES/hostless/system.v --top a;b", "not the name of a Verilog module"),
    ] {
        expect(&mut command(folder.path(), words), 2, complaint);
    }
    let mut bare = command(folder.path(), "synth --board ulx3s");
    expect(bare.env("PATH", "").env("PICMODE_VENV", "absent"), 2, "picmode synth --install");
}

/// Stand-ins for the tools. The router reaches 10 MHz more than its seed.
const TOOLS: [(&str, &str); 3] = [
    (
        "yosys",
        r#"[ "$1" != -V ] || { echo Yosys 0.71; exit; }
        echo '{"creator": "a stand-in", "modules": {"picmode_board": {"netnames": {}, "cells": {
            "system.ram.words": {"type": "SB_SPRAM256KA", "connections": {}}}}}}' >netlist.json
        echo '{"creator": "", "modules": {"picmode_board": {"netnames": {}, "cells": {}}}}' >names.json"#,
    ),
    (
        "nextpnr-ice40",
        r#"while [ "$1" != --seed ]; do shift; done
        [ "$2" != 9 ] || { echo 'ERROR: no BELs remaining'; exit 1; }
        echo '{"fmax": {"clock": {"achieved": '$((10 + $2))'}}, "utilization": {"ICESTORM_LC": {"used": 1, "available": 2}},
            "critical_paths": [{"from": "posedge clock", "to": "posedge clock",
                "path": [{"type": "clk-to-q", "delay": 1, "to": {"cell": "pc"}}]}]}' >"$4""#,
    ),
    ("icepack", r#"echo bits >"$2""#),
];

#[test]
fn synth_packs_the_first_seed_that_meets_the_clock_and_leaves_no_bitstream_if_none_does() {
    let folder = tempfile::tempdir().unwrap();
    for (name, script) in TOOLS {
        fs::write(folder.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let synth = |seeds: &str| {
        let mut synth = command(
            folder.path(),
            &format!("synth --board icebreaker --tools native --out it's --json out.json{seeds}"),
        );
        synth.env("PATH", folder.path());
        synth
    };
    let bitstream = folder.path().join("it's/picmode.bin");

    expect(&mut synth(""), 0, "openFPGALoader -b ice40_generic \"it's/picmode.bin\"\n");
    let figures = json(folder.path().join("out.json"));
    let found = ["fmax_mhz", "clock_mhz", "sprams", "bitstream"].map(|key| figures[key].to_string());
    assert_eq!(found, ["12.0", "12", "1", "\"it's/picmode.bin\""]);
    assert!(bitstream.exists() && figures["routings"].as_array().unwrap().len() == 2);

    expect(&mut synth(" --seeds 1,0"), 1, "timing is missed: 11.0 MHz, and the clock is 12");
    assert!(!bitstream.exists() && json(folder.path().join("out.json"))["bitstream"].is_null());
    expect(&mut synth(" --seeds 9"), 1, "ERROR: no BELs remaining\nThe design needs:\n  ram: ");
}
