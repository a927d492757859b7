//! Shows a debugger the activations at any instruction.

use picmode_isa::{Instruction, Op};
use picmode_sim::{Debuggee, Hart, Machine};

use crate::abi::{Address, RA, SP, ZERO};
use crate::code::{Place, stack};
use crate::error::Fallible;
use crate::linker::Linker;

/// No code runs longer than this without a call, a send, a loop or a return.
const LONGEST_WAY: usize = 10_000;

pub struct Inspected<'l, 'a>(pub &'l mut Linker<'a>);

impl Debuggee for Inspected<'_, '_> {
    fn machine(&mut self) -> &mut dyn Machine {
        self.0.memory.machine
    }

    fn backtrace(&mut self, hart: &Hart) -> Option<String> {
        Some(backtrace(self.0, hart).ok().flatten().unwrap_or("the stack cannot be walked at this instruction".into()))
    }
}

/// The size of a frame is known only at some places, so this follows the code from the PC to the next of those.
fn backtrace(linker: &mut Linker, hart: &Hart) -> Fallible<Option<String>> {
    let Linker { cache, memory, program, .. } = linker;
    let [sp, ra] = [SP, RA].map(|register| Address(hart.registers[register.index()]));
    // By how much `sp` has moved on the way, and whether the return address was still to be stored.
    let (mut pc, mut moved, mut is_in_ra) = (hart.pc, 0, false);
    for _ in 0..LONGEST_WAY {
        let Some(blob) = cache.blob_at(pc) else { break };
        let known = blob.notes().filter(|(at, _)| *at == pc).find_map(|(_, note)| note.place().cloned());
        let instruction = Instruction::decode(memory.word(pc)?);
        let mut place = match (known, instruction) {
            (Some(place), _) => place,
            (None, Some(Instruction { op: Op::Jalr, rd: ZERO, rs1: RA, .. })) => Place::default(),
            (None, Some(Instruction { op: Op::Leave, imm, .. })) => {
                Place { frame_bytes: 4 * imm as u32 + 4, ..Place::default() }
            }
            (None, None | Some(Instruction { op: Op::Jalr | Op::Mret, rd: ZERO, .. })) => break,
            (None, Some(Instruction { op, rd, rs1, rs2, imm })) => {
                is_in_ra |= op == Op::Enter || (op, rs2) == (Op::Sw, RA) || rd == RA && op != Op::Lw && moved < 0;
                match (op, rd, rs1) {
                    (Op::Addi, SP, SP) => moved += imm,
                    (Op::Enter, ..) => moved -= 4 * imm + 4,
                    _ => {}
                }
                pc = pc + if (op, rd) == (Op::Jal, ZERO) { imm as u32 } else { 4 };
                continue;
            }
        };
        let (top, first) = (sp + place.frame_bytes.wrapping_add_signed(moved), cache.blob_at(hart.pc));
        let start = if is_in_ra || top == sp { (top, 0) } else { (sp, top - sp) };
        let callers = stack::callers_from(memory, cache, (start.0, ra), start.1)?;
        let sources = first.iter().flat_map(|blob| blob.notes()).filter(|(at, _)| *at <= hart.pc);
        if place.origin.is_none() || pc != hart.pc && place.inlined_in.is_none() {
            place.origin = sources.filter_map(|(_, note)| note.source()).last().or(place.origin);
        }
        return Ok(Some(stack::trace(program, cache, &place, &callers).to_string()));
    }
    Ok(None)
}
