//! Code and data in several regions, and a reset into one of them.

use picmode_isa::{Cause, assemble, csr};
use picmode_sim::{Address, Config, Engine, Event, Machine, MachineError, Options, Region};

/// Each differs from RAM in one bit: one of those that a tag holds anyway, or one of the two above them.
const BASES: [u32; 3] = [0x9000_0000, 0xc000_0000, 0];
const START: u32 = 0x400;

fn machine(engine: Engine, sources: &[(u32, String)]) -> Box<dyn Machine> {
    let mut config = Config::default();
    config.regions = BASES.map(|base| Region { base, bytes: 4096 }).to_vec();
    config.reset_address = Some(START);
    let mut machine = engine.machine(&config, Options::default()).unwrap();
    for (origin, source) in sources {
        machine.write(Address(*origin), &assemble("regions.s", source, *origin).unwrap().bytes).unwrap();
    }
    machine
}

#[test]
fn sends_at_one_offset_of_different_regions_run_their_own_lines() {
    let sites = [0x8000_0000].into_iter().chain(BASES).zip([1, 10, 100, 1000]);
    let mut sources = Vec::from_iter(sites.clone().map(|(base, _)| (base, "sendr zero; ret".to_owned())));
    let calls: String = sites.clone().map(|(base, _)| format!("li t0, {base}; jalr t0;")).collect();
    let lines: String = sites.map(|(base, sum)| format!(".line {base}, 0; addi a0, a0, {sum}; .endline;")).collect();
    let main = format!(
        "la t0, table; csrw mpictable, t0; li t0, 7; csrw mpicmask, t0; li a0, 0; li s0, 5
        1: {calls} addi s0, s0, -1; bnez s0, 1b; sw a0, -2044(zero)
        {lines} .data; table: .pictable 8"
    );
    sources.push((START, main));
    for engine in [Engine::Model, Engine::Lockstep] {
        assert_eq!(machine(engine, &sources).run(10_000).unwrap(), Event::Exit(5555));
    }
}

#[test]
fn a_region_is_cached_up_to_its_last_word_and_not_executable_past_it() {
    let source = "li t0, 0xc0000ffc; li t1, 7; sw t1, (t0); lw t1, (t0); lw t1, (t0); sw t1, -2048(zero); jr 4(t0)";
    let mut machine = machine(Engine::Lockstep, &[(START, source.to_owned()), (0, "ecall".to_owned())]);
    assert_eq!(machine.run(10_000).unwrap(), Event::HostCall(7));
    assert_eq!(machine.counters().hardware.unwrap().count(csr::Event::DataCacheMiss), 1);
    let error = machine.run(10_000).unwrap_err();
    let MachineError::UnhandledTrap { pc, trap, .. } = error else { panic!("{error}") };
    assert_eq!((pc, trap.cause), (Address(0xc000_1000), Cause::FetchFault));
}
