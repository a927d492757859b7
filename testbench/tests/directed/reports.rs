//! What the core tells about itself: on the retirement port, in its event counters and in their selectors.

use picmode_isa::csr::Event;
use picmode_sim::{Config, MachineError, Options};

use crate::harness::{always, configurations, run, try_run};

/// Instructions that trap for the sake of an operand. Lockstep compares the operands that the port shows.
const TRAPS: [&str; 9] = [
    "lw a2, 1(a0)",
    "sh a1, 1(a0)",
    "sw a0, 0(a1)",
    "jalr 2(a0)",
    "bne a0, a1, . + 6",
    "send 0(a1)",
    "sendr a0",
    "tadd a2, a0, a1",
    "site: sendr zero; .line site, 0; addi a1, a1, 2; sw a0, 0(a1); .endline",
];

fn trapping(instruction: &str) -> String {
    format!("la a0, scratch; li a1, 5\n{instruction}")
}

#[test]
fn an_instruction_that_traps_shows_its_operands() {
    for instruction in TRAPS {
        always(&trapping(instruction), |pass| assert_eq!(pass.traps().len(), 1, "{instruction}"));
    }
}

#[test]
fn lockstep_finds_a_core_that_hides_the_operands_of_a_trap() {
    let (right, wrong) = ("if (fetched && outcome_control_reads_rs", "if (!rvfi_trap && outcome_control_reads_rs");
    let verilog = picmode_hdl::verilog(&Config::default()).unwrap();
    assert!(verilog.contains(right));
    for instruction in TRAPS {
        let mut options = Options::default();
        options.verilog = Some(verilog.replace(right, wrong));
        let error = try_run(&Config::default(), &trapping(instruction), options).err();
        assert!(matches!(error, Some(MachineError::Divergence(text)) if text.contains("rs1 differs")), "{instruction}");
    }
}

#[test]
fn a_counter_that_counts_names_its_event_whatever_is_written() {
    let reads: String = (0..8).map(|n| format!("csrw mhpmevent{0}, t0; csrr a{n}, mhpmevent{0}\n", n + 3)).collect();
    for config in configurations() {
        let events = [1, 2, 3, 4, 5, 6, 7, 8].map(|event| if config.counters { event } else { 0 });
        for pass in run(&config, &format!("addi t0, s0, -1\n{reads}csrr s3, mhpmevent11; csrr s4, mhpmevent31")).passes
        {
            assert_eq!(pass.registers("a0 a1 a2 a3 a4 a5 a6 a7"), events);
            assert_eq!(pass.registers("s3 s4"), [0, 0]);
        }
    }
}

/// The type misses of a site that sends 20 times in each of three passes, to `a0` and `a1` in turn, after `before`.
fn type_misses(config: &Config, types: [u32; 2], before: &str) -> u64 {
    let fragment = format!(
        "la a0, A; la a1, A + 8192; li a2, 20
            li t0, {}; sw t0, -1(a0); li t0, {}; sw t0, -1(a1)
        1:  {before}
        site: send -1(a0)
            mv t0, a0; mv a0, a1; mv a1, t0; addi a2, a2, -1; bnez a2, 1b
            .line site, 1; nop; .endline
            .line site, 2; nop; .endline",
        types[0], types[1]
    );
    let counters = run(config, &fragment).counters.hardware.unwrap();
    assert_eq!(counters.count(Event::Send), 60);
    counters.count(Event::TypeMiss)
}

#[test]
fn a_send_that_waits_for_its_type_is_a_type_miss_only_if_the_guess_was_wrong() {
    let data_cache = |bytes, ways| {
        let mut config = Config::default();
        (config.dcache_bytes, config.dcache_ways) = (bytes, ways);
        config
    };
    for (wait, config, before) in [
        ("the two objects evict each other", data_cache(8192, 1), ""),
        ("none", data_cache(8192, 2), ""),
        ("there is no data cache", data_cache(0, 1), ""),
        ("the type was just stored", data_cache(8192, 2), "lw t0, -1(a0); sw t0, -1(a0)"),
        ("the type was stored a step earlier", data_cache(8192, 2), "lw t0, -1(a0); sw t0, -1(a0); nop"),
    ] {
        // The send is reached from two instructions, and each has a row to fill. Two types in turn take some learning.
        let [same, in_turn] = [[1, 1], [1, 2]].map(|types| type_misses(&config, types, before));
        assert!(same <= 3 && (4..30).contains(&in_turn), "{wait}: {same} and {in_turn}");
    }
}
