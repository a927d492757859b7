//! The names that the host gives to ranges of code, for traces and reports.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::{Address, Retired};

/// What [`crate::Machine::name_code`] has been told. A clone shares the original's names, later ones included.
#[derive(Clone, Default)]
pub struct CodeNames {
    /// By start: the end and the name. No two ranges overlap.
    ranges: Rc<RefCell<BTreeMap<Address, (Address, String)>>>,
}

impl CodeNames {
    /// Names `code`, and forgets every range that it overlaps.
    pub(crate) fn insert(&self, code: Range<Address>, name: &str) {
        if code.is_empty() {
            return;
        }
        let mut ranges = self.ranges.borrow_mut();
        while let Some((&start, _)) = ranges.range(..code.end).next_back().filter(|(_, (end, _))| *end > code.start) {
            ranges.remove(&start);
        }
        ranges.insert(code.start, (code.end, name.to_owned()));
    }

    /// One line of a trace: the cycle, the step, and the name of the code that it ran in.
    pub fn describe(&self, cycle: u64, step: &Retired) -> String {
        match self.ranges.borrow().range(..=step.pc).next_back() {
            Some((_, (end, name))) if step.pc < *end => format!("{cycle:>10}  {:<100}  in {name}", step.to_string()),
            _ => format!("{cycle:>10}  {step}"),
        }
    }
}
