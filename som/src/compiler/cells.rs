//! Finds the variables that must live in a heap cell.
//!
//! A closure holds copies of the variables it uses. That is right unless the variable changes once it is copied, so
//! exactly those are put in cells, and the closure copies the cell. All others stay in registers and the frame.

use std::collections::HashSet;

use picmode_runtime::program::Variant;

use super::tree::{Inlined, Node, Scope, Unit, Var};

/// The variables that need a cell in a function.
pub fn cells(function: &Unit, variant: Variant) -> HashSet<Var> {
    let mut finder = Finder { variant, copied: HashSet::new(), cells: HashSet::new() };
    finder.body(&function.scope, function.captures.is_some());
    finder.cells
}

/// Walks a function in the order that it runs.
struct Finder {
    variant: Variant,
    copied: HashSet<Var>,
    cells: HashSet<Var>,
}

impl Finder {
    fn body(&mut self, scope: &Scope, wanted: bool) {
        let last = scope.statements.len().saturating_sub(1);
        scope.statements.iter().enumerate().for_each(|(index, node)| self.node(node, wanted && index == last));
    }

    fn node(&mut self, node: &Node, wanted: bool) {
        match node {
            Node::Constant(_) | Node::Read(_) | Node::Field(_) | Node::Global(_) | Node::Unbound { .. } => {}
            Node::Restart => {}
            Node::AssignField(_, value) | Node::Return(value, _) => self.node(value, true),
            Node::Send { operands, .. } => operands.iter().for_each(|operand| self.node(operand, true)),
            Node::Block(block) if wanted => self.closure(block),
            Node::Block(_) => {}
            Node::Assign(var, value) => {
                self.node(value, true);
                self.assign(var);
            }
            Node::Choose(choose) => {
                self.node(&choose.condition, true);
                self.fallback(&choose.message);
                choose.message.blocks.iter().for_each(|arm| self.body(arm, wanted));
            }
            Node::While(repeat) => {
                self.fallback(&repeat.message);
                self.repeated(&[(&repeat.condition, true), (&repeat.body, false)]);
                self.node(&repeat.answer(), wanted);
            }
            Node::Count(count) => {
                count.operands.iter().for_each(|operand| self.node(operand, true));
                self.fallback(&count.message);
                self.repeated(&[(&count.message.blocks[0], false)]);
            }
        }
    }

    fn assign(&mut self, var: &Var) {
        if self.copied.contains(var) {
            self.cells.insert(*var);
        }
    }

    fn closure(&mut self, block: &Scope) {
        self.copied.extend(&block.free);
        self.cells.extend(&block.assigned);
    }

    fn fallback(&mut self, message: &Inlined) {
        if self.variant == Variant::General {
            message.blocks.iter().for_each(|block| self.closure(block));
        }
    }

    /// The next turn's assignments come after this turn's copies. A loop's own variables are new each turn.
    fn repeated(&mut self, parts: &[(&Scope, bool)]) {
        parts.iter().for_each(|(part, wanted)| self.body(part, *wanted));
        parts.iter().flat_map(|(part, _)| &part.assigned).for_each(|var| self.assign(var));
    }
}
