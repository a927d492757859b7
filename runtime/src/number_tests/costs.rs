//! Prints the mean cycles of each routine, with the FPU and without.

use picmode_isa::csr::MCYCLE;

use picmode_sim::{Engine, Event, devices};

use super::harness::*;
use crate::abi::registers::*;
use crate::abi::{Address, Value};
use crate::code::{Emit, Test};

const SAMPLES: u32 = 64;
/// All but the last fill the caches and train the predictor.
const PASSES: u32 = 4;

type Operand = fn(&mut fastrand::Rng) -> Number;

impl Core<'_> {
    /// The cycles of one warm pass over the stored pairs of operands. Without a routine, the loop's own.
    fn pass(&mut self, routine: Option<Address>) -> u32 {
        let (table, heap) = (self.operands(), self.memory.map.heap.start);
        let start = self.assemble(|asm| {
            // No routine touches these three, nor the stack.
            let (next, left, began) = (SP, STACK_LIMIT, NIL);
            asm.li(left, PASSES);
            asm.repeat_while(Test::Ne(left, ZERO), |asm| {
                // In the data cache, the results lie clear of the operands.
                asm.li(HEAP, Value::pointer(heap + (table.0 + 6144).wrapping_sub(heap.0) % 8192).0);
                asm.li(next, table.0);
                asm.csrr(began, MCYCLE);
                let turn = asm.here();
                asm.lw(A0, next, 0);
                asm.lw(A1, next, 4);
                asm.addi(next, next, 8);
                routine.into_iter().for_each(|routine| asm.jal(RA, routine));
                asm.li(T0, table.0 + 8 * SAMPLES);
                asm.branch(Test::Ne(next, T0), turn);
                asm.addi(left, left, -1);
            });
            asm.csrr(T0, MCYCLE);
            asm.sub(T0, T0, began);
            asm.sw(T0, ZERO, devices::EXIT.0 as i32);
        });
        match self.run(start) {
            Event::Exit(cycles) => cycles,
            event => panic!("the pass ended with {event:?}"),
        }
    }
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn cycles_of_each_routine() {
    let double: (&str, Operand) = ("double", |random| Number::Double(200.0 * random.f64() - 100.0));
    let positive: (&str, Operand) = ("double", |random| Number::Double(100.0 * random.f64()));
    let small: (&str, Operand) = ("small", |random| Number::Integer(random.i32(1..60).into()));
    let wide: (&str, Operand) = ("30 bits", |random| Number::Integer(random.i32(1 << 29..1 << 30).into()));
    let large: (&str, Operand) = ("56 bits", |random| Number::Integer(random.i64(1 << 55..1 << 56).into()));
    let rows: [(_, &[&str], _); 9] = [
        (double, &["+", "-", "*", "//", "<", "=", "asInteger", "round"], double),
        (positive, &["sqrt"], double),
        (double, &["*", "<"], small),
        (small, &["asDouble"], small),
        (small, &["<"], large),
        (wide, &["*"], wide),
        (large, &["+", "&", "<", "as32BitSignedValue"], large),
        (large, &["*", ">>>"], small),
        (large, &["/", "%"], wide),
    ];
    for ((left, receiver), selectors, (right, argument)) in rows {
        for selector in selectors {
            for has_fpu in [true, false] {
                with_core(Engine::Rtl, has_fpu, |mut core| {
                    let mut random = fastrand::Rng::with_seed(1);
                    for index in 0..2 * SAMPLES {
                        let operand = [receiver, argument][index as usize % 2](&mut random);
                        core.store(index, 2 * SAMPLES, &operand);
                    }
                    // In the instruction cache, the routine and the loop lie clear of the kernels.
                    core.assemble(|asm| (0..1280).for_each(|_| asm.addi(T0, T0, 1)));
                    let routine = core.routine(&receiver(&mut random), selector);
                    print!("{:4.0}  ", (core.pass(Some(routine)) - core.pass(None)) as f64 / f64::from(SAMPLES));
                });
            }
            println!("{left} {selector} {}", if selector.starts_with(char::is_alphabetic) { "" } else { right });
        }
    }
}
