//! Compiles a resolved method or block to bytecode.
//!
//! Both variants of a function come from the same walk, so they agree on slots and on the stack at every guard.
//! An inlined control message has a guard and, in the general variant, the real send beside it.

use picmode_runtime::abi::{Part, Value};
use picmode_runtime::program::{Counter, Guard, Message, Op, Program, Variant};

use super::emitter::{Compiled, Compiler, Label};
use super::tree::{Choose, Constant, Count, Inlined, Node, Scope, Unit, Var, While};

/// With `may_halt`, every slot keeps its value for as long as the activation lasts.
pub fn compile(program: &Program, function: &Unit, variant: Variant, may_halt: bool) -> Compiled {
    let mut compiler = Compiler::new(program, function, variant);
    compiler.code.observed = may_halt.then(|| (0..compile(program, function, variant, false).code.slots).collect());
    compiler.function();
    compiler.finish()
}

impl Compiler<'_> {
    fn function(&mut self) {
        let scope = &self.function.scope;
        // Becomes `OpenHome` if a closure turns out to need it.
        let start = self.label();
        self.emit(Op::Jump(start));
        self.bind(start);
        self.code.slots = 1;
        self.slot_of.extend(self.slots[0].map(|var| (var, 0)));
        for &parameter in &scope.parameters {
            let slot = self.reserve(Some(parameter));
            if self.cells.contains(&parameter) {
                self.enclose(slot);
            }
        }
        // An observed slot is live before its variable is declared.
        for slot in self.code.observed.clone().into_iter().flatten().skip(self.slots.len()) {
            self.emit(self.constant(Constant::Nil));
            self.emit(Op::Store(slot));
        }
        let is_method = self.function.captures.is_none();
        self.body(scope, !is_method);
        if is_method {
            self.emit(Op::Load(0));
        }
        self.emit(Op::Return);
    }

    /// Declares a scope's locals, runs all its statements but the last, and hands that one to `finish`.
    fn body_with(&mut self, scope: &Scope, finish: impl FnOnce(&mut Self, &Node)) {
        let outer = self.slots.len();
        for &local in &scope.locals {
            self.emit(self.constant(Constant::Nil));
            self.declare(local);
        }
        let (last, others) = scope.statements.split_last().unwrap_or((&Node::Constant(Constant::Nil), &[]));
        others.iter().for_each(|statement| self.node(statement, false));
        finish(self, last);
        self.slots.truncate(outer);
    }

    fn body(&mut self, scope: &Scope, wanted: bool) {
        self.body_with(scope, |compiler, last| compiler.node(last, wanted));
    }

    /// Evaluates `node`, and pushes its value if that is `wanted`.
    fn node(&mut self, node: &Node, wanted: bool) {
        match node {
            Node::Constant(_) | Node::Read(_) | Node::Field(_) | Node::Block(_) if !wanted => return,
            Node::Constant(constant) => self.emit(self.constant(*constant)),
            Node::Read(var) => self.read(*var),
            Node::Block(scope) => self.closure(scope),
            Node::Field(index) => {
                self.read(Var::SELF);
                self.emit(Op::Get(Part::Field(*index)));
            }
            Node::Global(global) => self.emit(Op::Global(*global)),
            &Node::Unbound { global, name, line } => {
                self.read(Var::SELF);
                self.line = line;
                self.emit(Op::MaybeGlobal(global, Message::new("unknownGlobal:", 1), name));
            }
            Node::Send { message, operands, line } => {
                operands.iter().for_each(|operand| self.node(operand, true));
                self.line = *line;
                self.emit(Op::Send(message.clone()));
            }
            Node::Assign(_, value) | Node::AssignField(_, value) => return self.assign(node, value, wanted),
            Node::Choose(choose) => return self.choose(choose, wanted),
            Node::While(repeat) => return self.repeat(repeat, wanted),
            Node::Count(count) => return self.count(count, wanted),
            Node::Return(value, line) => {
                let is_own = self.function.scope.statements.last().is_some_and(|last| std::ptr::eq(last, node));
                self.leave(value, *line, is_own);
            }
            Node::Restart => {
                (0..self.height).for_each(|_| self.emit(Op::Pop));
                // Label 0 is the start of the function.
                self.emit(Op::Jump(0));
                self.emit(self.constant(Constant::Nil));
            }
        }
        if !wanted {
            self.emit(Op::Pop);
        }
    }

    fn assign(&mut self, target: &Node, value: &Node, wanted: bool) {
        self.node(value, true);
        if wanted {
            self.emit(Op::Dup);
        }
        match *target {
            Node::Assign(var, _) if self.in_cell(var) => {
                self.holder(var);
                self.emit(Op::Put(Part::Content));
            }
            Node::Assign(var, _) => self.emit(Op::Store(self.slot_of[&var])),
            Node::AssignField(index, _) => {
                self.read(Var::SELF);
                self.emit(Op::Put(Part::Field(index)));
            }
            _ => unreachable!("only called for assignments"),
        }
    }

    /// A `^` that is not the function's own is in an inlined block. All that can have run that get `escapedBlock:` alike.
    fn leave(&mut self, value: &Node, line: u32, is_own: bool) {
        self.node(value, true);
        self.line = line;
        if self.function.captures.is_none() {
            self.emit(Op::Return);
        } else {
            self.read(Var::HOME);
            self.emit(self.constant(if is_own { Constant::Nil } else { Constant::Boolean(true) }));
            self.emit(Op::Load(0));
            self.emit(Op::ReturnToHome);
        }
        // Never reached; it keeps the stack's height that of an expression.
        self.emit(self.constant(Constant::Nil));
    }

    /// Jumps to `target` if `condition` is `sense`. The last op emitted is the branch that holds `message`'s guard.
    fn branch(&mut self, condition: &Node, sense: bool, target: Label, message: &Inlined) {
        if let Node::Choose(choose) = condition
            && let Constant::Boolean(short_cut) = choose.otherwise
            && self.variant == Variant::Fast
        {
            // `and:` and `or:` jump straight to where their answer would lead.
            let (done, test) = (self.label(), self.label());
            self.branch(&choose.condition, short_cut, if short_cut == sense { target } else { done }, &choose.message);
            self.fast_guard(&choose.message, vec![test]);
            self.body_with(&choose.message.blocks[0], |compiler, last| compiler.branch(last, sense, target, message));
            self.labels[test] = self.code.ops.len() - 1;
            return self.bind(done);
        }
        self.node(condition, true);
        self.line = message.line;
        self.emit(Op::Branch { sense, target, guard: Some(message.guard) });
    }

    fn fast_guard(&mut self, message: &Inlined, after: Vec<Label>) {
        let mentioned = message.blocks.iter().flat_map(|block| &block.free);
        let slot = |var: &Var| self.capture(*var).map(|_| 0).or_else(|| self.slot_of.get(var).copied());
        let reads = mentioned.filter_map(slot).chain(self.code.observed.iter().flatten().copied()).collect();
        self.code.guards.insert(message.guard, Guard::Fast { reads, after });
    }

    /// Starts the code for a failed guard, which finds `operands` more values on the stack than there are now.
    fn general_guard(&mut self, message: &Inlined, operands: isize) {
        self.height += operands;
        self.line = message.line;
        let enter = self.label();
        for (slot, var) in self.slots.clone().into_iter().enumerate() {
            if var.is_some_and(|var| self.cells.contains(&var) && !self.fast_cells.contains(&var)) {
                self.enclose(slot);
            }
        }
        let send = self.label();
        self.code.guards.insert(message.guard, Guard::General { send, enter });
    }

    fn send(&mut self, message: &Inlined, operands: usize, wanted: bool) {
        message.blocks.iter().for_each(|block| self.closure(block));
        let arguments = operands - 1 + message.blocks.len();
        self.emit(Op::Send(Message::new(message.selector.clone(), arguments)));
        if !wanted {
            self.emit(Op::Pop);
        }
    }

    /// Ends an inlined message at `end`, with the real send beside it.
    fn conclude(&mut self, message: &Inlined, operands: usize, end: Label, wanted: bool) {
        if self.variant == Variant::Fast {
            self.fast_guard(message, vec![end]);
        } else {
            self.emit(Op::Jump(end));
            self.general_guard(message, operands as isize - isize::from(wanted));
            self.send(message, operands, wanted);
        }
        self.bind(end);
    }

    fn choose(&mut self, choose: &Choose, wanted: bool) {
        let Choose { message, condition, sense, otherwise } = choose;
        let end = self.label();
        let has_else = wanted || message.blocks.len() == 2;
        let other = if has_else { self.label() } else { end };
        self.branch(condition, !sense, other, message);
        self.body(&message.blocks[0], wanted);
        if has_else {
            self.emit(Op::Jump(end));
            self.height -= isize::from(wanted);
            self.bind(other);
            match message.blocks.get(1) {
                Some(block) => self.body(block, wanted),
                None => self.emit(self.constant(*otherwise)),
            }
        }
        self.conclude(message, 1, end, wanted);
    }

    fn repeat(&mut self, repeat: &While, wanted: bool) {
        let While { message, condition, sense, body, stop } = repeat;
        let (top, turn, end) = (self.label(), self.label(), self.label());
        self.body_with(condition, |compiler, last| compiler.branch(last, !sense, end, message));
        self.bind(turn);
        self.body(body, false);
        self.emit(Op::Jump(top));
        if self.variant == Variant::Fast {
            self.fast_guard(message, Vec::new());
            // The general variant has one more variable here, and both must have as many slots.
            self.code.slots = self.code.slots.max(self.slots.len() + 1);
        } else {
            self.general_guard(message, 1);
            if !sense {
                self.emit(Op::Send(Message::new("not", 0)));
            }
            self.emit(self.constant(Constant::Boolean(false)));
            self.declare(*stop);
            self.send(message, 1, false);
            self.read(*stop);
            self.emit(Op::Branch { sense: false, target: turn, guard: None });
            self.slots.pop();
        }
        self.bind(end);
        self.node(&repeat.answer(), wanted);
    }

    fn count(&mut self, count: &Count, wanted: bool) {
        let Count { message, operands, step } = count;
        let (block, outer, end) = (&message.blocks[0], self.slots.len(), self.label());
        operands.iter().for_each(|operand| self.node(operand, true));
        self.line = message.line;
        self.emit(Op::GuardIntegers { count: operands.len(), guard: message.guard });
        let counter = Counter { value: self.reserve(None), limit: self.reserve(None), step: *step };
        let (receiver, other) = match operands.len() {
            2 => (counter.value, counter.limit),
            _ => {
                self.emit(self.constant(Constant::Literal(Value::small(1))));
                (counter.limit, counter.value)
            }
        };
        self.emit(Op::Store(other));
        if wanted {
            self.emit(Op::Dup);
        }
        self.emit(Op::Store(receiver));
        self.emit(Op::CountFirst(counter, end));
        let top = self.label();
        if let Some(&parameter) = block.parameters.first() {
            self.emit(Op::LoadInteger(counter.value));
            self.declare(parameter);
        }
        self.body(block, false);
        self.emit(Op::CountNext(counter, top));
        self.slots.truncate(outer);
        self.conclude(message, operands.len(), end, wanted);
    }
}
