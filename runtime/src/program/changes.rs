//! What code takes for granted of the program, and the changes that end that.

use std::rc::Rc;

use super::ids::{ClassId, GlobalId, MethodId};
use crate::abi::Type;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// It keeps its value, or stays unbound.
    Global(GlobalId),
    /// Each class keeps the method that it finds for this selector.
    Lookup(Rc<str>),
    /// The methods of this class run on no further type.
    NoMoreInstancesBelow(ClassId),
    /// Every further type runs this method for its selector.
    NoOverride(MethodId),
    /// An object that is a site's key, or that the front end's own code names, keeps its meaning.
    Keys,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Global(GlobalId),
    /// Some class has gained, lost or replaced a method for this selector.
    Method(Rc<str>),
    Superclass(ClassId),
    /// A type is about to have its first instance. So an abstract class, or one that is only loaded, costs no test.
    FirstInstance(Type),
    /// Reflection runs a method on an object that does not inherit it.
    ForeignReceiver,
    /// The front end has freed objects that do not move.
    Keys,
}

impl Change {
    /// The one assumption that it breaks, if there is no need to ask of each.
    pub fn only_victim(&self) -> Option<Assumption> {
        match self {
            Change::Global(global) => Some(Assumption::Global(*global)),
            Change::Method(selector) => Some(Assumption::Lookup(selector.clone())),
            Change::Keys => Some(Assumption::Keys),
            _ => None,
        }
    }
}
