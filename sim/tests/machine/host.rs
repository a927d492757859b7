//! What the host can do to a machine: read and write, run, interrupt, wait, save and restore.

use picmode_isa::{Cause, Reg, csr};
use picmode_sim::{Address, Config, Engine, Event, MachineError, Options};

use crate::{BUDGET, ENGINES, at, load};

/// Sums through a send of two types, calls the host halfway, and ends with the sum plus `mscratch`, which is 320.
const SUM: &str = "
    la t0, table; csrw mpictable, t0; li t0, 7; csrw mpicmask, t0
    csrwi mscratch, 20; li s0, 200; la s1, sum
loop:
    andi t0, s0, 1; lw a0, 0(s1)
site: sendr t0
    sw a0, 0(s1); li t0, 100; bne s0, t0, on; sw a0, HOST(zero)
on: addi s0, s0, -1; bnez s0, loop
    csrr t0, mscratch; add a0, a0, t0; sw a0, EXIT(zero)
    .line site, 0; addi a0, a0, 1; .endline
    .line site, 1; addi a0, a0, 1; addi a0, a0, 1; .endline
    .data
sum: .word 0
table: .pictable 8";

/// Spins with both interrupts on, and gives the host the cause of each. The timer is set for time 5000.
const SPIN: &str = "
    la t0, handler; csrw mtvec, t0; li t0, 5000; sw t0, MTIMECMP(zero); sw zero, MTIMECMP + 4(zero)
    li t0, 0x880; csrw mie, t0; csrsi mstatus, 8
spin: j spin
handler:
    csrr t0, mcause; sw zero, IRQ(zero); andi t1, t0, 4; beqz t1, tell; sw t0, MTIMECMP + 4(zero)
tell: sw t0, HOST(zero); mret";

#[test]
fn host_and_core_see_each_others_data_and_the_host_needs_no_fence_for_code() {
    for engine in ENGINES {
        let source = "la s0, word\nagain: lw a0, 0(s0)\npatch: addi a0, a0, 1\nsw a0, 0(s0); sw a0, HOST(zero); j again
            other: addi a0, a0, 5\n.data\nword: .word 7";
        let (mut machine, program) = load(engine, source);
        assert_eq!(machine.run(BUDGET).unwrap(), Event::HostCall(8));
        let mut word = [0; 4];
        machine.read(at(&program, "word"), &mut word).unwrap();
        assert_eq!(word, [8, 0, 0, 0]);
        machine.write(at(&program, "word") + 1, &[1]).unwrap();
        machine.read(at(&program, "other"), &mut word).unwrap();
        machine.write(at(&program, "patch"), &word).unwrap();
        assert_eq!(machine.run(BUDGET).unwrap(), Event::HostCall(256 + 8 + 5), "{engine:?}");
    }
}

#[test]
fn how_a_run_is_cut_into_budgets_changes_no_count() {
    for engine in ENGINES {
        let [whole, cut] = [BUDGET, 7].map(|budget| {
            let (mut machine, _) = load(engine, SUM);
            while machine.run(budget).unwrap() != Event::Exit(320) {}
            machine.counters()
        });
        assert_eq!((whole, whole.sends), (cut, 200));
    }
}

#[test]
fn the_hosts_interrupt_and_the_timer_are_each_taken_once() {
    for engine in ENGINES {
        let (mut machine, _) = load(engine, SPIN);
        assert_eq!(machine.run(1000).unwrap(), Event::Budget);
        machine.interrupt();
        assert_eq!(machine.run(1000).unwrap(), Event::HostCall(Cause::ExternalInterrupt.code()));
        assert_eq!(machine.run(BUDGET).unwrap(), Event::HostCall(Cause::TimerInterrupt.code()));
        assert!((5000..5200).contains(&machine.counters().core_time()), "{engine:?}");
        assert_eq!(machine.run(10_000).unwrap(), Event::Budget);
    }
}

#[test]
fn waiting_brings_the_timer_nearer_and_costs_the_core_nothing() {
    for engine in ENGINES {
        let (mut machine, _) = load(engine, SPIN);
        machine.wait(4000);
        assert_eq!(machine.run(BUDGET).unwrap(), Event::HostCall(Cause::TimerInterrupt.code()));
        let counters = machine.counters();
        assert!(counters.waited == 4000 && (1000..1200).contains(&counters.core_time()), "{engine:?}");
    }
}

#[test]
fn a_snapshot_of_any_engine_goes_on_in_any_other_and_in_itself() {
    for from in ENGINES {
        let (mut machine, program) = load(from, SUM);
        assert_eq!(machine.run(BUDGET).unwrap(), Event::HostCall(151));
        let snapshot = machine.save().unwrap();
        assert_eq!((snapshot.pc(), snapshot.register(Reg::S0)), (at(&program, "on"), 100));
        assert_eq!(snapshot.csr(csr::MPICPC), Some(at(&program, "site").0));
        assert_eq!(snapshot.csr(csr::MINSTRET), Some(machine.counters().instructions as u32));
        assert_eq!(machine.run(BUDGET).unwrap(), Event::Exit(320));
        for mut other in ENGINES.map(|to| load(to, "").0).into_iter().chain([machine]) {
            other.restore(&snapshot).unwrap();
            assert_eq!(other.run(BUDGET).unwrap(), Event::Exit(320), "from {from:?}");
        }
    }
}

#[test]
fn saving_at_any_cycle_of_a_send_changes_no_result() {
    let (mut machine, _) = load(Engine::Lockstep, SUM);
    for budget in 200..216 {
        if machine.run(budget).unwrap() == Event::Budget {
            let snapshot = machine.save().unwrap();
            machine.restore(&snapshot).unwrap();
        }
    }
    while machine.run(BUDGET).unwrap() == Event::HostCall(151) {}
    assert_eq!(machine.run(BUDGET).unwrap(), Event::Exit(320));
}

#[test]
fn a_snapshot_keeps_the_timer_and_a_pending_interrupt() {
    for from in ENGINES {
        let (mut machine, _) = load(from, SPIN);
        machine.run(3000).unwrap();
        machine.interrupt();
        let snapshot = machine.save().unwrap();
        for to in ENGINES {
            let (mut other, _) = load(to, "");
            other.restore(&snapshot).unwrap();
            assert_eq!(other.run(BUDGET).unwrap(), Event::HostCall(Cause::ExternalInterrupt.code()));
            assert_eq!(other.run(BUDGET).unwrap(), Event::HostCall(Cause::TimerInterrupt.code()));
            assert!((1900..2200).contains(&other.counters().core_time()), "{from:?} to {to:?}");
        }
    }
}

#[test]
fn an_exit_repeats_until_a_jump() {
    for engine in ENGINES {
        let (mut machine, program) =
            load(engine, "sw zero, EXIT(zero)\nmore: li a0, 65; sb a0, CONSOLE(zero); sw a0, EXIT(zero)");
        assert_eq!([(); 2].map(|()| machine.run(BUDGET).unwrap()), [Event::Exit(0); 2]);
        machine.jump(at(&program, "more")).unwrap();
        assert_eq!(machine.run(BUDGET).unwrap(), Event::Exit(65));
        assert_eq!([(); 2].map(|()| machine.take_console()), [&b"A"[..], b""]);
    }
}

#[test]
fn what_a_machine_cannot_do_is_an_error() {
    let small = Engine::Model.machine(&Config::named("small").unwrap(), Options::default()).unwrap().save().unwrap();
    for engine in ENGINES {
        let (mut machine, program) = load(engine, "ebreak");
        let end = Address(program.origin) + machine.config().ram_bytes;
        assert!(matches!(machine.read(Address(end.0 - 2), &mut [0; 4]), Err(MachineError::OutsideRam { .. })));
        assert!(matches!(machine.write(Address(0), &[0]), Err(MachineError::OutsideRam { .. })));
        assert!(matches!(machine.jump(Address(program.origin + 2)), Err(MachineError::MisalignedJump(_))));
        assert!(matches!(machine.restore(&small), Err(MachineError::ForeignSnapshot)));
        let error = machine.run(BUDGET).unwrap_err();
        assert!(
            matches!(error, MachineError::UnhandledTrap { trap, .. } if trap.cause == Cause::Breakpoint),
            "{error}"
        );
    }
}

#[test]
fn lockstep_follows_a_send_that_takes_its_type_from_a_device_and_misses() {
    let source = "la t0, handler; csrw mtvec, t0; la t0, table; csrw mpictable, t0; li t0, 1; send IRQ - 1(t0)
        handler: csrr a0, mtval; sw a0, EXIT(zero)
        .data
        table: .pictable 1";
    let (mut machine, _) = load(Engine::Lockstep, source);
    machine.interrupt();
    assert_eq!(machine.run(BUDGET).unwrap(), Event::Exit(1));
}
