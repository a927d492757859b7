//! What each instruction does, in normal mode and in a line.
//!
//! Invariant: an instruction changes no state until it can no longer trap.

use picmode_isa::csr::{self, Csr};
use picmode_isa::pic::Type;
use picmode_isa::{Cause, Class, Format, Instruction, Op, Reg};

use super::csrs::FLOAT_ON;
use super::memory::Decoded;
use super::witness::Witness;
use super::{Line, Model, float, ieee};
use crate::board::lane_bits;
use crate::{Access, Address, Computed, MachineError, Retired, Slot, Trap};

/// Why an instruction did not retire. Errors are boxed to keep every result of the inner loop in registers.
pub(super) enum Stop {
    Trap(Trap),
    Error(Box<MachineError>),
}

impl Stop {
    #[inline]
    pub fn trap(cause: Cause, value: u32) -> Stop {
        Stop::Trap(Trap { cause, value })
    }
}

type Stepped = Result<(), Box<MachineError>>;

impl Model {
    /// Takes `interrupt`, or else runs the next instruction or slot.
    #[inline]
    pub(super) fn take_step(&mut self, interrupt: Option<Cause>, witness: &mut impl Witness) -> Stepped {
        witness.note(|step| step.pc = self.pc);
        match interrupt {
            Some(cause) => self.stop(Stop::trap(cause, 0), 0, witness)?,
            None if self.in_line() => self.step_slot(witness)?,
            None => self.step_normal(witness)?,
        }
        witness.note(|step| step.next_pc = self.pc);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn step_normal(&mut self, witness: &mut impl Witness) -> Stepped {
        let instruction = match self.memory.decoded(self.pc) {
            Some(instruction) => instruction,
            None => match self.memory.fetch(self.pc) {
                Ok(instruction) => instruction,
                Err(stop) => return self.stop(stop, 0, witness),
            },
        };
        witness.note(|step| step.word = instruction.word);
        match self.execute::<false>(instruction, witness) {
            Ok(()) => self.counters.instructions = self.counters.instructions.wrapping_add(1),
            Err(stop) => return self.stop(stop, 0, witness),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn step_slot(&mut self, witness: &mut impl Witness) -> Stepped {
        let instruction = self.memory.slots[self.line.next as usize];
        let index = self.line.next - self.line.start;
        let annulled = std::mem::take(&mut self.line.annul_next);
        self.line.next += 1;
        witness.note(|step| {
            step.word = instruction.word;
            step.slot = Some(Slot { ty: self.line.ty, index: index as u8, annulled });
        });
        if annulled {
            self.advance::<true>();
            return Ok(());
        }
        match self.execute::<true>(instruction, witness) {
            Ok(()) => self.counters.instructions += 1,
            Err(stop) => return self.stop(stop, index + 1, witness),
        }
        Ok(())
    }

    /// Takes a trap, which leaves `pic_slot` in `mpicslot`.
    #[cold]
    fn stop(&mut self, stop: Stop, pic_slot: u32, witness: &mut impl Witness) -> Stepped {
        let trap = match stop {
            Stop::Trap(trap) => trap,
            Stop::Error(error) => return Err(error),
        };
        self.monitor.trapped(self.counters.instructions, self.pc, trap)?;
        witness.note(|step| *step = Retired { trap: Some(trap), access: None, ..*step });
        self.counters.pic_misses += u64::from(trap.cause == Cause::PicMiss);
        let csrs = &mut self.csrs;
        csrs.status = csrs.status & FLOAT_ON | if csrs.status & csr::MSTATUS_MIE != 0 { csr::MSTATUS_MPIE } else { 0 };
        csrs.epc = self.pc.0;
        csrs.cause = trap.cause.code();
        csrs.value = trap.value;
        csrs.pic_slot = pic_slot;
        self.pc = Address(csrs.vector);
        (self.line, self.halfway) = (Line::default(), None);
        Ok(())
    }

    /// Moves on from an instruction that is no jump: the PC stands still while a line has slots left.
    #[inline(always)]
    fn advance<const IN_LINE: bool>(&mut self) {
        if !IN_LINE || !self.in_line() {
            self.pc = self.following::<IN_LINE>();
        }
    }

    /// The instruction after this one, or after its line.
    #[inline(always)]
    fn following<const IN_LINE: bool>(&self) -> Address {
        if IN_LINE { self.line.resume } else { self.pc + 4 }
    }

    #[inline(always)]
    fn set(&mut self, rd: Reg, value: u32, witness: &mut impl Witness) {
        self.registers[rd.index()] = value;
        self.registers[0] = 0;
        witness.note(|step| step.write = (rd != Reg::ZERO).then_some((rd, value)));
    }

    #[inline(always)]
    fn execute<const IN_LINE: bool>(&mut self, instruction: Decoded, witness: &mut impl Witness) -> Result<(), Stop> {
        let Decoded { op, rd, rs1, rs2, imm, word } = instruction;
        let Some(op) = op else {
            return Err(Stop::trap(Cause::IllegalInstruction, word));
        };
        let (a, b) = (self.registers[rs1.index()], self.registers[rs2.index()]);
        if op.format() != Format::CsrImmediate {
            witness.operands([(rs1, a), (rs2, b)].map(|read| if read.0.is_float() { (Reg::ZERO, 0) } else { read }));
        }
        let (pc, following) = (self.pc, self.following::<IN_LINE>());
        let less = |a: u32, b: u32| (a as i32) < (b as i32);
        let (signed, unsigned) = (|value: u32| i64::from(value as i32), i64::from);

        // Each arm ends in one of these, so that every operation has a path of its own through the host's predictor.
        macro_rules! then {
            ($effect:expr) => {{
                $effect;
                self.advance::<IN_LINE>();
            }};
        }
        macro_rules! result {
            ($value:expr) => {{
                let value = $value;
                then!(self.set(rd, value, witness))
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                self.transfer::<IN_LINE>($target)?;
                self.set(rd, following.0, witness);
            }};
        }
        macro_rules! branch {
            ($taken:expr) => {
                if $taken { self.transfer::<IN_LINE>(pc + imm)? } else { self.transfer::<IN_LINE>(following)? }
            };
        }
        macro_rules! skip {
            ($holds:expr) => {
                then!(self.line.annul_next = $holds)
            };
        }
        macro_rules! tagged {
            ($operation:ident, $b:expr) => {
                match (a as i32).$operation($b as i32) {
                    Some(value) if (a | $b) & 1 == 0 => result!(value as u32),
                    _ => self.fail::<IN_LINE>(witness)?,
                }
            };
        }
        macro_rules! tagged_branch {
            ($taken:expr) => {
                if (a | b) & 1 == 0 { branch!($taken) } else { self.fail::<IN_LINE>(witness)? }
            };
        }

        let address = a.wrapping_add(imm);
        match op {
            Op::Lui => result!(imm << 12),
            Op::Auipc => result!((pc + (imm << 12)).0),
            Op::Jal => jump!(pc + imm),
            Op::Jalr => jump!(Address(address & !1)),
            Op::Beq => branch!(a == b),
            Op::Bne => branch!(a != b),
            Op::Blt => branch!(less(a, b)),
            Op::Bge => branch!(!less(a, b)),
            Op::Bltu => branch!(a < b),
            Op::Bgeu => branch!(a >= b),
            Op::Lb => result!(self.load::<1>(address, witness)? as i8 as u32),
            Op::Lh => result!(self.load::<2>(address, witness)? as i16 as u32),
            Op::Lw => result!(self.load::<4>(address, witness)?),
            Op::Lbu => result!(self.load::<1>(address, witness)? & 0xff),
            Op::Lhu => result!(self.load::<2>(address, witness)? & 0xffff),
            Op::Sb => then!(self.store::<1>(address, b, witness)?),
            Op::Sh => then!(self.store::<2>(address, b, witness)?),
            Op::Sw => then!(self.store::<4>(address, b, witness)?),
            Op::Addi => result!(address),
            Op::Slti => result!(less(a, imm).into()),
            Op::Sltiu => result!((a < imm).into()),
            Op::Xori => result!(a ^ imm),
            Op::Ori => result!(a | imm),
            Op::Andi => result!(a & imm),
            Op::Slli => result!(a.wrapping_shl(imm)),
            Op::Srli => result!(a.wrapping_shr(imm)),
            Op::Srai => result!((a as i32).wrapping_shr(imm) as u32),
            Op::Add => result!(a.wrapping_add(b)),
            Op::Sub => result!(a.wrapping_sub(b)),
            Op::Sll => result!(a.wrapping_shl(b)),
            Op::Slt => result!(less(a, b).into()),
            Op::Sltu => result!((a < b).into()),
            Op::Xor => result!(a ^ b),
            Op::Srl => result!(a.wrapping_shr(b)),
            Op::Sra => result!((a as i32).wrapping_shr(b) as u32),
            Op::Or => result!(a | b),
            Op::And => result!(a & b),
            Op::Mul => result!(a.wrapping_mul(b)),
            Op::Mulh => result!(((signed(a) * signed(b)) >> 32) as u32),
            Op::Mulhsu => result!(((signed(a) * unsigned(b)) >> 32) as u32),
            Op::Mulhu => result!(((u64::from(a) * u64::from(b)) >> 32) as u32),
            Op::Div => result!(if b == 0 { u32::MAX } else { (a as i32).wrapping_div(b as i32) as u32 }),
            Op::Divu => result!(a.checked_div(b).unwrap_or(u32::MAX)),
            Op::Rem => result!(if b == 0 { a } else { (a as i32).wrapping_rem(b as i32) as u32 }),
            Op::Remu => result!(a.checked_rem(b).unwrap_or(a)),
            Op::Fence | Op::Wfi => self.advance::<IN_LINE>(),
            Op::FenceI => then!(self.memory.fence()),
            Op::Ecall => return Err(Stop::trap(Cause::EnvironmentCall, 0)),
            Op::Ebreak => return Err(Stop::trap(Cause::Breakpoint, 0)),
            Op::Mret => self.return_from_trap(),
            Op::Csrrw | Op::Csrrs | Op::Csrrc => result!(self.exchange_csr(instruction, a, witness.leader())?),
            Op::Csrrwi | Op::Csrrsi | Op::Csrrci => {
                result!(self.exchange_csr(instruction, rs1.index() as u32, witness.leader())?)
            }
            Op::Send => {
                let ty = self.type_of(a, imm, witness)?;
                self.send(ty, following, witness)?;
            }
            Op::Sendr => self.send(Type(a), following, witness)?,
            Op::Sendi => {
                let (expected, words) = Instruction { op, rd, rs1, rs2, imm: imm as i32 }.expectation();
                match self.type_of(a, u32::MAX, witness)? {
                    ty if ty == expected => self.advance::<IN_LINE>(),
                    ty => self.send(ty, following + 4 * words, witness)?,
                }
            }
            Op::Tbeq => tagged_branch!(a == b),
            Op::Tbne => tagged_branch!(a != b),
            Op::Tblt => tagged_branch!(less(a, b)),
            Op::Tbge => tagged_branch!(!less(a, b)),
            Op::Index => match self.load::<4>(address, witness)? {
                length if b & 1 == 0 && (2..=length).contains(&b) => result!(a.wrapping_add(b << 1)),
                _ => self.fail::<IN_LINE>(witness)?,
            },
            Op::Swb if b & 1 != 0 && b < self.csrs.old && a >= self.csrs.old => {
                self.refuse::<IN_LINE>(address, witness)?
            }
            Op::Swb => then!(self.store::<4>(address, b, witness)?),
            Op::Enter => match (a.wrapping_sub(4), a.wrapping_sub(4 + 4 * imm)) {
                (top, bottom) if bottom < self.csrs.stack => self.refuse::<IN_LINE>(top, witness)?,
                (top, bottom) => result!(self.store::<4>(top, b, witness).map(|()| bottom)?),
            },
            Op::Leave => {
                let top = a.wrapping_add(4 * imm);
                self.pc = Address(self.load::<4>(top, witness)? & !3);
                self.set(rd, top.wrapping_add(4), witness);
            }
            Op::Taddi => tagged!(checked_add, imm),
            Op::Tsubi => tagged!(checked_sub, imm),
            Op::Tadd => tagged!(checked_add, b),
            Op::Tsub => tagged!(checked_sub, b),
            Op::Skeq => skip!(a == b),
            Op::Skne => skip!(a != b),
            Op::Sklt => skip!(less(a, b)),
            Op::Skge => skip!(!less(a, b)),
            Op::Skltu => skip!(a < b),
            Op::Skgeu => skip!(a >= b),
            Op::Skeqi => skip!(a == imm),
            Op::Sknei => skip!(a != imm),
            Op::Sklti => skip!(less(a, imm)),
            Op::Skgei => skip!(!less(a, imm)),
            Op::Skltiu => skip!(a < imm),
            Op::Skgeiu => skip!(a >= imm),
            Op::Skz => skip!(a & imm == 0),
            Op::Sknz => skip!(a & imm != 0),
            _ if op.extension().needs_fpu() => self.execute_float(op, instruction, a, witness)?,
            _ => unreachable!("the model lacks {op:?}, a row of the instruction table"),
        }
        Ok(())
    }

    /// `a` is the integer register `rs1`.
    #[inline(never)]
    fn execute_float<W: Witness>(&mut self, op: Op, decoded: Decoded, a: u32, witness: &mut W) -> Result<(), Stop> {
        let Decoded { rd, rs1, rs2, imm, word, .. } = decoded;
        let mode = match imm & 7 {
            _ if !op.format().rounds() => 0,
            7 => self.csrs.float >> 5,
            mode => mode,
        };
        let mode = ieee::MODES.get(mode as usize).filter(|_| self.csrs.status & FLOAT_ON != 0);
        let &mode = mode.ok_or(Stop::trap(Cause::IllegalInstruction, word))?;
        let operands = [rs1.index(), rs2.index(), imm as usize >> 3 & 31].map(|index| self.floats[index]);
        let (address, stores) = (a.wrapping_add(imm), op.class() == Class::FloatStore);
        let access = |model: &mut Model, half: u32, witness: &mut W| match stores {
            true => model
                .store::<4>(address.wrapping_add(4 * half), (operands[1] >> (32 * half)) as u32, witness)
                .map(|()| 0),
            false => model.load::<4>(address.wrapping_add(4 * half), witness),
        };
        let value = match (op, self.halfway.take()) {
            (Op::Flw | Op::Fsw, _) => u64::MAX << 32 | u64::from(access(self, 0, witness)?),
            (Op::Fld | Op::Fsd, None) if W::SEES_HALVES => {
                self.halfway = Some(access(self, 0, witness)?);
                // Only the second half counts.
                self.counters.instructions = self.counters.instructions.wrapping_sub(1);
                return Ok(());
            }
            (Op::Fld | Op::Fsd, low) => {
                let low = low.map_or_else(|| access(self, 0, witness), Ok)?;
                u64::from(access(self, 1, witness)?) << 32 | u64::from(low)
            }
            _ => {
                let (value, flags) = float::compute(op, operands, a, mode);
                self.csrs.float |= u32::from(flags);
                witness.note(|step| step.computed = Some(Computed { value, flags }));
                value
            }
        };
        match rd.is_float() {
            true => self.floats[rd.index()] = value,
            false => self.set(rd, value as u32, witness),
        }
        self.advance::<false>();
        Ok(())
    }

    /// A jump or branch, which ends PIC mode.
    #[inline(always)]
    fn transfer<const IN_LINE: bool>(&mut self, target: Address) -> Result<(), Stop> {
        if !target.0.is_multiple_of(4) {
            return Err(Stop::trap(Cause::FetchMisaligned, target.0));
        }
        self.pc = target;
        if IN_LINE {
            self.line.next = self.line.end;
        }
        Ok(())
    }

    #[inline(always)]
    fn type_of(&mut self, value: u32, offset: u32, witness: &mut impl Witness) -> Result<Type, Stop> {
        Ok(if value & 1 == 0 {
            Type::SMALL_INTEGER
        } else {
            Type(self.load::<4>(value.wrapping_add(offset), witness)?)
        })
    }

    /// What an instruction does whose check has failed.
    #[inline(never)]
    fn fail<const IN_LINE: bool>(&mut self, witness: &mut impl Witness) -> Result<(), Stop> {
        if IN_LINE {
            Err(Stop::trap(Cause::FailedInLine, 0))
        } else {
            self.send(Type::SMALL_INTEGER, self.pc + 4, witness)
        }
    }

    /// The same for a store, whose address must be aligned all the same.
    fn refuse<const IN_LINE: bool>(&mut self, address: u32, witness: &mut impl Witness) -> Result<(), Stop> {
        place::<4>(address).ok_or(Stop::trap(Cause::StoreMisaligned, address))?;
        self.fail::<IN_LINE>(witness)
    }

    #[inline(always)]
    fn send(&mut self, ty: Type, resume: Address, witness: &mut impl Witness) -> Result<(), Stop> {
        let (pc, csrs) = (self.pc, &mut self.csrs);
        let (start, end) = match self.memory.searched(pc, ty) {
            Some(line) => line,
            None => self.memory.search(pc, ty, csrs.pic_table, csrs.pic_mask, self.counters.instructions)?,
        };
        witness.note(|step| step.sent = Some(ty));
        csrs.pic_pc = pc.0;
        csrs.pic_type = ty.0;
        self.counters.sends += 1;
        self.line = Line { ty, start, next: start, end, resume, annul_next: false };
        self.advance::<true>();
        Ok(())
    }

    /// Loads `BYTES` bytes into the low end of the result.
    #[inline(always)]
    fn load<const BYTES: u32>(&mut self, byte: u32, witness: &mut impl Witness) -> Result<u32, Stop> {
        let (address, lanes, shift) = place::<BYTES>(byte).ok_or(Stop::trap(Cause::LoadMisaligned, byte))?;
        let board = &self.memory.board;
        let word = match board.ram_index(address) {
            Some(index) => board.ram[index],
            None => {
                let own = board.load(address, self.counters.instructions).ok_or(Stop::trap(Cause::LoadFault, byte))?;
                match witness.leader() {
                    Some(Retired { access: Some(access), .. }) => access.data,
                    // A send that traps shows no access, but these traps show the type that it loaded.
                    Some(Retired {
                        trap: Some(Trap { cause: Cause::PicMiss | Cause::PicLineTooLong, value }), ..
                    }) => *value,
                    _ => own,
                }
            }
        };
        witness.note(|step| step.access = Some(Access { store: false, address, lanes, data: word & lane_bits(lanes) }));
        Ok(word >> shift)
    }

    #[inline(always)]
    fn store<const BYTES: u32>(&mut self, byte: u32, value: u32, witness: &mut impl Witness) -> Result<(), Stop> {
        let (address, lanes, shift) = place::<BYTES>(byte).ok_or(Stop::trap(Cause::StoreMisaligned, byte))?;
        let data = (value << shift) & lane_bits(lanes);
        match self.memory.board.ram_index(address) {
            Some(index) => self.memory.store(index, address, lanes, data),
            None => {
                self.memory.board.store(address, lanes, data).ok_or(Stop::trap(Cause::StoreFault, byte))?;
                self.attention = 0;
            }
        }
        witness.note(|step| step.access = Some(Access { store: true, address, lanes, data }));
        Ok(())
    }

    fn return_from_trap(&mut self) {
        let enable = if self.csrs.status & csr::MSTATUS_MPIE != 0 { csr::MSTATUS_MIE } else { 0 };
        self.csrs.status = self.csrs.status & FLOAT_ON | csr::MSTATUS_MPIE | enable;
        self.pc = Address(self.csrs.epc);
        self.attention = 0;
    }

    /// Does a CSR instruction's write, and gives the old value.
    #[inline(never)]
    fn exchange_csr(&mut self, instruction: Decoded, source: u32, leader: Option<&Retired>) -> Result<u32, Stop> {
        let number = Csr(instruction.imm as u16);
        let illegal = || Stop::trap(Cause::IllegalInstruction, instruction.word);
        let mut old = self.read_csr(number).ok_or_else(illegal)?;
        if let Some((_, seen)) = leader.and_then(|leader| leader.write) {
            if number == csr::MIP {
                old = seen & (csr::TIMER | csr::EXTERNAL);
            } else if depends_on_time(number) && self.config.counters {
                old = seen;
            }
        }
        let new = match instruction.op {
            Some(Op::Csrrw | Op::Csrrwi) => source,
            _ if instruction.rs1 == Reg::ZERO => return Ok(old),
            Some(Op::Csrrs | Op::Csrrsi) => old | source,
            _ => old & !source,
        };
        if number.is_read_only() {
            return Err(illegal());
        }
        self.write_csr(number, new, self.counters.instructions + 1);
        Ok(old)
    }
}

/// Whether a counter's value depends on the core. The others read 0, or count what the model counts too.
fn depends_on_time(number: Csr) -> bool {
    matches!(number, csr::MCYCLE | csr::MCYCLEH | csr::CYCLE | csr::CYCLEH)
        || csr::Event::ALL.iter().any(|event| event.counter() == number)
}

/// The word, lanes and shift of an access of `BYTES` bytes, if it is aligned.
#[inline(always)]
fn place<const BYTES: u32>(byte: u32) -> Option<(Address, u8, u32)> {
    let offset = byte & 3 & !(BYTES - 1);
    byte.is_multiple_of(BYTES).then_some((Address(byte & !3), ((1 << BYTES) - 1) << offset, 8 * offset))
}
