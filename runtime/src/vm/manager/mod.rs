//! The PIC manager: serves the traps by which the core asks for code.

use picmode_isa::Cause;
use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::memory::Variable;
use super::{Fallible, Vm, fail};

impl Vm<'_> {
    pub(super) fn trapped(&mut self) -> Fallible<()> {
        let [code, pc, value] =
            [Variable::TrapCause, Variable::TrapPc, Variable::TrapValue].map(|word| self.mailbox[word.index()]);
        if code != Cause::PicMiss.code() {
            self.stopped_at = Default::default();
            let cause = Cause::from_code(code).map_or(format!("trap {code}"), |cause| cause.to_string());
            return fail(format!("internal error: {cause} at {} (mtval {value:#x})", Address(pc)));
        }
        self.statistics.pic_misses += 1;
        self.fill_line(Address(pc), Type(value))
    }
}
