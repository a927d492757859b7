//! `--activation eager`: a frame at once, with the receiver and the arguments.

use crate::abi::{SP, frame};
use crate::code::{Asm, Emit};
use crate::copier::{Location, Prologue, State};
use crate::program::{FunctionId, Program, Variant};

pub struct Eager;

impl Prologue for Eager {
    fn emit(&mut self, asm: &mut Asm, state: &mut State, function: FunctionId, program: &Program) {
        state.build_frame(asm);
        for slot in 0..=program[function].analysed(Variant::Fast).0.arguments {
            if let Location::Register(register) = state.entries[slot].location {
                asm.sw(register, SP, state.word(frame::entry(slot)));
                state.entries[slot].saved = true;
            }
        }
    }
}
