//! Every computation of the FPU on operands at its edges, with each rounding mode. Lockstep compares each result and its
//! exceptions with the model's soft-float library.

use std::cell::Cell;
use std::rc::Rc;

use picmode_isa::{Class, Format, Instruction, Op, Reg, assemble};
use picmode_sim::{Address, Config, Engine, Event, Options};
use picmode_testbench::operands;

const MODES: i32 = 5;
/// The operations that one run of the program does.
const BATCH: usize = 2000;

/// Runs `op` on each triple of registers at `data`.
fn program(op: Op) -> String {
    let format = op.format();
    let turn = |mode: i32| {
        let rounding = mode * i32::from(format.rounds());
        let imm = if format == Format::Fused { 3 << 3 | rounding } else { rounding };
        let loads = [
            (format.reads_rs1(), "lw x1, 0(s0)"),
            (format.floats()[1], "fld f1, 0(s0)"),
            (format.floats()[2], "fld f2, 8(s0)"),
            (format == Format::Fused, "fld f3, 16(s0)"),
        ];
        let loads = Vec::from_iter(loads.into_iter().filter_map(|(is_read, load)| is_read.then_some(load)));
        format!("{}; addi s0, s0, 24; {}\n", loads.join(";"), Instruction::new(op, Reg::A0, Reg::RA, Reg::SP, imm))
    };
    let turns = String::from_iter((0..MODES).map(turn));
    format!(
        "li t0, 0x2000; csrs mstatus, t0; again: la s0, data; la s1, data + 24 * {BATCH}
        1: {turns} bne s0, s1, 1b
        sw zero, -2048(zero); j again; .balign 64; data:"
    )
}

fn agree(op: Op, count: usize) {
    let (config, computed) = (Config::default(), Rc::new(Cell::new(0)));
    let (mut options, counter) = (Options::default(), computed.clone());
    options.observer = Some(Box::new(move |_, step| {
        counter.set(counter.get() + usize::from(step.computed.is_some()));
        Ok(())
    }));
    let program = assemble("floats.s", &program(op), config.ram_base).unwrap();
    let mut machine = Engine::Lockstep.machine(&config, options).unwrap();
    machine.write(Address(program.origin), &program.bytes).unwrap();
    let mut random = fastrand::Rng::with_seed(op.bits().into());
    for _ in 0..count / BATCH {
        let data = Vec::from_iter((0..BATCH).flat_map(|_| operands(op, &mut random)).flat_map(u64::to_le_bytes));
        machine.write(Address(program.symbols["data"]), &data).unwrap();
        let event = machine.run(1 << 24).unwrap_or_else(|error| panic!("{}: {error}", op.mnemonic()));
        assert_eq!(event, Event::HostCall(0));
    }
    assert_eq!(computed.get(), count);
}

fn all_agree(count: usize) {
    let ops = Vec::from_iter(Op::ALL.iter().copied().filter(|op| op.class() == Class::Float));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for share in ops.chunks(ops.len().div_ceil(threads)) {
            scope.spawn(move || share.iter().for_each(|&op| agree(op, count)));
        }
    });
}

#[test]
fn each_computation_agrees_with_the_soft_float_library() {
    all_agree(2 * BATCH);
}

#[test]
#[ignore = "takes minutes; `make floats` runs it"]
fn a_million_of_each_computation_agree() {
    all_agree(1_000_000);
}
