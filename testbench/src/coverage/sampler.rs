//! Sorts each step of the Verilog into the plan's bins. It sees only the core's ports, never what the generator meant.

use picmode_isa::csr::{Event, MCACHE, MCACHE_CLAIM};
use picmode_isa::{Cause, Class, Format, Instruction, Op, Reg};
use picmode_sim::{Activity, Address, Config, Retired};

use super::lines::Lines;
use super::plan::*;

/// Words whose decoding is remembered.
const DECODED: usize = 1 << 12;

/// A step, with its instruction if it had one.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub retired: Retired,
    pub instruction: Option<Instruction>,
}

impl Step {
    pub fn annulled(&self) -> bool {
        self.retired.slot.is_some_and(|slot| slot.annulled)
    }

    /// The instruction, if it took effect.
    pub fn executed(&self) -> Option<Instruction> {
        self.instruction.filter(|_| !self.annulled() && self.retired.trap.is_none())
    }
}

pub(crate) struct Sampler {
    counts: Counts,
    lines: Lines,
    config: Config,
    decoded: Vec<(u32, Option<Instruction>)>,
    registers: [u32; 32],
    /// The last steps, latest first.
    recent: [Step; 3],
    line_bytes: u32,
    /// `mcache.CLAIM`, and the line of the last miss if that was a store's.
    claims: bool,
    claimed: Option<u32>,
}

impl Sampler {
    pub fn new(config: &Config) -> Sampler {
        Sampler {
            counts: Counts::new(),
            lines: Lines::new(config),
            config: config.clone(),
            decoded: vec![(0, None); DECODED],
            registers: [0; 32],
            recent: Default::default(),
            line_bytes: config.cache_line_bytes,
            claims: false,
            claimed: None,
        }
    }

    pub fn hits(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.hits()
    }

    pub fn sample(&mut self, retired: &Retired, activity: &Activity) {
        let decoded = &mut self.decoded[(retired.word.wrapping_mul(0x9e37_79b9) >> 20) as usize % DECODED];
        if decoded.0 != retired.word {
            *decoded = (retired.word, Instruction::decode(retired.word));
        }
        let step = Step { retired: *retired, instruction: decoded.1 };
        let operands = step
            .instruction
            .map_or([0; 2], |used| [self.registers[used.rs1.index()], self.registers[used.rs2.index()]]);
        self.fate(&step);
        self.incidents(&step, activity);
        self.lines.sample(&mut self.counts, &step, &self.recent[0], operands[0], activity);
        if let Some(instruction) = step.executed() {
            self.hazards(&step, instruction);
            self.values(&step, instruction, operands, activity);
            self.memory(&step, instruction, activity);
            self.floats(&step, instruction, activity);
        }
        if let Some((Instruction { op: op @ (Op::Fld | Op::Fsd), .. }, trap)) = step.instruction.zip(retired.trap)
            && matches!(trap.cause, Cause::LoadFault | Cause::StoreFault)
        {
            self.counts.half_faults(op, self.half());
        }
        if let Some((register, value)) = retired.write {
            self.registers[register.index()] = value;
        }
        self.recent = [step, self.recent[0], self.recent[1]];
    }

    fn fate(&mut self, step: &Step) {
        let (slot, cause) = (step.retired.slot, step.retired.trap.map(|trap| trap.cause));
        let fate = match (slot, cause) {
            _ if step.annulled() => Some(Fate::Annulled),
            (None, None) => Some(Fate::Retired),
            (Some(_), None) => Some(Fate::InLine),
            (None, Some(Cause::IllegalInstruction)) => Some(Fate::Illegal),
            (Some(_), Some(Cause::IllegalInstruction)) => Some(Fate::IllegalInLine),
            _ => None,
        };
        if let (Some(instruction), Some(fate)) = (step.instruction, fate) {
            self.counts.instruction(instruction.op, fate);
        }
        let Some(cause) = cause else { return };
        match slot {
            None => self.counts.trap(cause),
            Some(slot) => {
                self.counts.trap_in_line(cause, if slot.index == 0 { Position::First } else { Position::Later })
            }
        }
        let last = &self.recent[0];
        let before = match last.executed().map(|last| (last.op, last.op.class())) {
            _ if last.retired.slot.is_some() => Before::Line,
            _ if last.retired.sent.is_some() => Before::EmptyLine,
            Some((Op::Mret, _)) => Before::Mret,
            Some((Op::FenceI, _)) => Before::Fence,
            Some((_, Class::Csr)) => Before::Csr,
            Some((_, Class::Jump | Class::Branch)) => Before::Jump,
            _ => Before::Plain,
        };
        self.counts.interrupt_after(cause, before);
    }

    fn incidents(&mut self, step: &Step, activity: &Activity) {
        let happened = [
            activity.saw(Event::InstructionCacheMiss),
            activity.saw(Event::DataCacheMiss),
            activity.wrote_back,
            activity.stalled,
        ];
        if happened == [false; 4] {
            return;
        }
        let victim = match step.executed().map(|instruction| instruction.op.class()) {
            _ if step.retired.trap.is_some() => Victim::Trap,
            _ if step.retired.slot.is_some() => Victim::Slot,
            Some(Class::Load) => Victim::Load,
            Some(Class::Store) => Victim::Store,
            Some(Class::Send) => Victim::Send,
            Some(Class::Branch) => Victim::Branch,
            _ => return,
        };
        for (&incident, _) in Incident::ALL.iter().zip(happened).filter(|(_, happened)| *happened) {
            self.counts.incident(incident, victim);
        }
    }

    fn hazards(&mut self, step: &Step, instruction: Instruction) {
        let format = instruction.op.format();
        let uses = match instruction.op.class() {
            Class::Alu => [Consumer::AluA, Consumer::AluB],
            Class::Load | Class::Store => [Consumer::Address, Consumer::StoreData],
            Class::Multiply => [Consumer::Multiply; 2],
            Class::Divide => [Consumer::Divide; 2],
            Class::Branch => [Consumer::Branch; 2],
            Class::Jump => [Consumer::Target; 2],
            Class::Csr => [Consumer::Csr; 2],
            Class::Send => [if instruction.op == Op::Send { Consumer::Receiver } else { Consumer::Type }; 2],
            Class::Tagged | Class::TaggedBranch => [Consumer::Tagged; 2],
            Class::Check | Class::Frame => [Consumer::Checked; 2],
            Class::Skip => [Consumer::Skip; 2],
            Class::FloatLoad | Class::FloatStore => [Consumer::FloatAddress; 2],
            Class::Float => [Consumer::Float; 2],
            Class::System => return,
        };
        let read = [(format.reads_rs1(), instruction.rs1), (format.reads_rs2(), instruction.rs2)];
        for (consumer, (_, register)) in
            uses.into_iter().zip(read).filter(|(_, (reads, register))| *reads && *register != Reg::ZERO)
        {
            for (earlier, &distance) in self.recent.iter().zip(Distance::ALL) {
                let Some(from) = earlier.instruction.filter(|earlier| earlier.rd == register).and_then(producer) else {
                    continue;
                };
                if earlier.annulled() {
                    self.counts.annulled_producer(from, distance);
                } else if earlier.retired.write.is_some() {
                    let crossing = match (earlier.retired.slot, step.retired.slot) {
                        (None, None) => Crossing::Outside,
                        (Some(_), Some(_)) if earlier.retired.pc == step.retired.pc => Crossing::WithinLine,
                        (_, Some(_)) => Crossing::IntoLine,
                        (Some(_), None) => Crossing::OutOfLine,
                    };
                    self.counts.forwarding(from, consumer, distance);
                    self.counts.line_hazard(from, crossing, distance);
                    break;
                }
            }
        }
    }

    fn values(&mut self, step: &Step, instruction: Instruction, [a, b]: [u32; 2], activity: &Activity) {
        let Instruction { op, rd, rs1, imm, .. } = instruction;
        let wrong = activity.saw(Event::BranchMiss) || activity.saw(Event::ReturnMiss);
        let guess = if wrong { Guess::Wrong } else { Guess::Right };
        match op.class() {
            Class::Branch => {
                let taken = step.retired.next_pc != step.retired.pc + 4;
                self.counts.condition(op, if taken { Truth::Holds } else { Truth::Fails });
                self.counts.transfer(if taken { Transfer::Taken } else { Transfer::NotTaken }, guess);
            }
            Class::TaggedBranch if step.retired.sent.is_none() => {
                let taken = step.retired.next_pc != step.retired.pc + 4;
                self.counts.condition(op, if taken { Truth::Holds } else { Truth::Fails });
            }
            Class::Check if let (Op::Index, Some(length)) = (op, step.retired.access.map(|load| load.data)) => {
                match b {
                    0 => self.counts.bound(Bound::Zero),
                    _ if b & 1 != 0 => self.counts.bound(Bound::Pointer),
                    _ if b == length => self.counts.bound(Bound::Last),
                    _ if b - 2 == length => self.counts.bound(Bound::Beyond),
                    2 => self.counts.bound(Bound::First),
                    _ => {}
                }
            }
            Class::Frame if let (Op::Leave, Some(load)) = (op, step.retired.access) => {
                let stores = |it: &Step| it.retired.access.is_some_and(|it| it.store && it.address == load.address);
                let source = match self.recent[..2].iter().any(stores) {
                    _ if activity.saw(Event::DataCacheMiss) => Source::Memory,
                    true => Source::Store,
                    false => Source::Cache,
                };
                self.counts.leave(guess, source);
            }
            Class::Jump if rd == Reg::RA => self.counts.transfer(Transfer::Call, guess),
            Class::Jump if op == Op::Jal => self.counts.transfer(Transfer::Jump, guess),
            Class::Jump => {
                self.counts.transfer(if rs1 == Reg::RA { Transfer::Return } else { Transfer::Indirect }, guess)
            }
            Class::Csr if imm == i32::from(MCACHE.0) && op == Op::Csrrw => self.claims = a & MCACHE_CLAIM != 0,
            Class::Csr if imm == i32::from(MCACHE.0) && op == Op::Csrrwi => self.claims = rs1.index() & 1 != 0,
            Class::Divide => {
                let operands = match (a as i32, b as i32) {
                    (_, 0) => Division::ByZero,
                    (i32::MIN, -1) => Division::Overflow,
                    (0.., 0..) => Division::Positive,
                    _ => Division::Negative,
                };
                self.counts.division(op, operands);
            }
            Class::Tagged => {
                let b = i64::from(if op.format().reads_rs2() { b as i32 } else { imm });
                let tags = match i64::from(a as i32) + if matches!(op, Op::Tadd | Op::Taddi) { b } else { -b } {
                    _ if a & 1 != 0 => Tags::FirstTagged,
                    _ if b & 1 != 0 => Tags::SecondTagged,
                    0x8000_0000.. => Tags::Overflows,
                    ..-0x8000_0000 => Tags::Underflows,
                    0x7fff_fffe => Tags::Largest,
                    -0x8000_0000 => Tags::Smallest,
                    _ => Tags::Succeeds,
                };
                self.counts.tagged(op, tags);
            }
            _ => {}
        }
    }

    /// Which half of an access the current step is.
    fn half(&self) -> Half {
        let last = &self.recent[0];
        let is_access = last.executed().is_some_and(|last| matches!(last.op, Op::Fld | Op::Fsd));
        if is_access && !last.retired.counts() { Half::Second } else { Half::First }
    }

    fn floats(&mut self, step: &Step, instruction: Instruction, activity: &Activity) {
        let Instruction { op, rs1, rs2, imm, .. } = instruction;
        if !op.extension().needs_fpu() {
            return;
        }
        if matches!(op, Op::Fld | Op::Fsd) && activity.saw(Event::DataCacheMiss) {
            self.counts.half_misses(op, self.half());
        }
        if let Some(computed) = step.retired.computed {
            let raised = Exception::ALL.iter().enumerate().filter(|(bit, _)| computed.flags >> bit & 1 != 0);
            raised.for_each(|(_, &exception)| self.counts.exception(op, exception));
        }
        if let Some(&mode) =
            Rounding::ALL.get(imm as usize & 7).or(Some(&Rounding::Dynamic)).filter(|_| op.format().rounds())
        {
            self.counts.rounding(op, mode);
        }
        let third = if op.format() == Format::Fused { Reg::float(imm as u32 >> 3) } else { Reg::ZERO };
        let second = if op.class() == Class::FloatStore { FloatUse::Stored } else { FloatUse::Second };
        for (register, to) in [(rs1, FloatUse::First), (rs2, second), (third, FloatUse::Third)] {
            let mut recent =
                self.recent.iter().zip(Distance::ALL).filter_map(|(it, distance)| Some((it.executed()?, distance)));
            if let Some((earlier, &distance)) =
                recent.find(|(earlier, _)| register.is_float() && earlier.rd == register)
            {
                let from = if earlier.op.class() == Class::Float { FloatSource::Computed } else { FloatSource::Loaded };
                self.counts.float_forwarding(from, to, distance);
            }
        }
    }

    fn is_in_region(&self, address: Address) -> bool {
        self.config.regions.iter().any(|region| region.contains(address.0))
    }

    fn memory(&mut self, step: &Step, instruction: Instruction, activity: &Activity) {
        if self.is_in_region(step.retired.pc) {
            self.counts.region(if step.retired.sent.is_some() { Visit::Send } else { Visit::Fetch });
        }
        let Some(access) = step.retired.access else { return };
        if self.is_in_region(access.address) {
            self.counts.region(if access.store { Visit::Store } else { Visit::Load });
        }
        let region = if self.config.is_memory(access.address.0) { Region::Ram } else { Region::Device };
        self.counts.access(if access.store { Direction::Store } else { Direction::Load }, lane(access.lanes), region);
        if activity.saw(Event::DataCacheMiss) && self.claims {
            let line = access.address.0 & !(self.line_bytes - 1);
            let kind = match access.store {
                true => Claim::Claimed,
                false if self.claimed == Some(line) => Claim::Completed,
                false => Claim::Filled,
            };
            self.counts.claim(kind, lane(access.lanes));
            self.claimed = access.store.then_some(line);
        }
        for (earlier, &distance) in self.recent.iter().zip(Distance::ALL).filter(|_| !access.store) {
            if let Some(store) = earlier.retired.access.filter(|store| store.store && store.address == access.address) {
                let reader = if instruction.op == Op::Send { Reader::Send } else { Reader::Load };
                self.counts.store_to_load(lane(store.lanes), reader, distance);
            }
        }
    }
}

fn producer(instruction: Instruction) -> Option<Producer> {
    Some(match instruction.op.class() {
        Class::Alu => Producer::Alu,
        Class::Check if instruction.op == Op::Index => Producer::Index,
        Class::Load => Producer::Load,
        Class::Multiply => Producer::Multiply,
        Class::Divide => Producer::Divide,
        Class::Jump => Producer::Link,
        Class::Csr => Producer::Csr,
        Class::Tagged => Producer::Tagged,
        Class::Float => Producer::Float,
        _ => return None,
    })
}

fn lane(lanes: u8) -> Lane {
    match lanes {
        1 | 2 | 4 | 8 => Lane::ALL[lanes.ilog2() as usize],
        3 => Lane::Low,
        12 => Lane::High,
        _ => Lane::Word,
    }
}
