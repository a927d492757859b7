//! From Squeak's bytecodes to the program's, with the maps between an activation's two forms.
//!
//! A method that makes blocks keeps its temporaries in a home. Its slots repeat those that no block assigns.

use std::collections::{BTreeMap, HashMap};

use picmode_runtime::abi::{Part, Type, Value, types};
use picmode_runtime::program::{
    Bytecode, Capture, FunctionId, Guard, GuardId, Index, MAX_ARGUMENTS, Message, MethodId, Op, Slot, Variant,
};

use crate::abort::{Attempt, OrFail, require};
use crate::decode::{Bytecodes, Instruction, Source, Survey, Variable, quick_answer};
use crate::format::snapshot::{Header, field};
use crate::hidden::Hidden;
use crate::layout::{Kind, context, home, method};
use crate::mirror::{self, Mirror};
use crate::objects::{Objects, count};

/// The most temporaries and stack positions of one activation. Squeak's own limit is 56.
pub const MAX_FRAME: usize = 80;
/// Marks a method whose activation a non-local return must not pass unseen.
pub const UNWIND_PRIMITIVE: u32 = 198;
/// Among the special selectors.
const IDENTICAL: usize = 22;
const CLASS: usize = 23;
/// A method with no more bytes than these, its trailer included, may fit a line.
const SHORT_BYTES: usize = 14;

/// A position in the bytecodes, and the height of the stack there.
pub type Place = (usize, usize);

/// A block's first position, and the number of its arguments.
pub type BlockStart = (usize, usize);

/// What an op that waits means for the context.
#[derive(Clone, Copy)]
pub struct Wait {
    /// Where the context goes on.
    pub position: usize,
    pub takes_answer: bool,
}

pub struct Map {
    pub code: usize,
    pub block: Option<BlockStart>,
    /// The slot of a method's home, if it has one.
    pub home: Option<Slot>,
    pub starts: HashMap<Place, Index>,
    /// An op that is missing here only passes its answer on to the caller, and has no context.
    pub waits: HashMap<Index, Wait>,
}

#[derive(Default)]
pub struct Translator {
    pub maps: HashMap<FunctionId, Map>,
    blocks: HashMap<(MethodId, BlockStart), (FunctionId, Type)>,
    /// For the places that the usual function never reaches, as a debugger or `mustBeBoolean` leaves them.
    detours: HashMap<(FunctionId, Place), FunctionId>,
}

impl Translator {
    pub fn translate(&mut self, o: &mut Objects, mirror: &mut Mirror, function: FunctionId) -> Attempt<()> {
        if self.maps.contains_key(&function) { Ok(()) } else { self.define(o, mirror, function, None, None) }
    }

    /// Translates those of the new methods that may fit a line, so that the compilers can tell.
    pub fn translate_short(&mut self, o: &mut Objects, mirror: &mut Mirror) -> Attempt<()> {
        for function in std::mem::take(&mut mirror.new_functions) {
            let object = o.root(mirror[mirror.code_of[&o.program[function].method]].root)?;
            let (_, bytes) = mirror::contents(o, object)?;
            if bytes.len() <= SHORT_BYTES && !bytes.contains(&137) {
                self.translate(o, mirror, function)?;
            }
        }
        Ok(())
    }

    pub fn block(
        &mut self,
        o: &mut Objects,
        mirror: &mut Mirror,
        method: MethodId,
        start: BlockStart,
    ) -> Attempt<(FunctionId, Type)> {
        if let Some(&block) = self.blocks.get(&(method, start)) {
            return Ok(block);
        }
        require(start.1 <= MAX_ARGUMENTS)?;
        let (function, ty) = new_block(o, method)?;
        self.blocks.insert((method, start), (function, ty));
        self.define(o, mirror, function, Some(start), None).map(|()| (function, ty))
    }

    /// A function like this one that has an op for the place, and that op.
    pub fn locate(
        &mut self,
        o: &mut Objects,
        mirror: &mut Mirror,
        function: FunctionId,
        place: Place,
    ) -> Attempt<(FunctionId, Index)> {
        self.translate(o, mirror, function)?;
        let &Map { code, block, ref starts, .. } = &self.maps[&function];
        if let Some(&at) = starts.get(&place) {
            return Ok((function, at));
        }
        if !self.detours.contains_key(&(function, place)) {
            let method = o.program[function].method;
            let detour = if block.is_some() { new_block(o, method)?.0 } else { o.program.new_function() };
            o.program[detour].method = method;
            require(place.1 + mirror[code].header.temporaries() <= MAX_FRAME)?;
            self.define(o, mirror, detour, block, Some(place))?;
            self.detours.insert((function, place), detour);
        }
        let detour = self.detours[&(function, place)];
        Ok((detour, self.maps[&detour].starts[&place]))
    }

    fn define(
        &mut self,
        o: &mut Objects,
        mirror: &mut Mirror,
        function: FunctionId,
        block: Option<BlockStart>,
        detour: Option<Place>,
    ) -> Attempt<()> {
        let method = o.program[function].method;
        let code = mirror.code_of[&method];
        let (object, header) = (o.root(mirror[code].root)?, mirror[code].header);
        let (literals, bytes) = mirror::contents(o, object)?;
        let integers = Vec::from_iter(literals[1..].iter().map(|literal| literal.as_small()));
        let bytecodes = Bytecodes { bytes: &bytes, integers: &integers };
        let quick = quick_answer(header.primitive()).filter(|_| block.is_none() && detour.is_none());
        let survey = if quick.is_some() { Survey::default() } else { bytecodes.survey(0, false) };
        let home = (block.is_none() && survey.is_shared).then_some(header.temporaries() + 1);
        let map = Map { code, block, home, starts: HashMap::new(), waits: HashMap::new() };
        mirror[code].is_translated = true;
        let (out, position, height, jumps) = Default::default();
        #[rustfmt::skip]
        let mut writer = Writer {
            translator: self, o, mirror, method, header, literals: &literals[1..], bytecodes, survey, map,
            out, position, height, jumps,
        };
        if let Some(answer) = quick { writer.quick(answer) } else { writer.whole(detour) }?;
        let Writer { map, out, .. } = writer;
        o.program.define(function, Variant::Fast, out);
        self.maps.insert(function, map);
        Ok(())
    }
}

fn new_block(o: &mut Objects, method: MethodId) -> Attempt<(FunctionId, Type)> {
    let mut captures = vec![Capture::Value; context::FIELDS];
    captures[context::RECEIVER] = Capture::Receiver;
    let (function, ty) = o.program.new_block(o.memory, method, o.program.block_classes[0], captures)?;
    o.model.set_kind(ty, Kind::Block);
    Ok((function, ty))
}

fn part(index: usize) -> Part {
    Part::Field(index as u32)
}

struct Writer<'w, 'a, 'm> {
    translator: &'w mut Translator,
    o: &'w mut Objects<'a, 'm>,
    mirror: &'w mut Mirror,
    method: MethodId,
    header: Header,
    literals: &'w [Value],
    bytecodes: Bytecodes<'w>,
    survey: Survey,
    map: Map,
    out: Bytecode,
    /// Of the instruction in hand.
    position: usize,
    height: usize,
    /// The ops whose targets are still to be filled in.
    jumps: Vec<(Index, Place)>,
}

/// Functions as a whole.
impl Writer<'_, '_, '_> {
    fn begin(&mut self) {
        let temporaries = self.header.temporaries();
        (self.out.arguments, self.out.slots, self.out.observed) = match (self.map.block, self.map.home) {
            (Some((_, arguments)), _) => (arguments, arguments + 1, Some(vec![0])),
            (None, Some(home)) => (self.header.arguments(), home + 1, Some(vec![0, home])),
            (None, None) => (self.header.arguments(), temporaries + 1, Some((0..=temporaries).collect())),
        };
        self.out.opens_home = self.map.home.is_some() && self.survey.returns_from_block;
        self.emit([if self.out.opens_home { Op::OpenHome } else { Op::Jump(1) }]);
    }

    fn quick(&mut self, answer: Source) -> Attempt<()> {
        self.begin();
        self.push(answer, 0)?;
        self.emit([Op::Return]);
        self.map.waits.clear();
        Ok(())
    }

    fn whole(&mut self, detour: Option<Place>) -> Attempt<()> {
        self.begin();
        let (entry, reentry) = match self.map.block {
            Some(start) => (start, Some(self.enter_block(start))),
            None => (self.enter_method().map(|()| (0, 0))?, None),
        };
        if self.bytecodes.survey(entry.0, false).sends {
            self.waiting(Op::Poll(Hidden::Poll.message()), entry.0, false);
        }
        let start = detour.unwrap_or(entry);
        while self.height != start.1 {
            self.emit([if self.height < start.1 { Op::Constant(self.o.nil()) } else { Op::Pop }]);
        }
        let (places, mut flows_to) = (self.reach(start), Some(start));
        for (&place, &(instruction, next)) in &places {
            flows_to.filter(|to| *to != place).into_iter().for_each(|to| self.jump(Op::Jump(0), to));
            (self.position, self.height) = place;
            self.map.starts.insert(place, self.out.ops.len());
            self.instruction(instruction, next)?;
            flows_to = self.out.ops[self.out.ops.len() - 1].falls_through().then_some((next, self.height));
        }
        flows_to.into_iter().for_each(|to| self.jump(Op::Jump(0), to));
        for (at, place) in std::mem::take(&mut self.jumps) {
            self.aim(at, self.map.starts[&place]);
        }
        if let Some(branch) = reentry {
            self.aim(branch, self.out.ops.len());
            self.height = 1;
            self.emit((1..=entry.1).map(Op::Load).chain([Op::Send(Hidden::Reenter(entry.1).message()), Op::Return]));
        }
        Ok(())
    }

    fn enter_method(&mut self) -> Attempt<()> {
        let (temporaries, nil) = (self.header.temporaries(), self.o.nil());
        (self.header.arguments()..temporaries).for_each(|index| self.emit([Op::Constant(nil), Op::Store(index + 1)]));
        if let Some(slot) = self.map.home {
            let new = Op::NewBlock { ty: self.o.home_type(temporaries)?, captures: home::TEMPORARIES + temporaries };
            self.emit([nil, count(self.map.code)].map(Op::Constant));
            self.emit((0..=temporaries).map(Op::Load).chain([new, Op::Store(slot)]));
        }
        // With the older homes off the stack, a return to one of them goes through the host.
        if self.header.primitive() == UNWIND_PRIMITIVE {
            self.emit([Op::Constant(Value(0))]);
            self.waiting(Op::Send(Hidden::ThisContext.message()), 0, false);
            self.emit([Op::Pop]);
        }
        Ok(())
    }

    /// Returns the branch that is taken if the block may be running.
    fn enter_block(&mut self, (position, arguments): BlockStart) -> Index {
        let running = self.o.boolean(true);
        self.position = position;
        // A field that is read straight from slot 0 would be taken for one that never changes.
        self.emit([Op::Load(0), Op::Dup, Op::Get(part(context::MARK)), Op::Constant(running), Op::Identical]);
        let branch = self.out.ops.len();
        self.emit([Op::Branch { sense: true, target: 0, guard: None }, Op::Pop]);
        self.mark(running);
        self.emit((1..=arguments).map(Op::Load));
        branch
    }

    /// Every place that control reaches from `start`, with its instruction and the position after that.
    fn reach(&self, start: Place) -> BTreeMap<Place, (Instruction, usize)> {
        let (mut places, mut waiting) = (BTreeMap::new(), vec![start]);
        while let Some(place @ (position, height)) = waiting.pop() {
            if places.contains_key(&place) {
                continue;
            }
            let (instruction, next) = self.bytecodes.decode(position);
            let after = self.effect(instruction).and_then(|(pops, pushes)| Some(height.checked_sub(pops)? + pushes));
            let Some(height) = after.filter(|height| height + self.header.temporaries() <= MAX_FRAME) else {
                places.insert(place, (Instruction::Invalid, next));
                continue;
            };
            places.insert(place, (instruction, next));
            match instruction {
                Instruction::Return(_) | Instruction::BlockReturn => {}
                Instruction::Jump(target) => waiting.push((target, height)),
                Instruction::Branch { target, .. } => waiting.extend([(target, height), (next, height)]),
                _ => waiting.push((next, height)),
            }
        }
        places
    }

    /// How many values it pops and pushes. `None` if it names what the method does not have.
    fn effect(&self, instruction: Instruction) -> Option<(usize, usize)> {
        let is_object = |index: usize| self.literals.get(index).is_some_and(|literal| literal.as_small().is_none());
        let exists = |variable| match variable {
            Variable::Field(_) => true,
            Variable::Temporary(index) => index < self.header.temporaries(),
            Variable::Shared(index) => is_object(index),
        };
        match instruction {
            Instruction::Push(Source::Variable(variable)) => exists(variable).then_some((0, 1)),
            Instruction::Push(Source::Literal(index)) => (index < self.literals.len()).then_some((0, 1)),
            Instruction::Push(_) | Instruction::ThisContext => Some((0, 1)),
            Instruction::Block { .. } => self.map.home.or(self.map.block.map(|it| it.0)).map(|_| (0, 1)),
            Instruction::Store { to, pops } => exists(to).then_some((1, usize::from(!pops))),
            Instruction::Pop | Instruction::Branch { .. } | Instruction::Return(None) | Instruction::BlockReturn => {
                Some((1, 0))
            }
            Instruction::Dup => Some((1, 2)),
            Instruction::Return(Some(_)) | Instruction::Jump(_) => Some((0, 0)),
            Instruction::Send { literal, arguments, .. } => {
                (is_object(literal) && arguments <= MAX_ARGUMENTS).then_some((arguments + 1, 1))
            }
            Instruction::Special(index) => {
                self.mirror.special_messages.get(index).map(|message| (message.arguments + 1, 1))
            }
            Instruction::Invalid => None,
        }
    }
}

/// Single instructions.
impl Writer<'_, '_, '_> {
    fn emit(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.height = self.height.wrapping_add_signed(op.effect());
            self.out.max_stack = self.out.max_stack.max(self.height);
            self.out.source_lines.push((self.header.first_pc() + self.position) as u32);
            self.out.ops.push(op);
        }
    }

    fn waiting(&mut self, op: Op, position: usize, takes_answer: bool) {
        self.map.waits.insert(self.out.ops.len(), Wait { position, takes_answer });
        self.emit([op]);
    }

    fn jump(&mut self, op: Op, to: Place) {
        self.jumps.push((self.out.ops.len(), to));
        self.emit([op]);
    }

    fn aim(&mut self, at: Index, to: Index) {
        if let Op::Jump(target) | Op::Branch { target, .. } = &mut self.out.ops[at] {
            *target = to;
        }
    }

    fn mark(&mut self, mark: Value) {
        self.emit([Op::Constant(mark), Op::Load(0), Op::Put(part(context::MARK))]);
    }

    /// Pushes what a block has captured, or in a method, what is in `slot`.
    fn own(&mut self, captured: usize, slot: Option<Slot>) {
        match slot.filter(|_| self.map.block.is_none()) {
            Some(slot) => self.emit([Op::Load(slot)]),
            None => self.emit([Op::Load(0), Op::Get(part(captured))]),
        }
    }

    fn receiver(&mut self) {
        self.own(context::RECEIVER, Some(0));
    }

    fn is_in_slot(&self, temporary: usize) -> bool {
        self.map.block.is_none() && self.survey.assigned_in_blocks >> temporary & 1 == 0
    }

    /// Whether the receiver may be a context or a process, and the field then one that only the host knows.
    fn is_guarded(&self, index: usize) -> bool {
        let (program, known) = (&*self.o.program, self.o.known());
        let holder = program[self.method].holder;
        let is_process = || program.ancestry(Some(holder)).any(|class| Some(class) == self.mirror.process);
        [known.context, known.block].iter().any(|&ty| program.inherits(ty, holder))
            || index == field::SUSPENDED_CONTEXT && is_process()
    }

    fn literal(&mut self, index: usize) -> Attempt<()> {
        let literal = self.literals[index];
        if !self.o.is_fixed(literal) {
            let method = self.o.global_of(self.mirror[self.map.code].root);
            // The elements come after the length, and the header is the first of them.
            self.emit([Op::Global(method), Op::Get(part(method::LITERALS)), Op::Get(part(index + 2))]);
            return Ok(());
        }
        if self.o.kind(literal)? == Kind::Float {
            let words = self.o.read(literal.at(picmode_runtime::abi::TYPE), 5)?;
            self.o.program.declare_constant(literal, &words);
        }
        self.mirror.named.extend(literal.as_small().is_none().then_some(literal));
        self.emit([Op::Constant(literal)]);
        Ok(())
    }

    fn push(&mut self, source: Source, next: usize) -> Attempt<()> {
        match source {
            Source::Variable(Variable::Field(index)) if self.is_guarded(index) => {
                self.receiver();
                self.emit([Op::Constant(count(index))]);
                self.waiting(Op::Send(Hidden::Get.message()), next, true);
            }
            Source::Variable(Variable::Field(index)) => {
                self.receiver();
                self.emit([Op::Get(part(index))]);
            }
            Source::Variable(Variable::Temporary(index)) if self.is_in_slot(index) => self.emit([Op::Load(index + 1)]),
            Source::Variable(Variable::Temporary(index)) => {
                self.own(context::HOME, self.map.home);
                self.emit([Op::Get(part(home::TEMPORARIES + index))]);
            }
            Source::Variable(Variable::Shared(index)) => {
                self.literal(index)?;
                self.emit([Op::Get(part(field::VALUE))]);
            }
            Source::Literal(index) => self.literal(index)?,
            Source::Receiver => self.receiver(),
            Source::Boolean(truth) => self.emit([Op::Constant(self.o.boolean(truth))]),
            Source::Nil => self.emit([Op::Constant(self.o.nil())]),
            Source::Integer(integer) => self.emit([Op::Constant(Value::small(integer))]),
        }
        Ok(())
    }

    /// A slot for a value on its way to another position of the stack.
    fn spare_slot(&mut self) -> Slot {
        let spare = self.map.block.map_or(self.header.temporaries() + 2, |(_, arguments)| arguments + 1);
        self.out.slots = spare + 1;
        spare
    }

    fn pop_into(&mut self, variable: Variable, next: usize) -> Attempt<()> {
        match variable {
            Variable::Field(index) if self.is_guarded(index) => {
                let spare = self.spare_slot();
                self.emit([Op::Store(spare)]);
                self.receiver();
                self.emit([Op::Constant(count(index)), Op::Load(spare)]);
                self.waiting(Op::Send(Hidden::Put.message()), next, false);
                self.emit([Op::Pop]);
            }
            Variable::Field(index) => {
                self.receiver();
                self.emit([Op::Put(part(index))]);
            }
            Variable::Temporary(index) if self.map.block.or(self.map.home.map(|_| (0, 0))).is_none() => {
                self.emit([Op::Store(index + 1)])
            }
            Variable::Temporary(index) => {
                if self.is_in_slot(index) {
                    self.emit([Op::Store(index + 1), Op::Load(index + 1)]);
                }
                self.own(context::HOME, self.map.home);
                self.emit([Op::Put(part(home::TEMPORARIES + index))]);
            }
            Variable::Shared(index) => {
                self.literal(index)?;
                self.emit([Op::Put(part(field::VALUE))]);
            }
        }
        Ok(())
    }

    fn new_block(&mut self, start: BlockStart) -> Attempt<()> {
        let (_, ty) = self.translator.block(self.o, self.mirror, self.method, start)?;
        self.own(context::HOME, self.map.home);
        match self.bytecodes.survey(start.0, true).returns_from_block {
            true if self.out.opens_home => self.emit([Op::Home]),
            true if self.map.block.is_some() => self.own(context::SERIAL, None),
            _ => self.emit([Op::Constant(Value(0))]),
        }
        self.receiver();
        self.emit([
            Op::Constant(self.o.boolean(false)),
            Op::Constant(self.o.nil()),
            Op::NewBlock { ty, captures: context::FIELDS },
        ]);
        Ok(())
    }

    fn leave(&mut self, is_from_method: bool, next: usize) {
        if self.map.block.is_some() {
            self.mark(self.o.nil());
        }
        if self.map.block.is_none() || !is_from_method {
            return self.emit([Op::Return]);
        }
        self.own(context::SERIAL, None);
        self.emit([Op::Load(0), Op::Constant(count(self.header.first_pc() + next)), Op::ReturnToHome]);
    }

    fn instruction(&mut self, instruction: Instruction, next: usize) -> Attempt<()> {
        match instruction {
            Instruction::Push(source) => self.push(source, next)?,
            Instruction::Store { to, pops } => {
                self.emit((!pops).then_some(Op::Dup));
                self.pop_into(to, next)?;
            }
            Instruction::Pop => self.emit([Op::Pop]),
            Instruction::Dup => self.emit([Op::Dup]),
            Instruction::ThisContext => {
                self.emit([Op::Constant(Value(0))]);
                self.waiting(Op::Send(Hidden::ThisContext.message()), next, true);
            }
            Instruction::Return(source) => {
                source.into_iter().try_for_each(|source| self.push(source, next))?;
                self.leave(true, next);
            }
            Instruction::BlockReturn => self.leave(false, next),
            Instruction::Send { literal, arguments, to_super } => {
                let selector = self.mirror.selector(self.o, self.literals[literal])?;
                self.waiting(Op::Send(Message { to_super, ..Message::new(selector, arguments) }), next, true);
            }
            Instruction::Special(IDENTICAL) => self.emit([Op::Identical]),
            Instruction::Special(CLASS) => self.emit([Op::Send(Hidden::Class.message())]),
            Instruction::Special(index) => {
                self.waiting(Op::Send(self.mirror.special_messages[index].clone()), next, true)
            }
            Instruction::Block { arguments, body } => self.new_block((body, arguments))?,
            Instruction::Jump(target) => {
                if target <= self.position {
                    self.waiting(Op::Poll(Hidden::Poll.message()), self.position, false);
                }
                self.jump(Op::Jump(0), (target, self.height));
            }
            Instruction::Branch { sense, target } => {
                let guard = GuardId(self.out.ops.len() as u32);
                self.out.guards.insert(guard, Guard::Send(Hidden::MustBeBoolean.message()));
                self.map.waits.insert(self.out.ops.len(), Wait { position: next, takes_answer: true });
                self.jump(Op::Branch { sense, target: 0, guard: Some(guard) }, (target, self.height - 1));
            }
            Instruction::Invalid => {
                self.emit([Op::Constant(Value(0)), Op::Send(Hidden::Invalid.message()), Op::Return])
            }
        }
        Ok(())
    }
}

/// The map of the function that a type of blocks runs.
pub fn map_of_block<'t>(o: &Objects, translator: &'t Translator, ty: Type) -> Attempt<&'t Map> {
    require(ty != types::SMALL_INTEGER)?;
    translator.maps.get(&o.program[ty].block.or_fail()?).or_fail()
}
