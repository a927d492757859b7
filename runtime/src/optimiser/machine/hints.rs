//! Which register or slot a value should get, so that it need not be moved.

use super::conventions::{allocatable, convention};
use super::holdings::Holdings;
use crate::abi::Reg;
use crate::ir::{Graph, Location, Op, Value};

pub struct Hints<'g> {
    graph: &'g Graph,
    /// The parameter that each value is passed to.
    passed_to: Vec<Option<Value>>,
    /// Where each value is wanted, or has been.
    register_hint: Vec<Option<Reg>>,
    slot_hint: Vec<Option<Location>>,
}

impl<'g> Hints<'g> {
    pub fn of(graph: &'g Graph) -> Hints<'g> {
        let values = graph.values.len();
        let (mut passed_to, mut register_hint) = (vec![None; values], vec![None; values]);
        for block in graph.blocks.iter().rev() {
            for inst in block.insts.iter().rev() {
                if let Some((registers, _)) = convention(inst) {
                    inst.operands.iter().zip(registers).for_each(|(v, &to)| register_hint[v.index()] = Some(to));
                } else if inst.op == Op::Jump {
                    let parameters = &graph.blocks[block.successors[0]].parameters;
                    inst.operands.iter().zip(parameters).for_each(|(from, &to)| passed_to[from.index()] = Some(to));
                }
            }
        }
        Hints { graph, passed_to, register_hint, slot_hint: vec![None; values] }
    }

    /// A value, and the first few parameters that it flows to.
    fn kin(&self, value: Value) -> impl Iterator<Item = usize> {
        let next = |value: &Value| self.passed_to[value.index()].filter(|_| self.graph.constant(*value).is_none());
        std::iter::successors(Some(value), next).take(4).map(Value::index)
    }

    pub fn choose_register(&self, value: Value, is_usable: impl Fn(Reg) -> bool) -> Option<Reg> {
        let hints = self.kin(value).filter_map(|kin| self.register_hint[kin]);
        hints.chain(allocatable(self.graph.is_double(value))).find(|&register| is_usable(register))
    }

    pub fn choose_slot(&self, value: Value, holdings: &Holdings) -> Location {
        holdings.free_slot(self.graph.is_double(value), self.kin(value).filter_map(|kin| self.slot_hint[kin]))
    }

    /// Makes a place the first choice for the value, and for a parameter that it is passed to and that has none yet.
    pub fn remember(&mut self, value: Value, location: Location) {
        let parameter = self.kin(value).nth(1);
        match location {
            Location::Register(register) => {
                self.register_hint[value.index()] = Some(register);
                parameter.into_iter().for_each(|to| _ = self.register_hint[to].get_or_insert(register));
            }
            Location::Slot(_) | Location::Wide(_) => self.slot_hint[value.index()] = Some(location),
            _ => {}
        }
    }
}
