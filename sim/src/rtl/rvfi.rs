//! Reads a step from the retirement port, and checks the rules of that port which need no model.

use picmode_isa::pic::Type;
use picmode_isa::{Cause, Reg};

use super::verilated::Ports;
use crate::board::lane_bits;
use crate::{Access, Address, Computed, Retired, Slot, Trap};

/// What the port must show with its next instruction.
#[derive(Default)]
pub(super) struct Rvfi {
    order: u64,
    in_new_handler: bool,
}

impl Rvfi {
    /// Follows one step, the host's own included. The error is the rule that it broke.
    #[inline]
    pub fn follow(&mut self, ports: &Ports) -> Result<(), &'static str> {
        let first = std::mem::replace(&mut self.in_new_handler, ports.rvfi_trap | ports.interrupt_taken != 0);
        if ports.rvfi_valid == 0 {
            return Ok(());
        }
        self.order += 1;
        if ports.interrupt_taken != 0 {
            Err("an interrupt came with an instruction")
        } else if u64::from(ports.rvfi_order_high) << 32 | u64::from(ports.rvfi_order) != self.order - 1 {
            Err("rvfi_order does not count the instructions")
        } else if ports.rvfi_intr != u32::from(first) {
            Err("rvfi_intr does not mark the first instruction of a handler")
        } else if (ports.rvfi_halt, ports.rvfi_mode, ports.rvfi_ixl) != (0, 3, 1) {
            Err("rvfi_halt, rvfi_mode and rvfi_ixl are not 0, 3 and 1")
        } else if (ports.rvfi_rs1_addr == 0 && ports.rvfi_rs1_rdata != 0)
            || (ports.rvfi_rs2_addr == 0 && ports.rvfi_rs2_rdata != 0)
            || (ports.rvfi_rd_addr == 0 && ports.rvfi_rd_wdata != 0)
        {
            Err("register 0 has a value other than 0")
        } else if ports.rvfi_mem_rmask != 0 && ports.rvfi_mem_wmask != 0 {
            Err("an instruction both loads and stores")
        } else {
            Ok(())
        }
    }
}

/// The step on the retirement port, or `None` if it has a cause that does not exist.
#[inline]
pub(super) fn reported(ports: &Ports) -> Option<Retired> {
    let (pc, next_pc) = (Address(ports.rvfi_pc_rdata), Address(ports.rvfi_pc_wdata));
    let trap = match ports.rvfi_trap | ports.interrupt_taken {
        0 => None,
        _ => Some(Trap { cause: Cause::from_code(ports.trap_cause)?, value: ports.trap_value }),
    };
    if ports.interrupt_taken != 0 {
        return Some(Retired { pc, next_pc, trap, ..Retired::default() });
    }
    let ty = Type(ports.pic_type);
    let store = ports.rvfi_mem_wmask != 0;
    let lanes = (ports.rvfi_mem_rmask | ports.rvfi_mem_wmask) as u8;
    let data = if store { ports.rvfi_mem_wdata } else { ports.rvfi_mem_rdata } & lane_bits(lanes);
    let slot = Slot { ty, index: ports.pic_slot as u8, annulled: ports.pic_annulled != 0 };
    let computes = matches!(ports.rvfi_insn & 0x7f, 0x43 | 0x47 | 0x4b | 0x4f | 0x53);
    let computed = (computes && trap.is_none() && ports.pic_in_line == 0).then(|| Computed {
        value: u64::from(ports.rvfi_mem_wdata) << 32 | u64::from(ports.rvfi_mem_rdata),
        flags: (ports.rvfi_mem_addr >> 2) as u8,
    });
    Some(Retired {
        computed,
        pc,
        word: ports.rvfi_insn,
        next_pc,
        slot: (ports.pic_in_line != 0).then_some(slot),
        sent: (ports.pic_sent != 0).then_some(ty),
        write: (ports.rvfi_rd_addr != 0).then_some((Reg::from_field(ports.rvfi_rd_addr), ports.rvfi_rd_wdata)),
        access: (lanes != 0).then_some(Access { store, address: Address(ports.rvfi_mem_addr), lanes, data }),
        trap,
    })
}
