//! A program starts on a board as it does on a simulator, whatever ran there before.

use picmode_fpga::virtual_board::{Options, VirtualBoard};
use picmode_fpga::{Board, BoardMachine};
use picmode_isa::csr::{Csr, Event};
use picmode_sim::{Config, Machine};

use crate::machine::{same_as_the_model, transcript};
use crate::{RAM, board, connect};

/// Sets every bit that it can in the registers, the CSRs and the devices, and leaves a dirty line in the data cache.
fn untidy_program(config: &Config) -> String {
    let writable = Csr::all().filter(|&csr| !csr.is_read_only() && config.has_csr(csr));
    let csrs: String = writable.map(|csr| format!("csrw {csr}, t0\n")).collect();
    let registers: String = (1..32).map(|register| format!("li x{register}, -1\n")).collect();
    let floats: String = (0..32).filter(|_| config.fpu).map(|register| format!("fmv.w.x f{register}, t0\n")).collect();
    format!(
        "li t0, -9              # all but mstatus.MIE
        li t1, 0x80018000
        sw t0, 0(t1)
        sw t0, EXTERNAL(zero)
        sw t0, LEDS(zero)
        sw zero, MTIMECMP(zero)
        sw zero, MTIMECMPH(zero)
        csrw mstatus, t0
        {csrs}{floats}{registers}
        sw zero, EXIT(zero)"
    )
}

fn after_an_untidy_program(work: impl Fn(&mut BoardMachine)) {
    for name in Board::NAMES {
        let simulation = VirtualBoard::start(&board(name), Options::default()).unwrap();
        assert_eq!(transcript(&mut connect(&simulation), &untidy_program(board(name).config())).1, 0);
        work(&mut connect(&simulation));
        simulation.stop().unwrap();
    }
}

#[test]
fn registers_csrs_and_devices_start_as_on_the_model() {
    after_an_untidy_program(|machine| {
        let registers = (1..32).map(|register| format!("sw x{register}, HOST(zero)\n"));
        let csrs = Csr::all().filter(|&csr| !csr.is_counter() && !csr.needs_fpu() && machine.config().has_csr(csr));
        let devices =
            ["EXTERNAL", "MTIMEH", "MTIMECMP", "MTIMECMPH", "LEDS"].map(|name| format!("lw t0, {name}(zero)"));
        let counters = ["mcycleh", "minstreth"].map(|name| format!("csrr t0, {name}"));
        let reads = csrs.map(|csr| format!("csrr t0, {csr}")).chain(devices).chain(counters);
        let source: String = registers.chain(reads.map(|read| read + "\nsw t0, HOST(zero)\n")).collect();
        same_as_the_model(machine, &(source + "sw zero, EXIT(zero)"));
    });
}

#[test]
fn the_fpu_starts_as_on_the_model() {
    let halves = "lw t0, 0(t1); sw t0, HOST(zero); lw t0, 4(t1); sw t0, HOST(zero)";
    let reads: String = (0..32).map(|register| format!("fsd f{register}, 0(t1); {halves}\n")).collect();
    let source = format!(
        "li t0, 0x2000; csrs mstatus, t0; csrr t0, fcsr; sw t0, HOST(zero); li t1, 0x80010000\n{reads}sw zero, EXIT(zero)"
    );
    after_an_untidy_program(|machine| {
        if machine.config().fpu {
            same_as_the_model(machine, &source);
        }
    });
}

#[test]
fn the_counters_hold_nothing_of_an_earlier_program() {
    // Straight code causes no other event.
    let events = Event::ALL.iter().filter(|&&event| event != Event::InstructionCacheMiss);
    let reads: String = events.map(|event| format!("csrr t0, {}\nsw t0, HOST(zero)\n", event.counter())).collect();
    let source = format!("csrr t0, minstret\nsw t0, HOST(zero)\n{reads}sw zero, EXIT(zero)");
    after_an_untidy_program(|machine| {
        assert_eq!(transcript(machine, &source), (vec![0; Event::ALL.len()], 0, vec![]));
    });
}

#[test]
fn the_first_128_kib_of_ram_start_as_zero() {
    let source = "
        la t0, end
        li t1, 0x80020000
    1:  lw t2, 0(t0)
        or a0, a0, t2
        addi t0, t0, 4
        bltu t0, t1, 1b
        sw a0, EXIT(zero)
    end:";
    after_an_untidy_program(|machine| {
        let mut start = [1; 64];
        machine.read(RAM, &mut start).unwrap();
        assert_eq!((start, transcript(machine, source).1), ([0; 64], 0));
    });
}
