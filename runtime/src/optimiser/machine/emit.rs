//! Writes the instructions of allocated MIR, and the notes by which the runtime knows its checks and calls.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use picmode_isa::{Instruction, Op as Machine};

use super::layout::{self, Layout};
use crate::abi::{A0, F0, F1, RA, Reg, SP, STACK_LIMIT, T0, T1, Type, Variable, ZERO, frame, object, registers, types};
use crate::call::{Call, Called};
use crate::code::{Asm, Emit, Label, Note, Place, Services, Test, fill_with_nil, select_boolean, services};
use crate::copier::guess;
use crate::dispatch::{Calling, Operand, Send, Sum};
use crate::ir::{
    BlockId, Cond, Direct, Frame, Graph, Inst, Location, Op, Placement, Types, Value, Word, words_and_original,
};
use crate::optimiser::unit::{Exit, Return, Unit, safepoint};
use crate::primitive::Context;
use crate::program::Message;

/// The rare paths are put out after this many bytes of code if there is a gap, and after twice as many in any case, so
/// that the branches to them reach.
const ISLAND: usize = 1400;

struct Emitter<'v> {
    context: Context<'v>,
    graph: &'v Graph,
    unit: &'v Rc<Unit>,
    services: Services,
    asm: Asm,
    labels: Vec<Label>,
    /// Those of the blocks that have begun.
    bound: HashSet<Label>,
    frame_bytes: i32,
    framed: bool,
    /// The sizes of the code when the last call returned, and after the last island.
    returned_at: Option<usize>,
    island_at: usize,
}

pub fn run(context: Context, graph: &Graph, unit: &Rc<Unit>) -> Asm {
    let has_home = graph.insts().any(|inst| matches!(inst.op, Op::OpenHome { .. } | Op::Home));
    let (layout, mut asm) = (Layout::of(graph, has_home), Asm::default());
    asm.is_hot = true;
    asm.note(Note::Tag(unit.clone()));
    let own = Vec::from_iter(graph.blocks.iter().map(|_| asm.label()));
    let labels = layout.leads_to.iter().map(|&block| own[block]).collect();
    let (services, frame_bytes) = (graph.services, layout::frame_bytes(graph));
    let mut emitter = Emitter {
        context,
        graph,
        unit,
        services,
        asm,
        labels,
        bound: HashSet::new(),
        frame_bytes,
        framed: false,
        returned_at: None,
        island_at: 0,
    };
    for (position, &block) in layout.order.iter().enumerate() {
        emitter.block(block, layout.framed[block], layout.order.get(position + 1).copied());
    }
    emitter.asm
}

fn register(location: Location) -> Reg {
    let Location::Register(register) = location else { unreachable!("the allocator loads such operands") };
    register
}

fn test(cond: &Cond, operands: &[Reg]) -> Test {
    let (a, b) = (operands[0], operands[operands.len() - 1]);
    match cond {
        Cond::Eq => Test::Eq(a, b),
        Cond::Ne => Test::Ne(a, b),
        Cond::Lt => Test::Lt(a, b),
        Cond::Ge => Test::Ge(a, b),
        Cond::Ltu => Test::Ltu(a, b),
        Cond::Geu => Test::Geu(a, b),
        Cond::Is(set) if *set == Types::integer() => Test::Integer(a),
        Cond::Is(_) | Cond::Index => unreachable!("lowering leaves no such test"),
    }
}

/// The tests of tags before a block's end that a tagged branch makes by itself. Nothing moves after the first.
fn absorbed_by_branch(graph: &Graph, insts: &[Inst]) -> Range<usize> {
    let (end, before) = insts.split_last().expect("a block has an end");
    let stays = |inst: &Inst| inst.placed.as_ref().is_some_and(|placed| placed.moves.is_empty());
    let tests_operand =
        |inst: &Inst| inst.op == Op::Guard(Cond::Is(Types::integer())) && end.operands.contains(&inst.operands[0]);
    let count = insts.windows(2).rev().take_while(|pair| tests_operand(&pair[0]) && stays(&pair[1])).count();
    let is_integer = |&value: &Value| {
        let is_tested = before.iter().any(|inst| tests_operand(inst) && inst.operands[0] == value);
        is_tested || graph.constant(value).map_or(graph[value].types == Types::integer(), |word| word & 1 == 0)
    };
    let suits = match end.op {
        Op::Branch(Cond::Lt | Cond::Ge) => true,
        Op::Branch(Cond::Eq | Cond::Ne) => end.operands.iter().all(is_integer),
        _ => false,
    };
    before.len() - if suits && graph.services.groups.compare { count } else { 0 }..before.len()
}

impl Emitter<'_> {
    fn block(&mut self, block: BlockId, framed: (bool, bool), next: Option<BlockId>) {
        let data = &self.graph.blocks[block];
        // The first word will be overwritten when the code retires, so no loop may start there.
        if block != 0 && self.asm.hot_size() == 0 {
            self.asm.nop();
        }
        self.asm.bind(self.labels[block]);
        self.bound.insert(self.labels[block]);
        self.framed = framed.0;
        if framed == (false, true) {
            self.build_frame();
        }
        let targets: Vec<Label> = data.successors.iter().map(|&to| self.labels[to]).collect();
        let (follows, mut falls_through) = (next.map(|next| self.labels[next]), false);
        let absorbed = absorbed_by_branch(self.graph, &data.insts);
        for (at, inst) in data.insts.iter().enumerate() {
            let placed = inst.placed.as_deref().expect("registers are allocated");
            if self.asm.hot_size() > self.island_at + 2 * ISLAND {
                let past = self.asm.label();
                self.asm.jump(past);
                self.island();
                self.asm.bind(past);
            }
            if let Some(state) = &inst.state {
                self.asm.stands_for(self.context.program.origin((state.frame.function, state.frame.at)));
            }
            placed.moves.iter().for_each(|&(to, from)| self.copy(to, from));
            if absorbed.contains(&at) {
                continue;
            }
            if matches!(inst.op, Op::Jump | Op::Branch(_)) && targets.iter().any(|to| self.bound.contains(to)) {
                let place = match data.insts.iter().rfind(|inst| inst.state.is_some()) {
                    Some(last) => self.place(last),
                    None => self.own_place(),
                };
                self.asm.note(Note::Walkable(place));
            }
            let last = match (&inst.op, &targets[..]) {
                (Op::Jump, &[to]) => to,
                (Op::Branch(cond), &[yes, no]) => {
                    let test = test(cond, &placed.operands.iter().copied().map(register).collect::<Vec<_>>());
                    let (test, first, second) = if follows == Some(yes) { (!test, no, yes) } else { (test, yes, no) };
                    if absorbed.is_empty() {
                        self.asm.branch(test, first);
                    } else {
                        self.asm.note(self.trap(&data.insts[absorbed.start]));
                        self.asm.tagged_branch(test, first);
                    }
                    second
                }
                _ => {
                    self.inst(inst, placed);
                    continue;
                }
            };
            falls_through = follows == Some(last);
            if !falls_through {
                self.asm.jump(last);
            }
        }
        if !falls_through && self.asm.hot_size() > self.island_at + ISLAND {
            self.island();
        }
    }

    fn island(&mut self) {
        self.asm.place_cold();
        self.island_at = self.asm.hot_size();
    }

    /// For code that stands for no op in particular.
    fn own_place(&self) -> Place {
        let origin = Some(self.context.program.origin((self.unit.function, self.unit.start.unwrap_or(0))));
        Place { origin, frame_bytes: if self.framed { self.frame_bytes as u32 } else { 0 }, inlined_in: None }
    }

    fn build_frame(&mut self) {
        self.framed = true;
        let place = self.own_place();
        self.services.enter_frame(&mut self.asm, place);
    }

    /// A register that holds what is at `location`, `scratch` if no other does.
    fn read(&mut self, location: Location, scratch: Reg) -> Reg {
        match location {
            Location::Register(register) => return register,
            Location::Slot(slot) => self.asm.lw(scratch, SP, self.frame_bytes + frame::entry(slot)),
            Location::Wide(slot) => self.asm.fld(scratch, SP, 8 * slot as i32),
            Location::Constant(word) => self.asm.li(scratch, word),
            Location::Virtual(_) => unreachable!("only states name such objects"),
        }
        scratch
    }

    fn copy(&mut self, to: Location, from: Location) {
        if let Location::Slot(slot) = to {
            let value = self.read(from, T1);
            return self.asm.sw(value, SP, self.frame_bytes + frame::entry(slot));
        }
        if let Location::Wide(slot) = to {
            let value = self.read(from, F1);
            return self.asm.fsd(value, SP, 8 * slot as i32);
        }
        match (register(to), self.read(from, register(to))) {
            (to, from) if to == from => {}
            (to, from) if to.is_float() => self.asm.float(Machine::FsgnjD, to, from, from),
            (to, from) => self.asm.mv(to, from),
        }
    }

    fn place(&self, inst: &Inst) -> Place {
        let state = inst.state.as_ref().expect("the verifier demands a state");
        let inner = |outer: Option<Place>, frame: &Frame| {
            let origin = Some(self.context.program.origin((frame.function, frame.at)));
            Some(Place { origin, inlined_in: outer.map(Rc::new), ..self.own_place() })
        };
        state.frame.chain().into_iter().fold(None, inner).expect("a state has a frame")
    }

    fn exit(&self, inst: &Inst) -> Exit {
        Exit::new(self.unit.clone(), self.graph, inst, self.place(inst))
    }

    /// The note of an instruction that traps if its check fails.
    fn trap(&self, inst: &Inst) -> Note {
        Note::tag(self.exit(inst))
    }

    fn failure(&mut self, inst: &Inst) -> Label {
        let exit = self.exit(inst);
        self.asm.cold(|asm| asm.trap(exit))
    }

    fn inst(&mut self, inst: &Inst, placed: &Placement) {
        match inst.op {
            Op::Send(..) | Op::Call(_) => self.call(inst, placed),
            Op::Double(arithmetic) => {
                let (called, rd) = (Called::Kernel(arithmetic), arithmetic.return_register());
                self.asm.trap(Call { called, rd, place: self.own_place() });
            }
            Op::New(ty) => self.new_object(ty, inst, placed),
            _ => {
                let operands: Vec<Reg> = placed.operands.iter().copied().map(register).collect();
                self.on_registers(inst, &operands, placed.results.first().copied().unwrap_or(ZERO), &placed.roots);
            }
        }
    }

    fn new_object(&mut self, ty: Type, inst: &Inst, placed: &Placement) {
        let (safepoint, object) = (safepoint(self.place(inst), &placed.roots), placed.results[0]);
        let ((words, original), done) = (words_and_original(ty, &placed.operands), self.asm.label());
        if let Some(&original) = original {
            self.copy(Location::Register(object), original);
            self.asm.branch(Test::Ne(object, ZERO), done);
        }
        let first = if ty == types::CELL { Word::Content } else { Word::Field(0) }.offset();
        let bytes = (first - object::TYPE) as u32 + 4 * words.len() as u32;
        self.services.allocate(&mut self.asm, object, ty, bytes, safepoint);
        for (&word, offset) in words.iter().zip((first..).step_by(4)) {
            if !word.holds_double() {
                let value = self.read(word, T0);
                self.asm.sw(value, object, offset);
            } else if offset == Word::Double.offset() {
                let value = self.read(word, F0);
                self.asm.fsd(value, object, offset);
            }
        }
        self.asm.bind(done);
    }

    fn on_registers(&mut self, inst: &Inst, operands: &[Reg], result: Reg, roots: &[Location]) {
        let (frame_bytes, asm, gp) = (self.own_place().frame_bytes, &mut self.asm, self.services.gp);
        match (&inst.op, operands) {
            (&Op::Alu(op), &[a, b]) => asm.emit(Instruction::new(op, result, a, b, 0)),
            (&Op::AluImmediate(op, immediate), &[a]) => asm.emit(Instruction::new(op, result, a, ZERO, immediate)),
            (&Op::Fpu(op), _) => asm.float(op, result, operands[0], operands[operands.len() - 1]),
            (Op::Boolean(cond), _) => select_boolean(asm, result, test(cond, operands), T0),
            (&Op::Load(Word::Global(address)), _) => asm.load_static(result, address, gp),
            (&Op::Load(word), &[base, ..]) => match word {
                Word::Character => asm.lhu(result, base, word.offset()),
                Word::Double => asm.fld(result, base, word.offset()),
                Word::Byte => asm.lbu(result, base, word.offset()),
                _ => asm.lw(result, base, word.offset()),
            },
            (Op::Store(Word::Byte), &[base, .., value]) => asm.sb(value, base, Word::Byte.offset()),
            (&Op::Store(word), &[base, .., value]) => self.services.store_often(asm, value, base, word.offset()),
            (&Op::PlainStore(word), &[base, .., value]) => asm.sw(value, base, word.offset()),
            (Op::Poll, _) => {
                let failure = self.failure(inst);
                self.asm.branch(Test::Ltu(SP, STACK_LIMIT), failure);
            }
            (Op::TypeOf, &[object]) => {
                if inst.state.is_some() {
                    let note = self.trap(inst);
                    self.asm.note(note);
                }
                self.asm.lw(result, object, object::TYPE);
            }
            (Op::Guard(Cond::Is(set)), &[value]) => self.guard_types(inst, set, value),
            (Op::Guard(cond), _) => {
                let failure = self.failure(inst);
                self.asm.branch(!test(cond, operands), failure);
            }
            (&Op::Sum { subtract, known }, &[_, right]) => {
                self.sum(inst, operands, result, subtract, Operand::Register(right), &known);
            }
            (&Op::SumImmediate { addend, known }, _) => {
                self.sum(inst, operands, result, false, Operand::Immediate(object::Value(addend as u32)), &[known]);
            }
            (Op::NewArray, &[length]) => {
                let safepoint = safepoint(self.place(inst), roots);
                self.services.allocate_sized(&mut self.asm, result, types::ARRAY, length, &safepoint);
                fill_with_nil(&mut self.asm, result);
            }
            (Op::OpenHome { .. } | Op::Home, _) => {
                if inst.op != Op::Home {
                    services::open_home(asm, self.frame_bytes);
                }
                asm.lw(result, SP, self.frame_bytes + frame::HOME_SERIAL);
            }
            (Op::CloseHome, _) => {
                asm.lw(T1, SP, self.frame_bytes + frame::OUTER_HOME);
                asm.set(Variable::Home, T1);
            }
            (Op::Return, _) => self.services.return_from(asm, frame_bytes),
            (Op::ReturnToHome, _) => {
                services::drop_frame(asm, frame_bytes);
                asm.jump(self.services.return_to_home);
            }
            (Op::Locate, &[array, index]) => {
                asm.emit(Instruction::new(Machine::Index, result, array, index, object::LENGTH))
            }
            (&Op::Bound(length), &[object, index]) => {
                self.asm.note(self.trap(inst));
                self.asm.emit(Instruction::new(Machine::Index, result, object, index, length.offset()));
            }
            (Op::Deoptimise, _) => self.asm.trap(self.exit(inst)),
            (other, _) => unreachable!("{other} is no instruction of MIR"),
        }
    }

    fn guard_types(&mut self, inst: &Inst, set: &Types, value: Reg) {
        if *set == Types::integer() {
            let failure = self.failure(inst);
            return self.services.expect_integers(&mut self.asm, &[value], failure);
        }
        let types = set.finite().expect("lowering leaves no other");
        let note = Note::tag(self.exit(inst).unless(types));
        self.context.sequences.guard_types(&mut self.asm, value, types, note);
    }

    fn sum(&mut self, inst: &Inst, operands: &[Reg], result: Reg, subtract: bool, right: Operand, known: &[bool]) {
        let integers = registers::mask(operands.iter().zip(known).filter(|(_, known)| **known).map(|(&at, _)| at));
        let (send, trap) = (Send::new(Message::new("+", 1), operands.to_vec(), result, Calling::Tail), self.trap(inst));
        let sum = Sum { subtract, right, send: Send { integers, ..send } };
        self.context.sequences.sum_or_trap(&mut self.asm, &self.services, &sum, &[trap]);
    }

    fn call(&mut self, inst: &Inst, placed: &Placement) {
        let safepoint = safepoint(self.place(inst), &placed.roots);
        let call = |called| Call { called, rd: RA, place: safepoint.place.clone() };
        match inst.op {
            Op::Send(ref message, lookup) => {
                // A site is run again after a miss, and must not meet the trap that invalid code has where calls return.
                if self.returned_at == Some(self.asm.hot_size()) {
                    self.asm.nop();
                }
                let operands = placed.operands.iter().copied().map(register).collect();
                let send = Send::new(message.clone(), operands, A0, Calling::Direct(safepoint.clone()));
                guess::emit(self.context, &mut self.asm, Send { lookup, ..send });
            }
            Op::Call(Direct::Function(function)) => self.asm.trap(call(Called::Function(function))),
            Op::Call(Direct::Routine(method, ty) | Direct::Quiet(method, ty)) => {
                self.asm.trap(call(Called::Primitive(method, ty)));
            }
            Op::Call(Direct::ReturnToHome) => self.asm.jal(RA, self.services.return_to_home),
            _ => unreachable!("only called for calls"),
        }
        self.asm.note(Note::Safepoint(safepoint));
        if inst.op.runs_smalltalk() {
            self.asm.note(Note::tag(Return(Rc::new(self.exit(inst)))));
            self.returned_at = Some(self.asm.hot_size());
        }
    }
}
