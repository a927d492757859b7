//! What the optimiser says of addresses in its code.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use crate::abi::{A0, Type, object, registers, types};
use crate::choices::Level;
use crate::code::{Place, Safepoint};
use crate::ir::{Cause, Frame, Graph, Inst, Kind, Location, Value, words_and_original};
use crate::program::{Assumption, Change, FunctionId, Index, Position, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Current,
    /// Its activations run on, but no new one enters.
    Retired,
    /// Its activations give up as soon as they are returned to.
    Invalid,
}

/// The tag of the first word of what one compile has made.
pub struct Unit {
    pub function: FunctionId,
    /// The op at which it takes over an activation, unless it is for calls.
    pub start: Option<Index>,
    pub level: Level,
    pub assumptions: HashSet<Assumption>,
    pub status: Cell<Status>,
}

impl Unit {
    pub fn is_broken_by(&self, program: &Program, change: &Change) -> bool {
        self.assumptions.iter().any(|assumption| program.breaks(change, assumption))
    }
}

/// A side exit: the tag of an instruction that traps if its check fails.
#[derive(Clone)]
pub struct Exit {
    pub unit: Rc<Unit>,
    pub place: Place,
    pub made_for: Option<Position>,
    pub frame: Rc<Frame>,
    pub cause: Cause,
    pub values: Vec<Location>,
    /// The objects to make, or with no type the homes, and where their words are among `values`.
    pub objects: Vec<(Value, Option<Type>, Range<usize>)>,
    /// Where the doubles among them that may exist already have their originals.
    pub originals: HashMap<Value, Location>,
    pub roots: Vec<Location>,
    /// For a guard that is a send: the types that have an empty line.
    pub allowed: Vec<Type>,
}

impl Exit {
    pub fn new(unit: Rc<Unit>, graph: &Graph, inst: &Inst, place: Place) -> Exit {
        let (Some(state), Some(placed)) = (&inst.state, &inst.placed) else {
            unreachable!("the verifiers demand both")
        };
        let pointers = state.values.iter().zip(&placed.state).filter(|(value, _)| graph[**value].kind == Kind::Tagged);
        let answer = state.frame.awaits.then_some(Location::Register(A0));
        let (mut objects, mut originals) = (Vec::new(), HashMap::new());
        for (object, range) in &state.objects {
            let Kind::Virtual(ty) = graph[*object].kind else {
                unreachable!("a state describes no object that is made")
            };
            let all = &placed.state[range.clone()];
            let (words, original) = ty.map_or((all, None), |ty| words_and_original(ty, all));
            objects.push((*object, ty, range.start..range.start + words.len()));
            originals.extend(original.map(|original| (*object, *original)));
        }
        Exit {
            unit,
            place,
            made_for: state.made_for,
            frame: state.frame.clone(),
            cause: state.cause,
            values: placed.state.clone(),
            objects,
            originals,
            roots: pointers.map(|(_, location)| *location).chain(answer).collect(),
            allowed: Vec::new(),
        }
    }

    pub fn unless(self, allowed: &[Type]) -> Exit {
        Exit { allowed: allowed.to_vec(), ..self }
    }

    pub fn heap_bytes(&self) -> u32 {
        self.objects.iter().filter_map(|(_, ty, words)| Some(4 * (header((*ty)?).len() + words.len()) as u32)).sum()
    }
}

pub fn header(ty: Type) -> Vec<u32> {
    if ty == types::CELL { vec![ty.0] } else { object::fixed(ty, []) }
}

/// The tag of a return address.
pub struct Return(pub Rc<Exit>);

pub fn safepoint(place: Place, roots: &[Location]) -> Safepoint {
    let mut safepoint = Safepoint { place, ..Safepoint::default() };
    for root in roots {
        match *root {
            Location::Slot(slot) => safepoint.entries.push(slot),
            Location::Register(register) => safepoint.registers |= registers::mask([register]),
            _ => unreachable!("no other value can move"),
        }
    }
    safepoint
}
