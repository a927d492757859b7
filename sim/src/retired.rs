//! One step of the core, as both the retirement port and the golden model report it. Lockstep compares the two with `==`.

use std::fmt;

use picmode_isa::pic::Type;
use picmode_isa::{Cause, Reg, disassemble};

use crate::Address;

/// An instruction that retired, was annulled or trapped, or an interrupt that was taken before one.
///
/// `fld` and `fsd` are two steps, one for each word. The first has its own PC as `next_pc`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retired {
    /// The PC; in a line, the send's.
    pub pc: Address,
    /// The instruction, or 0 for an interrupt or an instruction access fault.
    pub word: u32,
    /// The PC of the next step: `pc` itself while a line goes on, and the handler after a trap.
    pub next_pc: Address,
    /// Where in a line the instruction stood.
    pub slot: Option<Slot>,
    /// The type supplied by a send, or by a failed tagged instruction, that retired.
    pub sent: Option<Type>,
    /// The register written, if it is not `x0`, and its new value.
    pub write: Option<(Reg, u32)>,
    /// The load or store, which for `send` is the load of the type. The table search is not reported.
    pub access: Option<Access>,
    /// What the FPU computed.
    pub computed: Option<Computed>,
    /// A step that traps has no `sent`, `write` or `access`.
    pub trap: Option<Trap>,
}

/// A result of the FPU: a floating-point register or an integer, and the bits that it adds to `fflags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computed {
    pub value: u64,
    pub flags: u8,
}

/// A place in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub ty: Type,
    pub index: u8,
    pub annulled: bool,
}

/// A load or store, as the bus would see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub store: bool,
    /// The address of the word.
    pub address: Address,
    /// One bit for each byte of the word that took part.
    pub lanes: u8,
    /// The bytes in their lanes, and zero in the others.
    pub data: u32,
}

/// A trap, with the values that it left in `mcause` and `mtval`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    pub cause: Cause,
    pub value: u32,
}

const NONE: &str = "none";

impl Retired {
    /// Whether the step counts in `minstret`: it is no trap, no annulled slot and no first half.
    #[inline]
    pub fn counts(&self) -> bool {
        let is_first_half = self.next_pc == self.pc && self.access.is_some() && self.sent.is_none();
        self.trap.is_none() && self.slot.map_or(!is_first_half, |slot| !slot.annulled)
    }

    /// Each field's name, and its value as text.
    pub(crate) fn fields(&self) -> [(&'static str, String); 9] {
        fn text<T>(field: Option<T>, show: impl FnOnce(T) -> String) -> String {
            field.map_or_else(|| NONE.to_owned(), show)
        }
        let slot = |Slot { ty, index, annulled }| {
            format!("slot {index} of type {}{}", ty.0, if annulled { ", annulled" } else { "" })
        };
        let access = |Access { store, address, lanes, data }| {
            let lane =
                |n: usize| if lanes >> n & 1 != 0 { format!("{:02x}", data.to_le_bytes()[n]) } else { "--".into() };
            format!("{} [{address}] 0x{}", if store { "store" } else { "load" }, [3, 2, 1, 0].map(lane).concat())
        };
        [
            ("pc", self.pc.to_string()),
            ("instruction", format!("{:#010x}", self.word)),
            ("next pc", self.next_pc.to_string()),
            ("slot", text(self.slot, slot)),
            ("type sent", text(self.sent, |ty| format!("sent type {}", ty.0))),
            ("register write", text(self.write, |(register, value)| format!("{register} = {value:#010x}"))),
            ("memory access", text(self.access, access)),
            (
                "result of the FPU",
                text(self.computed, |Computed { value, flags }| format!("{value:#018x}, flags {flags:#04x}")),
            ),
            ("trap", text(self.trap, |Trap { cause, value }| format!("{cause}, mtval {value:#x}"))),
        ]
    }
}

/// One line of a trace: the PC, the word, its disassembly and its effects.
impl fmt::Display for Retired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fetched = !self.trap.is_some_and(|trap| trap.cause.is_interrupt() || trap.cause == Cause::FetchFault);
        let instruction = if fetched { disassemble(self.word, self.pc.0) } else { "-".to_owned() };
        let [_, _, _, effects @ ..] = self.fields().map(|(_, text)| text);
        let effects: Vec<String> = effects.into_iter().filter(|text| text != NONE).collect();
        let line = format!("{}  {:08x}  {instruction:<30}  {}", self.pc, self.word, effects.join("; "));
        f.write_str(line.trim_end())
    }
}
