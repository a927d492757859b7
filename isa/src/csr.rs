//! The control and status registers, and the events that the counters among them count.

use std::fmt;

/// The number of a CSR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Csr(pub u16);

macro_rules! csrs {
    ($($constant:ident $number:literal $name:literal,)*) => {
        $(pub const $constant: Csr = Csr($number);)*
        const NAMED: &[(Csr, &str)] = &[$(($constant, $name)),*];
    };
}

csrs! {
    FFLAGS 0x001 "fflags",
    FRM 0x002 "frm",
    FCSR 0x003 "fcsr",
    MSTATUS 0x300 "mstatus",
    MISA 0x301 "misa",
    MIE 0x304 "mie",
    MTVEC 0x305 "mtvec",
    MSTATUSH 0x310 "mstatush",
    MSCRATCH 0x340 "mscratch",
    MEPC 0x341 "mepc",
    MCAUSE 0x342 "mcause",
    MTVAL 0x343 "mtval",
    MIP 0x344 "mip",
    MPICTABLE 0x7c0 "mpictable",
    MPICMASK 0x7c1 "mpicmask",
    MPICPC 0x7c2 "mpicpc",
    MPICTYPE 0x7c3 "mpictype",
    MPICSLOT 0x7c4 "mpicslot",
    MOLD 0x7c8 "mold",
    MSTACK 0x7c9 "mstack",
    MCACHE 0x7d0 "mcache",
    MCYCLE 0xb00 "mcycle",
    MINSTRET 0xb02 "minstret",
    MCYCLEH 0xb80 "mcycleh",
    MINSTRETH 0xb82 "minstreth",
    CYCLE 0xc00 "cycle",
    INSTRET 0xc02 "instret",
    CYCLEH 0xc80 "cycleh",
    INSTRETH 0xc82 "instreth",
    MVENDORID 0xf11 "mvendorid",
    MARCHID 0xf12 "marchid",
    MIMPID 0xf13 "mimpid",
    MHARTID 0xf14 "mhartid",
    MCONFIGPTR 0xf15 "mconfigptr",
    MPICLINE 0xfc0 "mpicline",
}

/// The CSRs that hold one for each counter from 3 to 31: the number that counter 0 would have, and the name's two halves.
const FAMILIES: [(u16, &str, &str); 3] =
    [(0x320, "mhpmevent", ""), (0xb00, "mhpmcounter", ""), (0xb80, "mhpmcounter", "h")];

/// `mstatus.MIE`: interrupts are enabled.
pub const MSTATUS_MIE: u32 = 1 << 3;
/// `mstatus.MPIE`: interrupts were enabled before the trap.
pub const MSTATUS_MPIE: u32 = 1 << 7;
/// `mstatus.MPP`, which always reads as machine mode.
pub const MSTATUS_MPP: u32 = 3 << 11;
/// `mstatus.FS`, which is Off or Dirty: the FPU is on.
pub const MSTATUS_FS: u32 = 3 << 13;
/// `mstatus.SD`, which follows `FS`.
pub const MSTATUS_SD: u32 = 1 << 31;
/// `mcache.CLAIM`: a store that misses takes its line without fetching it.
pub const MCACHE_CLAIM: u32 = 1;
/// The timer's bit in `mie` and `mip`.
pub const TIMER: u32 = 1 << 7;
/// The external interrupt's bit in `mie` and `mip`.
pub const EXTERNAL: u32 = 1 << 11;

/// The value of `misa`: RV32IM, F and D when the core has an FPU, and X when it has Xpic.
pub const fn misa(xpic: bool, fpu: bool) -> u32 {
    1 << 30 | (xpic as u32) << 23 | 1 << 12 | 1 << 8 | (fpu as u32) << 5 | (fpu as u32) << 3
}

impl Csr {
    /// Every CSR of a core with every extension.
    pub fn all() -> impl Iterator<Item = Csr> {
        let counters = FAMILIES.iter().flat_map(|&(base, ..)| (3..32).map(move |n| Csr(base + n)));
        NAMED.iter().map(|&(csr, _)| csr).chain(counters)
    }

    /// The CSR that assembly text calls `name`.
    pub fn named(name: &str) -> Option<Csr> {
        Csr::all().find(|csr| csr.to_string() == name)
    }

    /// Whether a write is an illegal instruction.
    pub const fn is_read_only(self) -> bool {
        self.0 >> 10 == 3
    }

    /// Whether only a core with Xpic has this CSR.
    pub const fn needs_xpic(self) -> bool {
        self.0 & 0x7f0 == 0x7c0
    }

    /// Whether only a core with Xcheck has this CSR.
    pub const fn needs_checks(self) -> bool {
        matches!(self, MOLD | MSTACK)
    }

    /// Whether only a core with an FPU has this CSR.
    pub const fn needs_fpu(self) -> bool {
        self.0 >= FFLAGS.0 && self.0 <= FCSR.0
    }

    /// Whether the CSR is half of a counter, so that its value depends on the core and not on the program alone.
    pub const fn is_counter(self) -> bool {
        matches!(self.0 >> 8, 0xb | 0xc)
    }
}

impl fmt::Display for Csr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, name)) = NAMED.iter().find(|(csr, _)| csr == self) {
            return f.write_str(name);
        }
        match FAMILIES.iter().find(|(base, ..)| (base + 3..base + 32).contains(&self.0)) {
            Some((base, prefix, suffix)) => write!(f, "{prefix}{}{suffix}", self.0 - base),
            None => write!(f, "{:#x}", self.0),
        }
    }
}

/// What a performance counter counts. The order is that of `mhpmcounter3` onwards and of the core's `events` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A send, or an instruction whose check failed, retired.
    Send,
    /// The instruction cache fetched a line.
    InstructionCacheMiss,
    /// The data cache fetched or claimed a line.
    DataCacheMiss,
    /// A send's line was not in the PIC cache, so the core searched the table.
    PicCacheMiss,
    /// A send's line was not in the table either, so it trapped.
    PicTableMiss,
    /// A branch, or a jump that is no return, was mispredicted.
    BranchMiss,
    /// A return was mispredicted.
    ReturnMiss,
    /// A `send`, `sendr` or `sendi` retired whose line, or lack of one, had not been predicted. Waiting for its type is no miss.
    TypeMiss,
}

impl Event {
    pub const ALL: &[Event] = &[
        Event::Send,
        Event::InstructionCacheMiss,
        Event::DataCacheMiss,
        Event::PicCacheMiss,
        Event::PicTableMiss,
        Event::BranchMiss,
        Event::ReturnMiss,
        Event::TypeMiss,
    ];

    /// The `mhpmcounter` that counts this event.
    pub const fn counter(self) -> Csr {
        Csr(0xb03 + self as u16)
    }

    /// The `mhpmevent` of that counter.
    pub const fn selector(self) -> Csr {
        Csr(0x323 + self as u16)
    }

    /// What the selector reads. Zero stands for no event.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The event whose selector is `csr`.
    pub fn selected_by(csr: Csr) -> Option<Event> {
        Event::ALL.iter().copied().find(|event| event.selector() == csr)
    }
}
