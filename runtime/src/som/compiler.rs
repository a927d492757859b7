//! Compiles a resolved method or block to bytecode.
//!
//! Both variants of a function come from the same walk, so they agree on slots and on the stack at every guard.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::bytecode::{Capture, Code, Counter, Function, Guard, Index, Op, Part, Slot, Variant};
use super::cells::cells;
use super::tree::{Choose, Constant, Count, Message, Node, Scope, Var, While};

pub(crate) fn compile(function: &Function, variant: Variant) -> Code {
    let scope = &function.scope;
    let code = Code { arguments: scope.parameters.len(), ..Code::default() };
    let mut compiler = Compiler {
        function,
        variant,
        code,
        cells: cells(scope, variant),
        fast_cells: cells(scope, Variant::Fast),
        slots: vec![function.captures.is_none().then_some(Var::SELF)],
        slot_of: HashMap::new(),
        height: 0,
        line: scope.line,
        labels: Vec::new(),
    };
    compiler.function();
    compiler.link()
}

/// Until [`Compiler::link`], jumps name labels.
type Label = Index;

struct Compiler<'a> {
    function: &'a Function,
    variant: Variant,
    code: Code,
    cells: HashSet<Var>,
    fast_cells: HashSet<Var>,
    /// The slots in scope, and the variable in each.
    slots: Vec<Option<Var>>,
    slot_of: HashMap<Var, Slot>,
    height: isize,
    line: u32,
    labels: Vec<Index>,
}

impl Compiler<'_> {
    fn emit(&mut self, op: Op) {
        self.height += op.effect();
        self.code.max_stack = self.code.max_stack.max(self.height as usize);
        self.code.ops.push(op);
        self.code.lines.push(self.line);
    }

    fn label(&mut self) -> Label {
        self.labels.push(self.code.ops.len());
        self.labels.len() - 1
    }

    fn bind(&mut self, label: Label) {
        self.labels[label] = self.code.ops.len();
    }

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
        let is_method = self.function.captures.is_none();
        self.body(scope, !is_method);
        if is_method {
            self.emit(Op::Load(0));
        }
        self.emit(Op::Return);
    }

    fn link(mut self) -> Code {
        for op in &mut self.code.ops {
            if let Op::Jump(to) | Op::Branch { target: to, .. } | Op::CountFirst(_, to) | Op::CountNext(_, to) = op {
                *to = self.labels[*to];
            }
        }
        for guard in self.code.guards.values_mut() {
            match guard {
                Guard::Fast { after, .. } => after.iter_mut().for_each(|to| *to = self.labels[*to]),
                Guard::General { send, enter } => (*send, *enter) = (self.labels[*send], self.labels[*enter]),
            }
        }
        if self.code.opens_home {
            self.code.ops[0] = Op::OpenHome;
        }
        self.code
    }

    fn reserve(&mut self, var: Option<Var>) -> Slot {
        let slot = self.slots.len();
        self.slots.push(var);
        self.slot_of.extend(var.map(|var| (var, slot)));
        self.code.slots = self.code.slots.max(slot + 1);
        slot
    }

    /// Pops the first value of a new variable. Each turn of a loop comes here, and so gets its own cell.
    fn declare(&mut self, var: Var) {
        if self.cells.contains(&var) {
            self.emit(Op::NewCell);
        }
        let slot = self.reserve(Some(var));
        self.emit(Op::Store(slot));
    }

    fn enclose(&mut self, slot: Slot) {
        [Op::Load(slot), Op::NewCell, Op::Store(slot)].into_iter().for_each(|op| self.emit(op));
    }

    fn capture(&self, var: Var) -> Option<(u32, bool)> {
        let captures = self.function.captures.as_ref()?;
        let index = captures.binary_search_by_key(&var, |capture| capture.var).ok()?;
        Some((index as u32, captures[index].in_cell))
    }

    fn in_cell(&self, var: Var) -> bool {
        self.capture(var).map_or_else(|| self.cells.contains(&var), |(_, in_cell)| in_cell)
    }

    /// Pushes what holds the variable: its cell if it has one, else its value.
    fn holder(&mut self, var: Var) {
        if let Some((index, _)) = self.capture(var) {
            self.emit(Op::Load(0));
            self.emit(Op::Get(Part::Field(index)));
        } else if var == Var::HOME {
            self.code.opens_home = true;
            self.emit(Op::Home);
        } else {
            self.emit(Op::Load(self.slot_of[&var]));
        }
    }

    fn read(&mut self, var: Var) {
        self.holder(var);
        if self.in_cell(var) {
            self.emit(Op::Get(Part::Content));
        }
    }

    fn closure(&mut self, scope: &Rc<Scope>) {
        let captures = scope.free.iter().map(|&var| Capture { var, in_cell: self.in_cell(var) }).collect();
        scope.free.iter().for_each(|&var| self.holder(var));
        self.emit(Op::NewBlock(Function { scope: scope.clone(), captures: Some(captures) }));
    }

    /// Declares a scope's locals, runs all its statements but the last, and hands that one to `finish`.
    fn body_with(&mut self, scope: &Scope, finish: impl FnOnce(&mut Self, &Node)) {
        let outer = self.slots.len();
        for &local in &scope.locals {
            self.emit(Op::Constant(Constant::Nil));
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
            Node::Constant(constant) => self.emit(Op::Constant(constant.clone())),
            Node::Read(var) => self.read(*var),
            Node::Block(scope) => self.closure(scope),
            Node::Field(index) => {
                self.read(Var::SELF);
                self.emit(Op::Get(Part::Field(*index)));
            }
            Node::Global { name, bound: true, .. } => self.emit(Op::Global(name.clone())),
            Node::Global { name, line, .. } => {
                self.read(Var::SELF);
                self.line = *line;
                self.emit(Op::MaybeGlobal(name.clone()));
            }
            Node::Send { selector, operands, to_super, line } => {
                operands.iter().for_each(|operand| self.node(operand, true));
                self.line = *line;
                self.emit(Op::Send { selector: selector.clone(), arguments: operands.len() - 1, to_super: *to_super });
            }
            Node::Assign(_, value) | Node::AssignField(_, value) => return self.assign(node, value, wanted),
            Node::Choose(choose) => return self.choose(choose, wanted),
            Node::While(repeat) => return self.repeat(repeat, wanted),
            Node::Count(count) => return self.count(count, wanted),
            Node::Return(value, line) => self.leave(value, *line),
            Node::Restart => {
                (0..self.height).for_each(|_| self.emit(Op::Pop));
                // Label 0 is the start of the function.
                self.emit(Op::Jump(0));
                self.emit(Op::Constant(Constant::Nil));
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

    fn leave(&mut self, value: &Node, line: u32) {
        self.node(value, true);
        self.line = line;
        if self.function.captures.is_none() {
            self.emit(Op::Return);
        } else {
            self.read(Var::HOME);
            self.read(Var::SELF);
            self.emit(Op::Load(0));
            self.emit(Op::ReturnToHome);
        }
        // Never reached; it keeps the stack's height that of an expression.
        self.emit(Op::Constant(Constant::Nil));
    }

    /// Jumps to `target` if `condition` is `sense`. The last op emitted is the branch that holds `message`'s guard.
    fn branch(&mut self, condition: &Node, sense: bool, target: Label, message: &Message) {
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

    fn fast_guard(&mut self, message: &Message, after: Vec<Label>) {
        let mentioned = message.blocks.iter().flat_map(|block| &block.free);
        let slot = |var: &Var| self.capture(*var).map(|_| 0).or_else(|| self.slot_of.get(var).copied());
        let reads = mentioned.filter_map(slot).collect();
        self.code.guards.insert(message.guard, Guard::Fast { reads, after });
    }

    /// Starts the code for a failed guard, which finds `operands` more values on the stack than there are now.
    fn general_guard(&mut self, message: &Message, operands: isize) {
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

    fn send(&mut self, message: &Message, operands: usize, wanted: bool) {
        message.blocks.iter().for_each(|block| self.closure(block));
        let arguments = operands - 1 + message.blocks.len();
        self.emit(Op::Send { selector: message.selector.clone(), arguments, to_super: false });
        if !wanted {
            self.emit(Op::Pop);
        }
    }

    /// Ends an inlined message at `end`, with the real send beside it.
    fn finish(&mut self, message: &Message, operands: usize, end: Label, wanted: bool) {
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
                None => self.emit(Op::Constant(otherwise.clone())),
            }
        }
        self.finish(message, 1, end, wanted);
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
                self.emit(Op::Send { selector: "not".into(), arguments: 0, to_super: false });
            }
            self.emit(Op::Constant(Constant::Boolean(false)));
            self.declare(*stop);
            self.send(message, 1, false);
            self.read(*stop);
            self.emit(Op::Branch { sense: false, target: turn, guard: None });
            self.slots.pop();
        }
        self.bind(end);
        self.node(&Node::Constant(Constant::Nil), wanted);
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
                self.emit(Op::Constant(Constant::Small(1)));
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
        self.finish(message, operands.len(), end, wanted);
    }
}
