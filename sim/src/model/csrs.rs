//! The model's control and status registers.
//!
//! Invariant: a field holds only the bits that software can write.

use picmode_isa::csr::{self, Csr, Event};
use picmode_isa::pic;

use super::Model;
use crate::devices::{half, with_half};

/// The bits of `mstatus` that are set while the FPU is on.
pub(super) const FLOAT_ON: u32 = csr::MSTATUS_FS | csr::MSTATUS_SD;

#[derive(Default)]
pub(super) struct Csrs {
    pub status: u32,
    pub enabled: u32,
    pub vector: u32,
    scratch: u32,
    pub epc: u32,
    pub cause: u32,
    pub value: u32,
    pub cache: u32,
    /// `fcsr`.
    pub float: u32,
    pub pic_table: u32,
    pub pic_mask: u32,
    pub pic_pc: u32,
    pub pic_type: u32,
    pub pic_slot: u32,
    /// `mold` and `mstack`.
    pub old: u32,
    pub stack: u32,
    /// `mcycle` and `minstret`, each minus the instructions retired.
    offsets: [u64; 2],
}

/// For a half of `mcycle` or `minstret`: its index in `offsets`, and whether it is the high half.
fn wide_counter(number: Csr) -> Option<(usize, bool)> {
    match number {
        csr::MCYCLE | csr::CYCLE => Some((0, false)),
        csr::MCYCLEH | csr::CYCLEH => Some((0, true)),
        csr::MINSTRET | csr::INSTRET => Some((1, false)),
        csr::MINSTRETH | csr::INSTRETH => Some((1, true)),
        _ => None,
    }
}

impl Model {
    /// The value of a CSR, or `None` if the core has none of this number.
    pub(crate) fn read_csr(&self, number: Csr) -> Option<u32> {
        if !self.config.has_csr(number) || number.needs_fpu() && self.csrs.status & csr::MSTATUS_FS == 0 {
            return None;
        }
        let csrs = &self.csrs;
        let counter = |value: u32| if self.config.counters { value } else { 0 };
        if let Some((index, high)) = wide_counter(number) {
            return Some(counter(half(self.counters.instructions.wrapping_add(csrs.offsets[index]), high)));
        }
        Some(match number {
            csr::MSTATUS => csrs.status | csr::MSTATUS_MPP,
            csr::MISA => csr::misa(self.config.has_xpic(), self.config.fpu),
            csr::FFLAGS => csrs.float & 31,
            csr::FRM => csrs.float >> 5,
            csr::FCSR => csrs.float,
            csr::MIE => csrs.enabled,
            csr::MIP => self.memory.board.devices.pending(self.counters.instructions),
            csr::MTVEC => csrs.vector,
            csr::MSCRATCH => csrs.scratch,
            csr::MEPC => csrs.epc,
            csr::MCAUSE => csrs.cause,
            csr::MTVAL => csrs.value,
            csr::MCACHE => csrs.cache,
            csr::MPICTABLE => csrs.pic_table,
            csr::MPICMASK => csrs.pic_mask,
            csr::MPICPC => csrs.pic_pc,
            csr::MPICTYPE => csrs.pic_type,
            csr::MPICSLOT => csrs.pic_slot,
            csr::MOLD => csrs.old,
            csr::MSTACK => csrs.stack,
            csr::MPICLINE => self.config.pic_line_slots,
            _ if number == Event::Send.counter() => counter(self.counters.sends as u32),
            _ if number == Event::PicTableMiss.counter() => counter(self.counters.pic_misses as u32),
            _ => match Event::selected_by(number) {
                Some(event) => counter(event.number()),
                None => return Csr::all().any(|known| known == number).then_some(0),
            },
        })
    }

    /// Writes a CSR. A counter will read `value` when `clock` instructions have retired.
    pub(super) fn write_csr(&mut self, number: Csr, value: u32, clock: u64) {
        let csrs = &mut self.csrs;
        if let Some((index, high)) = wide_counter(number) {
            let before = self.counters.instructions.wrapping_add(csrs.offsets[index]);
            csrs.offsets[index] = with_half(before, high, value).wrapping_sub(clock);
        }
        let table = (csrs.pic_table, csrs.pic_mask);
        match number {
            csr::MSTATUS => {
                let float = if self.config.fpu && value & csr::MSTATUS_FS != 0 { FLOAT_ON } else { 0 };
                csrs.status = value & (csr::MSTATUS_MIE | csr::MSTATUS_MPIE) | float;
            }
            csr::FFLAGS => csrs.float = csrs.float & !31 | value & 31,
            csr::FRM => csrs.float = csrs.float & 31 | (value & 7) << 5,
            csr::FCSR => csrs.float = value & 0xff,
            csr::MIE => csrs.enabled = value & (csr::TIMER | csr::EXTERNAL),
            csr::MTVEC => csrs.vector = value & !3,
            csr::MSCRATCH => csrs.scratch = value,
            csr::MEPC => csrs.epc = value & !3,
            csr::MCAUSE => csrs.cause = value & 0x8000_001f,
            csr::MTVAL => csrs.value = value,
            csr::MCACHE => csrs.cache = value & csr::MCACHE_CLAIM,
            csr::MPICTABLE => csrs.pic_table = value & !(pic::ENTRY_BYTES - 1),
            csr::MPICMASK => csrs.pic_mask = value & ((1 << pic::MASK_BITS) - 1),
            csr::MPICPC => csrs.pic_pc = value & !3,
            csr::MPICTYPE => csrs.pic_type = value,
            csr::MPICSLOT => csrs.pic_slot = value & 63,
            csr::MOLD => csrs.old = value,
            csr::MSTACK => csrs.stack = value,
            _ => {}
        }
        if table != (csrs.pic_table, csrs.pic_mask) {
            self.memory.forget_searches();
        }
        self.attention = 0;
    }
}
