//! The primitives of `Board`.
//!
//! The core spins through a short wait, which a call to the host would outlast. The host does a long one, so that a
//! simulator can skip it.

use picmode_sim::devices::{BUTTONS, LEDS, MTIME};

use crate::vm::Vm;
use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::object::Value;
use crate::vm::primitive::Board;
use crate::vm::registers::{A0, A1, T0, T1, T2, ZERO};

const LONG_WAIT_MICROSECONDS: i32 = 1000;

impl Vm<'_> {
    pub(super) fn board_routine(&self, asm: &mut Asm, primitive: Board, host: Label) {
        match primitive {
            Board::SetLeds => {
                asm.branch(Test::Pointer(A1), host);
                asm.srli(T0, A1, 1);
                asm.sw(T0, ZERO, LEDS.0 as i32);
            }
            Board::Leds | Board::Buttons => {
                asm.lw(T0, ZERO, if primitive == Board::Leds { LEDS } else { BUTTONS }.0 as i32);
                asm.slli(A0, T0, 1);
            }
            Board::Wait => {
                asm.branch(Test::Pointer(A1), host);
                asm.li(T0, Value::small(LONG_WAIT_MICROSECONDS).0);
                asm.branch(Test::Geu(A1, T0), host);
                asm.lw(T1, ZERO, MTIME.0 as i32);
                asm.srli(T0, A1, 1);
                asm.li(T2, self.memory.machine.config().clock_mhz);
                asm.mul(T2, T2, T0);
                let spin = asm.here();
                asm.lw(T0, ZERO, MTIME.0 as i32);
                asm.sub(T0, T0, T1);
                asm.branch(Test::Ltu(T0, T2), spin);
            }
        }
        asm.ret();
    }
}
