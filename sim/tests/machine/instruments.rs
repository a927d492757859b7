//! Traces and waves.

use std::cell::RefCell;
use std::rc::Rc;

use picmode_sim::{Engine, Event, MachineError, Options};

use crate::{BUDGET, ENGINES, at, load_with};

#[test]
fn a_trace_has_the_disassembly_the_type_and_slot_and_the_name_of_the_code() {
    let source = "la t0, table; csrw mpictable, t0; li t0, 9
        site: sendr t0
        end: sw a0, EXIT(zero)
        .line site, 9; skeq t0, t0; li a0, 1; li a0, 2; .endline
        .data
        table: .pictable 1";
    for engine in ENGINES {
        let (mut options, lines) = (Options::default(), Rc::new(RefCell::new(Vec::new())));
        let (names, sink) = (options.names.clone(), lines.clone());
        options.observer = Some(Box::new(move |cycle, step| {
            sink.borrow_mut()
                .push(names.describe(cycle, step).split_whitespace().skip(3).collect::<Vec<_>>().join(" "));
            Ok(())
        }));
        let (mut machine, program) = load_with(engine, source, options);
        machine.name_code(at(&program, "site")..at(&program, "end"), "Shape>>area");
        assert_eq!(machine.run(BUDGET).unwrap(), Event::Exit(2));
        assert_eq!(
            lines.borrow()[4..],
            [
                "sendr t0 sent type 9 in Shape>>area",
                "skeq t0, t0 slot 0 of type 9 in Shape>>area",
                "addi a0, zero, 1 slot 1 of type 9, annulled in Shape>>area",
                "addi a0, zero, 2 slot 2 of type 9; a0 = 0x00000002 in Shape>>area",
                "sw a0, -2044(zero) store [0xfffff804] 0x00000002",
            ]
        );
    }
}

#[test]
fn waves_show_exactly_their_window_with_two_units_of_time_to_a_cycle() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::default();
    options.vcd = Some(folder.path().join("waves.vcd"));
    options.vcd_window = Some(100..150);
    load_with(Engine::Lockstep, "spin: j spin", options).0.run(300).unwrap();
    let waves = std::fs::read_to_string(folder.path().join("waves.vcd")).unwrap();
    let times: Vec<u64> = waves.lines().filter_map(|line| line.strip_prefix('#')?.parse().ok()).collect();
    assert_eq!(times, (200..300).collect::<Vec<_>>());
    assert!(waves.contains("rvfi_pc_rdata") && waves.contains("$scope module search_0"));
}

#[test]
fn waves_that_cannot_be_written_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::default();
    options.vcd = Some(folder.path().join("absent/waves.vcd"));
    assert!(matches!(Engine::Rtl.machine(&Default::default(), options), Err(MachineError::Trace(_))));
}
