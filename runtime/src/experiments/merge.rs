//! `--layout merge`: blocks that lead on to each other are copied again, side by side.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::block::{Blocks, Edge, Extent, Scheme, Spot};
use crate::error::Fallible;
use crate::linker::Linker;
use crate::program::Index;

/// For a block that has been merged, the op that it follows. A second leader would need a second copy of it.
#[derive(Default)]
pub struct Merging(RefCell<HashMap<Spot, Index>>);

impl Merging {
    fn may_follow(&self, block: Spot, leader: Index) -> bool {
        self.0.borrow().get(&block).is_none_or(|&known| known == leader)
    }
}

impl Scheme for Merging {
    fn watches(&self, edge: &Edge) -> bool {
        edge.from.as_ref().is_some_and(|(_, leader)| self.may_follow(edge.to.spot, *leader))
    }

    /// An edge merges once its target has run, so code that runs once is copied once.
    fn crossed(self: Rc<Self>, blocks: &Rc<Blocks>, linker: &mut Linker, edge: &Edge) -> Fallible<bool> {
        let Some((head, _)) = edge.from.as_ref().filter(|_| blocks.has_run(edge.to.spot)) else { return Ok(false) };
        blocks.gather(linker, head, Box::new(self)).map(|()| true)
    }
}

/// Takes in the blocks that have run, as far as control falls through or jumps forward.
impl Extent for Rc<Merging> {
    fn takes_in(&mut self, blocks: &Blocks, start: Spot, leader: Option<Index>) -> bool {
        let leader =
            leader.filter(|&leader| leader < start.2 && self.may_follow(start, leader) && blocks.has_run(start));
        self.0.borrow_mut().extend(leader.map(|leader| (start, leader)));
        leader.is_some()
    }
}
