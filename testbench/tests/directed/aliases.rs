//! Instructions that a predictor takes for a jump or a send, because their PC has the row and the tag of one.

use picmode_isa::{Class, Extension, Format, Instruction, Op, Reg, assemble};
use picmode_sim::{Address, Config, Engine, Event, Options};

/// What two PCs differ by if the branch predictor cannot tell them apart.
const SAME_ROW: u32 = 0x80_1000;

/// It computes register 10, or stores, and then both registers of that number are stored and used.
fn victim(op: Op) -> String {
    let imm = if op.format() == Format::Fused { 13 << 3 } else { 0 };
    let instruction = Instruction::new(op, Reg::A0, Reg::A1, Reg::A2, imm);
    format!("nop; {instruction}; fsd f10, 8(a1); sw a0, 16(a1); fadd.d f14, f10, f12; ret")
}

/// Runs `decoy`, and then each victim at an address that differs by `distance`. Returns the cycles that this takes.
fn run_behind(decoy: &str, distance: u32) -> u64 {
    let config = Config::default();
    let mut machine = Engine::Lockstep.machine(&config, Options::default()).unwrap();
    let source = format!(
        "li t0, 0x2000; csrs mstatus, t0; csrw mstack, zero
        la t0, table; csrw mpictable, t0; li t0, 3; csrw mpicmask, t0
        again: sw zero, -2048(zero); fence.i; la a1, data; li a0, 1; li a2, 6; li s0, 3; sw a2, 0(a1)
        fcvt.d.w f10, a0; fcvt.d.w f11, a1; fcvt.d.w f12, a2; fcvt.d.w f13, s0
        1: jal before; addi s0, s0, -1; bnez s0, 1b
        la t0, before; li t1, {distance}; xor t0, t0, t1; jalr t0; j again
        .balign 64; before: nop; site: {decoy}; nop; 2: ret
        .line site, 0; addi a0, a0, 2; .endline
        .data; .balign 8; .word 0, 0; data: .word 1, 2, 3, 4, 5, 6; table: .pictable 4"
    );
    let program = assemble("aliases.s", &source, config.ram_base).unwrap();
    machine.write(Address(program.origin), &program.bytes).unwrap();
    assert_eq!(machine.run(1 << 20).unwrap(), Event::HostCall(0));
    let origin = program.symbols["before"] ^ distance;
    let goes_on = |op: &&Op| {
        let jumps = matches!(op.class(), Class::Jump | Class::Branch | Class::TaggedBranch) || **op == Op::Leave;
        !jumps && !matches!(op.class(), Class::Csr | Class::System)
    };
    for &op in Op::ALL.iter().filter(goes_on).filter(|op| op.extension() != Extension::Xpic) {
        machine.write(Address(origin), &assemble("victim.s", &victim(op), origin).unwrap().bytes).unwrap();
        let event = machine.run(1 << 20).unwrap_or_else(|error| panic!("{}: {error}", op.mnemonic()));
        assert_eq!(event, Event::HostCall(0), "{}", op.mnemonic());
    }
    machine.counters().core_time()
}

#[test]
fn an_instruction_that_is_taken_for_a_jump_or_a_send_has_its_own_effect() {
    for decoy in ["j 2f", "sendr zero"] {
        // With one more bit of difference, nothing is mistaken.
        let [mistaken, plain] = [SAME_ROW, SAME_ROW | 1 << 21].map(|distance| run_behind(decoy, distance));
        assert!(mistaken > plain + 200, "{decoy}: {mistaken} cycles and {plain}");
    }
}
