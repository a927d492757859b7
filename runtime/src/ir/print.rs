//! A graph as text.

use std::fmt::{Display, Formatter, Result};

use super::graph::{Graph, Inst, Kind, Location};
use super::op::{Cond, Op};
use super::value::Value;
use crate::program::Message;

impl Display for Location {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Location::Register(register) => write!(f, "{register}"),
            Location::Slot(slot) => write!(f, "[{slot}]"),
            Location::Wide(slot) => write!(f, "[[{slot}]]"),
            Location::Constant(word) => write!(f, "{word:#x}"),
            Location::Virtual(object) => write!(f, "v{}", object.0),
        }
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Op::Guard(Cond::Is(types)) => write!(f, "Guard(Is {types})"),
            Op::Branch(Cond::Is(types)) => write!(f, "Branch(Is {types})"),
            Op::Send(Message { selector, .. }, _) => write!(f, "Send(#{selector})"),
            Op::Integer { operation, checked, .. } => {
                write!(f, "{operation:?}{}", if *checked { "Checked" } else { "" })
            }
            Op::OpenHome { .. } => write!(f, "OpenHome"),
            Op::Alu(op) | Op::Fpu(op) => write!(f, "{}", op.mnemonic()),
            Op::AluImmediate(op, immediate) => write!(f, "{}({immediate})", op.mnemonic()),
            other => write!(f, "{other:?}"),
        }
    }
}

impl Graph {
    fn list(&self, values: &[Value], locations: &[Location]) -> String {
        let name = |(index, &value): (usize, &Value)| match (self[value].kind, locations.get(index)) {
            (Kind::Constant(_), _) if value == self.nil() => "nil".to_owned(),
            (Kind::Constant(_), _) if value == self.boolean(true) => "true".to_owned(),
            (Kind::Constant(_), _) if value == self.boolean(false) => "false".to_owned(),
            (Kind::Constant(word), _) => format!("{word:#x}"),
            (Kind::Virtual(_), _) | (_, None) => format!("v{}", value.0),
            (_, Some(location)) => format!("v{}:{location}", value.0),
        };
        values.iter().enumerate().map(name).collect::<Vec<_>>().join(", ")
    }

    fn write_inst(&self, f: &mut Formatter<'_>, inst: &Inst) -> Result {
        let placed = inst.placed.as_deref().cloned().unwrap_or_default();
        for (to, from) in &placed.moves {
            writeln!(f, "    {to} <- {from}")?;
        }
        let results: Vec<Location> = placed.results.iter().copied().map(Location::Register).collect();
        let equals = if inst.results.is_empty() { "" } else { " = " };
        let operands = self.list(&inst.operands, &placed.operands);
        write!(f, "    {}{equals}{} {operands}", self.list(&inst.results, &results), inst.op)?;
        if let Some(state) = inst.state.as_ref().filter(|state| !state.values.is_empty()) {
            let frames: Vec<String> = state.frame.chain().iter().map(|frame| frame.at.to_string()).collect();
            write!(f, "  ; at {}: {}", frames.join(">"), self.list(&state.values, &placed.state))?;
            state.objects.iter().try_for_each(|(object, words)| write!(f, "; v{} is {words:?}", object.0))?;
        }
        Ok(())
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (index, block) in self.blocks.iter().enumerate() {
            write!(f, "b{index}({}):", self.list(&block.parameters, &block.locations))?;
            for inst in &block.insts {
                writeln!(f)?;
                self.write_inst(f, inst)?;
            }
            block.successors.iter().try_for_each(|to| write!(f, " -> b{to}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
