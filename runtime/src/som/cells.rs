//! Finds the variables that must live in a heap cell.
//!
//! A closure holds copies of the variables it uses. That is right unless the variable changes once it is copied, so
//! exactly those are put in cells, and the closure copies the cell. All others stay in registers and the frame.

use std::collections::HashSet;

use super::bytecode::Variant;
use super::tree::{Message, Node, Scope, Var};

/// The variables that need a cell when `scope` runs as a function of its own.
pub(super) fn cells(scope: &Scope, variant: Variant) -> HashSet<Var> {
    let mut finder = Finder { variant, copied: HashSet::new(), cells: HashSet::new() };
    finder.nodes(&scope.statements);
    finder.cells
}

/// Walks a function in the order that it runs.
struct Finder {
    variant: Variant,
    copied: HashSet<Var>,
    cells: HashSet<Var>,
}

impl Finder {
    fn nodes(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Constant(_) | Node::Read(_) | Node::Field(_) | Node::Global { .. } | Node::Restart => {}
            Node::AssignField(_, value) | Node::Return(value, _) => self.node(value),
            Node::Send { operands, .. } => self.nodes(operands),
            Node::Block(block) => self.closure(block),
            Node::Assign(var, value) => {
                self.node(value);
                self.assign(var);
            }
            Node::Choose(choose) => {
                self.node(&choose.condition);
                self.fallback(&choose.message);
                choose.message.blocks.iter().for_each(|arm| self.nodes(&arm.statements));
            }
            Node::While(repeat) => {
                self.fallback(&repeat.message);
                self.repeated(&[&repeat.condition, &repeat.body]);
            }
            Node::Count(count) => {
                self.nodes(&count.operands);
                self.fallback(&count.message);
                self.repeated(&[&count.message.blocks[0]]);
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

    fn fallback(&mut self, message: &Message) {
        if self.variant == Variant::General {
            message.blocks.iter().for_each(|block| self.closure(block));
        }
    }

    /// The next turn's assignments come after this turn's copies. A loop's own variables are new each turn.
    fn repeated(&mut self, parts: &[&Scope]) {
        parts.iter().for_each(|part| self.nodes(&part.statements));
        parts.iter().flat_map(|part| &part.assigned).for_each(|var| self.assign(var));
    }
}
