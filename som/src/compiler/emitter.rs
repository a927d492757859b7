//! One function's bytecode in the making: its labels, its slots, and where each variable lives.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use picmode_runtime::abi::{Part, Type};
use picmode_runtime::program::{Bytecode, Guard, Index, Op, Program, Slot, Variant};

use super::cells::cells;
use super::tree::{Captured, Constant, Holder, Scope, Unit, Var};

/// Until [`Compiler::finish`], jumps name labels.
pub type Label = Index;

/// The variables in scope at each op that can call.
pub type Visible = Vec<(Index, Vec<(Var, Holder)>)>;

pub struct Compiled {
    pub code: Bytecode,
    /// The blocks that it makes closures of, each with the op that still lacks their type.
    pub blocks: Vec<(Index, Unit)>,
    pub visible: Visible,
}

pub struct Compiler<'a> {
    pub function: &'a Unit,
    pub variant: Variant,
    pub code: Bytecode,
    /// The ops that make closures, which have no type yet.
    pub blocks: Vec<(Index, Unit)>,
    pub program: &'a Program,
    pub cells: HashSet<Var>,
    pub fast_cells: HashSet<Var>,
    /// The slots in scope, and the variable in each.
    pub slots: Vec<Option<Var>>,
    pub slot_of: HashMap<Var, Slot>,
    pub height: isize,
    pub line: u32,
    pub labels: Vec<Index>,
    visible: Visible,
}

impl<'a> Compiler<'a> {
    pub fn new(program: &'a Program, function: &'a Unit, variant: Variant) -> Compiler<'a> {
        let scope = &function.scope;
        let code = Bytecode { arguments: scope.parameters.len(), ..Bytecode::default() };
        Compiler {
            function,
            variant,
            code,
            blocks: Vec::new(),
            program,
            cells: cells(function, variant),
            fast_cells: cells(function, Variant::Fast),
            slots: vec![function.captures.is_none().then_some(Var::SELF)],
            slot_of: HashMap::new(),
            height: 0,
            line: scope.line,
            labels: Vec::new(),
            visible: Vec::new(),
        }
    }

    pub fn constant(&self, constant: Constant) -> Op {
        Op::Constant(match constant {
            Constant::Nil => self.program.nil,
            Constant::Boolean(truth) => self.program.booleans[usize::from(truth)],
            Constant::Literal(value) => value,
        })
    }

    pub fn emit(&mut self, op: Op) {
        if self.code.observed.is_some() && matches!(op, Op::Send(_) | Op::MaybeGlobal(..)) {
            let captures =
                self.function.captures.iter().flatten().zip(0..).map(|(it, index)| (it.var, Holder::Capture(index)));
            let slots = self.slots.iter().enumerate().filter_map(|(slot, var)| Some(((*var)?, Holder::Slot(slot))));
            self.visible.push((self.code.ops.len(), captures.chain(slots).collect()));
        }
        self.height += op.effect();
        self.code.max_stack = self.code.max_stack.max(self.height as usize);
        self.code.ops.push(op);
        self.code.source_lines.push(self.line);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(self.code.ops.len());
        self.labels.len() - 1
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label] = self.code.ops.len();
    }

    pub fn finish(mut self) -> Compiled {
        for op in &mut self.code.ops {
            if let Op::Jump(to) | Op::Branch { target: to, .. } | Op::CountFirst(_, to) | Op::CountNext(_, to) = op {
                *to = self.labels[*to];
            }
        }
        for guard in self.code.guards.values_mut() {
            match guard {
                Guard::Send(_) => {}
                Guard::Fast { after, .. } => after.iter_mut().for_each(|to| *to = self.labels[*to]),
                Guard::General { send, enter } => (*send, *enter) = (self.labels[*send], self.labels[*enter]),
            }
        }
        if self.code.opens_home {
            self.code.ops[0] = Op::OpenHome;
        }
        Compiled { code: self.code, blocks: self.blocks, visible: self.visible }
    }

    pub fn reserve(&mut self, var: Option<Var>) -> Slot {
        let slot = self.slots.len();
        self.slots.push(var);
        self.slot_of.extend(var.map(|var| (var, slot)));
        self.code.slots = self.code.slots.max(slot + 1);
        slot
    }

    /// Pops the first value of a new variable. Each turn of a loop comes here, and so gets its own cell.
    pub fn declare(&mut self, var: Var) {
        if self.cells.contains(&var) {
            self.emit(Op::NewCell);
        }
        let slot = self.reserve(Some(var));
        self.emit(Op::Store(slot));
    }

    pub fn enclose(&mut self, slot: Slot) {
        [Op::Load(slot), Op::NewCell, Op::Store(slot)].into_iter().for_each(|op| self.emit(op));
    }

    pub fn capture(&self, var: Var) -> Option<(u32, bool)> {
        let captures = self.function.captures.as_ref()?;
        let index = captures.binary_search_by_key(&var, |capture| capture.var).ok()?;
        Some((index as u32, captures[index].in_cell))
    }

    pub fn in_cell(&self, var: Var) -> bool {
        self.capture(var).map_or_else(|| self.cells.contains(&var), |(_, in_cell)| in_cell)
    }

    /// Pushes what holds the variable: its cell if it has one, else its value.
    pub fn holder(&mut self, var: Var) {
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

    pub fn read(&mut self, var: Var) {
        self.holder(var);
        if self.in_cell(var) {
            self.emit(Op::Get(Part::Content));
        }
    }

    pub fn closure(&mut self, scope: &Rc<Scope>) {
        let captures = scope.free.iter().map(|&var| Captured { var, in_cell: self.in_cell(var) }).collect();
        scope.free.iter().for_each(|&var| self.holder(var));
        self.blocks.push((self.code.ops.len(), Unit { scope: scope.clone(), captures: Some(captures) }));
        self.emit(Op::NewBlock { ty: Type::default(), captures: scope.free.len() });
    }
}
