//! The primitives of `Board`.
//!
//! The core spins through a short wait, which a call to the host would outlast. The host does a long one, so that a
//! simulator can skip it.

use num_traits::ToPrimitive;
use picmode_runtime::abi::{A0, A1, T0, T1, T2, Value, ZERO};
use picmode_runtime::code::{Emit, Test};
use picmode_runtime::error::{Fallible, fail};
use picmode_sim::devices::{BUTTONS, LEDS, MTIME};

use super::table::{Table, missing};
use crate::values::Invocation;

const LONG_WAIT_MICROSECONDS: i32 = 1000;

pub fn declare(table: &mut Table) {
    let too_large = |it: &mut Invocation| fail(format!("{} is too large for a pattern of LEDs", it.expect_integer(1)?));
    table.declare("Board class", "leds:", too_large).routine(|asm, it| {
        asm.branch(Test::Pointer(A1), it.host);
        asm.srli(T0, A1, 1);
        asm.sw(T0, ZERO, LEDS.0 as i32);
        asm.ret();
    });
    for (selector, device) in [("leds", LEDS), ("buttons", BUTTONS)] {
        table.declare("Board class", selector, missing).routine(move |asm, _| {
            asm.lw(T0, ZERO, device.0 as i32);
            asm.slli(A0, T0, 1);
            asm.ret();
        });
    }
    table.declare("Board class", "waitMicroseconds:", wait).routine(|asm, it| {
        asm.branch(Test::Pointer(A1), it.host);
        asm.li(T0, Value::small(LONG_WAIT_MICROSECONDS).0);
        asm.branch(Test::Geu(A1, T0), it.host);
        asm.lw(T1, ZERO, MTIME.0 as i32);
        asm.srli(T0, A1, 1);
        asm.li(T2, it.kernels.memory.machine.config().clock_mhz);
        asm.mul(T2, T2, T0);
        let spin = asm.here();
        asm.lw(T0, ZERO, MTIME.0 as i32);
        asm.sub(T0, T0, T1);
        asm.branch(Test::Ltu(T0, T2), spin);
        asm.ret();
    });
}

fn wait(it: &mut Invocation) -> Fallible<Value> {
    let (time, machine) = (it.expect_integer(1)?, &mut it.host.memory.machine);
    match time.to_u32() {
        Some(time) => machine.wait(u64::from(time) * u64::from(machine.config().clock_mhz)),
        None => return fail(format!("cannot wait {time} microseconds: the range is 0 to {}", u32::MAX)),
    }
    Ok(it.operands[0])
}
