//! The names that the host gives to ranges of code and to types, for traces and reports.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use picmode_isa::pic::Type;

use crate::{Address, Retired};

/// What [`crate::Machine::name_code`] has been told. A clone shares the original's names, later ones included.
#[derive(Clone, Debug, Default)]
pub struct CodeNames {
    /// By start: the end and the name. No two ranges overlap.
    ranges: Rc<RefCell<BTreeMap<Address, (Address, String)>>>,
    types: Rc<RefCell<BTreeMap<u32, String>>>,
}

impl CodeNames {
    /// Names `code`, and forgets every range that it overlaps.
    pub fn insert(&self, code: Range<Address>, name: &str) {
        if code.is_empty() {
            return;
        }
        let mut ranges = self.ranges.borrow_mut();
        while let Some((&start, _)) = ranges.range(..code.end).next_back().filter(|(_, (end, _))| *end > code.start) {
            ranges.remove(&start);
        }
        ranges.insert(code.start, (code.end, name.to_owned()));
    }

    pub fn name_type(&self, ty: Type, name: String) {
        self.types.borrow_mut().insert(ty.0, name);
    }

    /// Its class, or else its number.
    pub fn type_name(&self, ty: Type) -> String {
        self.types.borrow().get(&ty.0).cloned().unwrap_or_else(|| format!("type {}", ty.0))
    }

    pub fn code_at(&self, pc: Address) -> Option<String> {
        let ranges = self.ranges.borrow();
        ranges.range(..=pc).next_back().filter(|(_, (end, _))| pc < *end).map(|(_, (_, name))| name.clone())
    }

    /// The code that has `text` in its name.
    pub fn find(&self, text: &str) -> Vec<(Range<Address>, String)> {
        let ranges = self.ranges.borrow();
        let found = ranges.iter().filter(|(_, (_, name))| name.contains(text));
        found.map(|(&start, (end, name))| (start..*end, name.clone())).collect()
    }

    /// One line of a trace: the cycle, the step, and the name of the code that it ran in.
    pub fn describe(&self, cycle: u64, step: &Retired) -> String {
        match self.code_at(step.pc) {
            Some(name) => format!("{cycle:>10}  {:<100}  in {name}", step.to_string()),
            None => format!("{cycle:>10}  {step}"),
        }
    }
}
