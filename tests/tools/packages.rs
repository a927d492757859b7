//! The packages of `picmode verilog`, under the tools that they are for. `make litex` runs the slow ones.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{Dialogue, Ran, assert_in_order, command, finish, folder_with, project, run};

fn python_programs() -> PathBuf {
    std::env::var_os("PICMODE_VENV").map_or(project().join(".tools/venv"), PathBuf::from).join("bin")
}

/// It finds the folder's own programs first, and then Python's.
pub fn tool(folder: &TempDir, line: &str) -> Command {
    let (mut command, path) = (command(folder.path(), line), std::env::var_os("PATH").unwrap());
    let folders = [folder.path().join("bin"), python_programs()].into_iter().chain(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(folders).unwrap()).env_remove("MAKEFLAGS");
    command
}

fn python(folder: &TempDir, line: &str) -> Ran {
    finish(&mut tool(folder, line), "")
}

fn packaged(options: &str) -> TempDir {
    let elsewhere = "version = 2\nreset_address = 0x2000_0ff0\nregions = [{ base = 0x2000_0000, bytes = 0x10000 }]";
    let folder = folder_with(&[("elsewhere.toml", elsewhere)]);
    run(&folder, &format!("picmode verilog --out . {options}"), "").ends(0, &[]);
    folder
}

/// Changes the first slot of a line, so that the program gets a wrong sum.
fn spoil(folder: &TempDir, program: &str) {
    let text = fs::read_to_string(folder.path().join(program)).unwrap();
    assert!(text.contains("00200593"));
    fs::write(folder.path().join(program), text.replace("00200593", "00300593")).unwrap();
}

#[test]
fn fusesoc_lints_and_simulates_each_of_two_cores_in_one_folder_and_sees_a_wrong_result() {
    let folder = packaged("--package fusesoc --config elsewhere.toml");
    run(&folder, "picmode verilog --out . --package fusesoc --config no-pic --prefix plain", "").ends(0, &[]);
    let target =
        |name: &str, core: &str| python(&folder, &format!("fusesoc --cores-root . run --clean --target {name} {core}"));
    for (core, sends) in [("::picmode", "with 20 sends"), ("::plain", "with 0 sends")] {
        target("lint", core).ends(0, &[]);
        assert_in_order(&target("sim", core).ends(0, &[]), &["ok\n", "passed", sends]);
    }
    run(&folder, "iverilog -o both picmode_core.v plain_core.v", "").ends(0, &[]);
    spoil(&folder, "picmode_program.hex");
    assert_in_order(&target("sim", "::picmode").ends(1, &[]), &["the program ended with 10"]);
    run(&folder, "picmode verilog --prefix '../x'", "").ends(2, &["expected a letter"]);
}

#[test]
fn the_cocotb_example_passes_and_sees_a_wrong_result() {
    let folder = packaged("--package cocotb --prefix mine");
    assert_in_order(&python(&folder, "python3 test_core.py").ends(0, &[]), &["TESTS=1 PASS=1"]);
    spoil(&folder, "program.hex");
    assert_in_order(&python(&folder, "python3 test_core.py").ends(1, &[]), &["FAIL=1"]);
}

#[test]
fn litex_builds_a_soc_around_the_cpu_and_refuses_a_map_that_the_core_does_not_have() {
    let elaborate = |folder: &TempDir| python(folder, "litex_sim --cpu-type picmode --with-sdram --no-compile");
    let folder = packaged("--package litex");
    elaborate(&folder).ends(0, &[]);
    let read = |name: &str| fs::read_to_string(folder.path().join("build/sim").join(name)).unwrap();
    assert_in_order(&read("gateware/sim.v"), &["picmode_core picmode_core(", ".external_interrupt"]);
    assert_in_order(&read("software/include/generated/soc.h"), &["CONFIG_CPU_HAS_INTERRUPT", "UART_INTERRUPT"]);
    elaborate(&packaged("--package litex --config elsewhere.toml"))
        .ends(1, &["the SoC starts at 0x0, and the core at 0x20000ff0"]);

    let rom_only = "# mine\nversion = 2\nreset_address = 0\nregions = [{ base = 0, bytes = 0x100000 }]";
    fs::write(folder.path().join("picmode/config.toml"), rom_only).unwrap();
    run(&folder, "picmode verilog --package litex --config picmode/config.toml --out .", "").ends(0, &[]);
    assert_eq!(fs::read_to_string(folder.path().join("picmode/config.toml")).unwrap(), rom_only);
    elaborate(&folder).ends(1, &["disagree on whether sram at 0x10000000 is cached"]);
}

/// LiteX starts the simulator as a process of its own, which has to end with it.
struct Simulation(Dialogue);

impl Simulation {
    fn start(folder: &TempDir, options: &str) -> Simulation {
        let mut command = tool(
            folder,
            &format!("litex_sim --cpu-type picmode --with-sdram --non-interactive --opt-level O1 {options}"),
        );
        command.process_group(0);
        Simulation(Dialogue::start(command))
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        _ = command(".".as_ref(), &format!("sh -c 'kill -KILL -{}'", self.0.child.id())).status();
    }
}

#[test]
#[ignore = "it builds LiteX's libraries, and its simulator twice"]
fn litex_boots_its_bios_and_then_a_c_program_that_sends_and_takes_interrupts() {
    let folder = packaged("--package litex");
    let Simulation(bios) = &mut Simulation::start(&folder, "");
    assert_in_order(&bios.expect("Console"), &["picmode @", "Memtest OK"]);
    // The BIOS reads its console only in the handler of the UART's interrupt.
    bios.expect("> ");
    bios.say("mem_test 0x40000000 0x10000\n").expect("Memtest OK");

    python(&folder, "make -C picmode/demo").ends(0, &[]);
    let Simulation(demo) = &mut Simulation::start(&folder, "--sdram-init picmode/demo/demo.bin");
    assert_in_order(&demo.expect("Press Enter"), &["11400 legs, 4 misses, 300 sends in PIC mode"]);
    demo.say("\n").expect("That took ");
    assert!(demo.expect(" interrupts").parse::<u32>().unwrap() > 0);
}

#[test]
#[ignore = "it takes Yosys and nextpnr about seven minutes"]
fn litex_makes_a_bitstream_for_the_ulx3s_that_meets_its_timing() {
    let folder = packaged("--package litex");
    fs::create_dir(folder.path().join("bin")).unwrap();
    for name in ["yosys", "nextpnr-ecp5", "ecppack"] {
        std::os::unix::fs::symlink(
            python_programs().join(format!("yowasp-{name}")),
            folder.path().join("bin").join(name),
        )
        .unwrap();
    }
    let options = "--device LFE5U-85F --cpu-type picmode --yosys-nowidelut --nextpnr-timingstrict --build";
    let ran = python(&folder, &format!("python3 -m litex_boards.targets.radiona_ulx3s {options}"));
    let log = ran.errors.clone() + &ran.ends(0, &[]);
    let verdict = log.lines().rfind(|line| line.contains("Max frequency")).unwrap();
    println!("{verdict}");
    assert_in_order(verdict, &["PASS at 50.00 MHz"]);
    assert!(
        fs::metadata(folder.path().join("build/radiona_ulx3s/gateware/radiona_ulx3s.bit")).unwrap().len() > 1 << 20
    );
}
