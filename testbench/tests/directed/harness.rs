//! Runs a fragment of assembly three times over, so that it meets cold caches and predictors, and then warm ones.
//!
//! Each pass starts with `a0` to `a7` zero and its number, from 0, in `s0`. A trap ends the pass, leaving `mpicslot` in
//! `s1` and `mpictype` in `s2`. `A`, `B` and `C` are tagged pointers to objects of types 1, 2 and 3, whose first fields
//! hold 10, 20 and 30.

use std::cell::RefCell;
use std::rc::Rc;

use picmode_isa::{Cause, Program, Reg, assemble};
use picmode_sim::{Address, Config, Counters, Engine, Event, MachineError, Options, Retired};

const PASSES: usize = 3;

const BEFORE: &str = "
    .equ EXIT, -2044
    .equ CONSOLE, -2040
    .equ IRQ, -2036
    .equ A, objects + 1
    .equ B, objects + 9
    .equ C, objects + 17
    la t0, on_trap
    csrw mtvec, t0
    la t0, table
    csrw mpictable, t0
    li t0, 127
    csrw mpicmask, t0
pass:
    li a0, 0; li a1, 0; li a2, 0; li a3, 0; li a4, 0; li a5, 0; li a6, 0; li a7, 0
";

const AFTER: &str = "
done:
    addi s0, s0, 1
    li t0, 3
    bne s0, t0, pass
    sw zero, EXIT(zero)
on_trap:
    csrr s1, mpicslot
    csrr s2, mpictype
    j done
    .data
    .balign 64
objects: .word 1, 10, 2, 20, 3, 30
scratch: .word 0, 0
table: .pictable 128
";

/// The built-in cores with Xpic, and the two ends of every size.
pub fn configurations() -> Vec<Config> {
    let corner = |name| format!("{}/../hdl/tests/configurations/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    ["default".into(), "small".into(), corner("least"), corner("most")]
        .map(|name| Config::load(name.as_ref()).unwrap())
        .into()
}

pub struct Run {
    program: Rc<Program>,
    pub passes: Vec<Pass>,
    pub counters: Counters,
    pub console: Vec<u8>,
}

pub fn try_run(config: &Config, fragment: &str, mut options: Options) -> Result<Run, MachineError> {
    let frame = |text: &str| -> String {
        text.split_inclusive('\n').filter(|line| config.has_xpic() || !line.contains("mpic")).collect()
    };
    let program = assemble("fragment", &[&frame(BEFORE), fragment, &frame(AFTER)].concat(), config.ram_base);
    let program = Rc::new(program.unwrap_or_else(|error| panic!("{error}")));
    let steps = Rc::new(RefCell::new(vec![]));
    let sink = steps.clone();
    options.observer = Some(Box::new(move |cycle, step| {
        sink.borrow_mut().push((cycle, *step));
        Ok(())
    }));
    let mut machine = Engine::Lockstep.machine(config, options)?;
    machine.write(Address(program.origin), &program.bytes)?;
    assert_eq!(machine.run(2_000_000)?, Event::Exit(0));

    let (start, steps) = (Address(program.symbol("pass").unwrap()), steps.take());
    let passes = steps.chunk_by(|_, (_, step)| step.pc != start || step.trap.is_some()).skip(1);
    let passes: Vec<_> = passes.map(|steps| Pass { program: program.clone(), steps: steps.to_vec() }).collect();
    assert_eq!(passes.len(), PASSES);
    Ok(Run { program, passes, counters: machine.counters(), console: machine.take_console() })
}

pub fn run(config: &Config, fragment: &str) -> Run {
    try_run(config, fragment, Options::default()).unwrap_or_else(|error| panic!("{error}\n{}", config.to_toml()))
}

/// Applies `check` to every pass on every configuration.
pub fn always(fragment: &str, check: impl Fn(&Pass)) {
    configurations().iter().for_each(|config| run(config, fragment).passes.iter().for_each(&check));
}

/// The last pass on the default core.
pub fn warm(fragment: &str) -> Pass {
    run(&Config::default(), fragment).passes.pop().unwrap()
}

impl Run {
    pub fn address(&self, label: &str) -> Address {
        Address(self.program.symbol(label).unwrap())
    }
}

pub struct Pass {
    program: Rc<Program>,
    /// Each step with its cycle.
    pub steps: Vec<(u64, Retired)>,
}

impl Pass {
    pub fn address(&self, label: &str) -> Address {
        Address(self.program.symbol(label).unwrap_or_else(|| panic!("no label {label}")))
    }

    /// The last values written in this pass to the registers that `names` lists.
    pub fn registers(&self, names: &str) -> Vec<u32> {
        let value = |name| {
            let writes = self.steps.iter().rev().filter_map(|(_, step)| step.write);
            writes.into_iter().find(|&(register, _)| Some(register) == Reg::named(name)).unwrap().1
        };
        names.split(' ').map(value).collect()
    }

    /// The steps whose PC is `label`: a send and its slots.
    pub fn at(&self, label: &str) -> Vec<Retired> {
        self.steps.iter().map(|&(_, step)| step).filter(|step| step.pc == self.address(label)).collect()
    }

    /// The slots that came up at `label`, and whether each executed.
    pub fn slots(&self, label: &str) -> Vec<bool> {
        self.at(label).iter().filter_map(|step| step.slot).map(|slot| !slot.annulled).collect()
    }

    /// Each trap's cause, `mepc` and `mtval`.
    pub fn traps(&self) -> Vec<(Cause, Address, u32)> {
        self.steps.iter().filter_map(|(_, step)| step.trap.map(|trap| (trap.cause, step.pc, trap.value))).collect()
    }

    /// For each visit, the cycles that pass after the instruction at `from` retires and before the one at `to` does.
    pub fn cycles_between(&self, from: &str, to: &str) -> Vec<u64> {
        let cycles = |label| {
            let address = self.address(label);
            self.steps
                .iter()
                .filter(move |(_, step)| step.pc == address && step.slot.is_none())
                .map(|&(cycle, _)| cycle)
        };
        cycles(from).zip(cycles(to)).map(|(from, to)| to - from - 1).collect()
    }
}
