//! The state inside the core that a program can see.

use picmode_isa::csr::{self, Csr};

use crate::{Address, Config};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hart {
    pub pc: Address,
    pub registers: [u32; 32],
    /// In the order of [`Hart::csrs_of`].
    pub csrs: Vec<(Csr, u32)>,
    /// All zero without an FPU.
    pub floats: [u64; 32],
    pub fcsr: u32,
}

impl Hart {
    /// The CSRs that software can write, but for the FPU's. `mstatus` is the first.
    pub fn csrs_of(config: &Config) -> impl Iterator<Item = Csr> + use<> {
        use csr::*;
        let config = config.clone();
        [MSTATUS, MIE, MTVEC, MSCRATCH, MEPC, MCAUSE, MTVAL, MCACHE, MPICTABLE, MPICMASK, MPICPC, MPICTYPE, MPICSLOT]
            .into_iter()
            .chain([MOLD, MSTACK, MCYCLEH, MCYCLE, MINSTRETH, MINSTRET])
            .filter(move |&csr| config.has_csr(csr))
    }

    pub fn csr(&self, csr: Csr) -> Option<u32> {
        self.csrs.iter().find(|&&(saved, _)| saved == csr).map(|&(_, value)| value)
    }
}
