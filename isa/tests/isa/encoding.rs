//! Words, instructions and text stand for one another.

use picmode_isa::csr::Csr;
use picmode_isa::{EncodeError, Instruction, Op, Reg, disassemble};
use proptest::prelude::*;

use crate::{assemble, instruction, legal_word, seeded, words};

#[test]
fn no_word_matches_two_rows() {
    for (index, a) in Op::ALL.iter().enumerate() {
        assert_eq!(a.bits() & !a.mask(), 0, "{a:?}");
        assert_eq!(Op::named(a.mnemonic()), Some(*a));
        for b in &Op::ALL[..index] {
            assert_ne!((a.bits() ^ b.bits()) & a.mask() & b.mask(), 0, "{a:?} and {b:?}");
        }
    }
}

#[test]
fn an_immediate_is_taken_up_to_the_ends_of_its_range_and_no_further() {
    for &op in Op::ALL {
        let encode = |imm| Instruction::new(op, Reg::A0, Reg::A1, Reg::A2, imm).encode();
        let (low, high) = op.format().immediates().into_inner();
        for imm in [low, high] {
            assert_eq!(Instruction::decode(encode(imm).unwrap()).unwrap().imm, imm, "{op:?}");
        }
        for imm in [low - 1, high + 1, i32::MIN, i32::MAX] {
            assert_eq!(encode(imm), Err(EncodeError::OutOfRange { op, imm }));
        }
        if op.format().alignment() > 1 {
            assert_eq!(encode(-3), Err(EncodeError::OddOffset { op, imm: -3 }));
        }
    }
}

/// No outside tool knows Xpic, so these words are put together from the R and I layouts and the opcodes.
#[test]
fn xpic_uses_the_standard_layouts() {
    let i = |imm: i32, rs1: u32, funct3: u32, rd: u32, custom: usize| {
        (imm as u32) << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | [0x0b, 0x2b, 0x5b][custom]
    };
    for (text, word) in [
        ("send -1(x10)", i(-1, 10, 0, 0, 0)),
        ("sendr x11", i(0, 11, 1, 0, 0)),
        ("taddi x1, x2, -2048", i(-2048, 2, 2, 1, 0)),
        ("tsub x31, x30, x29", i(29, 30, 5, 31, 0)),
        ("skltu x5, x6", i(6, 5, 6, 0, 1)),
        ("skz x7, 2047", i(2047, 7, 2, 0, 2)),
        ("sendi x10, 4095, 31", i(4095, 10, 6, 31, 0)),
        ("swb x5, 35(x6)", i(1 << 5 | 5, 6, 7, 3, 0)),
        ("tblt x5, x6, . + 8", i(6, 5, 4, 8 + 2, 2)),
        ("index x1, x2, x3, 7", i(7 << 5 | 3, 2, 2, 1, 1)),
        ("enter x2, x2, x1, 63", i(63 << 5 | 1, 2, 3, 2, 1)),
        ("leave x2, x2, 5", i(1 << 11 | 5 << 5, 2, 3, 2, 1)),
    ] {
        assert_eq!(words(&assemble(text).bytes), [word], "{text}");
    }
}

#[test]
fn every_register_and_csr_is_found_by_its_name() {
    for register in Reg::all() {
        assert_eq!(Reg::named(&register.to_string()), Some(register));
        assert_eq!(Reg::named(&format!("x{}", register.index())), Some(register));
    }
    assert_eq!(["x32", "x01", "x", ""].map(Reg::named), [None; 4]);
    Csr::all().for_each(|csr| assert_eq!(Csr::named(&csr.to_string()), Some(csr)));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    /// The fences have reserved fields, which a core must ignore and the decoder therefore drops.
    #[test]
    fn a_decoded_word_encodes_to_itself(word in legal_word()) {
        let instruction = Instruction::decode(word).unwrap();
        let reserved = match instruction.op {
            Op::Fence => 0x000f_8f80,
            Op::FenceI => 0xffff_8f80,
            _ => 0,
        };
        prop_assert_eq!(instruction.encode(), Ok(word & !reserved));
    }

    #[test]
    fn an_instruction_is_read_back_from_its_text(instruction in instruction()) {
        prop_assert_eq!(words(&assemble(&instruction.to_string()).bytes), [instruction.encode().unwrap()]);
    }

    #[test]
    fn any_word_at_any_address_is_read_back_from_its_disassembly(
        word in prop_oneof![legal_word(), any::<u32>()],
        pc in prop_oneof![any::<u32>(), Just(0), Just(u32::MAX)].prop_map(|pc| pc & !3),
    ) {
        let expected = Instruction::decode(word).map_or(word, |instruction| instruction.encode().unwrap());
        let program = picmode_isa::assemble("test.s", &disassemble(word, pc), pc).unwrap();
        prop_assert_eq!(words(&program.bytes), [expected]);
    }
}
