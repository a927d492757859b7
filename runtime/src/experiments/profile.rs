//! `--layout profile`: a block that a counter finds hot is copied again with its neighbours, the commoner way first.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use super::block::{Block, Blocks, Extent, Scheme, Spot};
use crate::abi::Address;
use crate::code::Asm;
use crate::error::Fallible;
use crate::linker::{Handler, Linker};
use crate::memory::Memory;
use crate::program::Index;

/// The visits that make a block hot, and those by then that make it a neighbour worth copying.
const HOT: u32 = 64;
const WARM: u32 = 4;

/// All of it outlives a reclaim.
#[derive(Default)]
pub struct Counting {
    /// Each counts down from `HOT`.
    counters: RefCell<BTreeMap<Spot, Address>>,
    /// The blocks whose latest copy does not count.
    laid_out: RefCell<BTreeSet<Spot>>,
    /// For each branch in such a block, whether its target follows it.
    inverted: RefCell<HashMap<Spot, bool>>,
}

impl Counting {
    /// Starts a block's count afresh, and returns its counter. It may get none.
    fn restart(&self, memory: &mut Memory, spot: Spot) -> Option<Address> {
        let counters = &mut *self.counters.borrow_mut();
        let counter = counters.get(&spot).copied().or_else(|| memory.map.spare_statics(4))?;
        memory.write(counter, &[HOT]);
        Some(*counters.entry(spot).or_insert(counter))
    }

    /// Serves the trap at `pc` of a block that has become hot. An entry gathers its whole function, and a loop its body.
    fn lay_out(
        self: &Rc<Self>,
        blocks: &Rc<Blocks>,
        linker: &mut Linker,
        pc: Address,
        block: &Rc<Block>,
        for_good: bool,
    ) -> Fallible<Address> {
        if !for_good && blocks.is_latest(&linker.cache, pc, block) {
            let (function, variant, at) = block.spot;
            let loop_end = linker.program[function].analysed(variant).1.loops.get(&at);
            let again = at..if at == 0 { Index::MAX } else { loop_end.map_or(at, |end| end + 1) };
            let all = (function, variant, 0)..(function, variant, Index::MAX);
            let mut visits = HashMap::from_iter(self.laid_out.borrow().range(all.clone()).map(|spot| (spot.2, HOT)));
            for (spot, &counter) in
                self.counters.borrow().range(all).filter(|it| !self.laid_out.borrow().contains(it.0))
            {
                visits.insert(spot.2, HOT.saturating_sub(linker.memory.word(counter)?));
            }
            blocks.gather(linker, block, Box::new(Hot { counting: self.clone(), visits, again }))?;
        }
        self.restart(&mut linker.memory, block.spot);
        blocks.start_of(linker, block)
    }
}

impl Scheme for Counting {
    fn extent(self: Rc<Self>, linker: &mut Linker, start: Option<Spot>) -> Box<dyn Extent> {
        Box::new(Counted { counter: start.and_then(|spot| self.restart(&mut linker.memory, spot)), counting: self })
    }
}

/// One block, which counts its visits.
struct Counted {
    counting: Rc<Counting>,
    counter: Option<Address>,
}

impl Extent for Counted {
    fn begin(&mut self, asm: &mut Asm, blocks: &Rc<Blocks>, block: &Rc<Block>) {
        let Some(counter) = self.counter else { return };
        self.counting.laid_out.borrow_mut().remove(&block.spot);
        let (place, counting, blocks, block) =
            (block.state.place(), self.counting.clone(), blocks.clone(), block.clone());
        let serve = move |linker: &mut Linker, pc, for_good| counting.lay_out(&blocks, linker, pc, &block, for_good);
        let is_hot = asm.cold(|asm| asm.trap(Handler { place, serve: Box::new(serve) }));
        asm.count_down(counter, is_hot);
    }
}

/// The blocks that are warm by `visits`. Of those that were laid out before, it takes only the ones in `again`.
struct Hot {
    counting: Rc<Counting>,
    visits: HashMap<Index, u32>,
    again: Range<Index>,
}

impl Extent for Hot {
    fn begin(&mut self, _: &mut Asm, _: &Rc<Blocks>, block: &Rc<Block>) {
        self.counting.laid_out.borrow_mut().insert(block.spot);
    }

    fn takes_in(&mut self, _: &Blocks, start: Spot, _: Option<Index>) -> bool {
        match self.counting.laid_out.borrow().contains(&start) {
            true => self.again.contains(&start.2),
            false => self.visits.get(&start.2).is_some_and(|&visits| visits >= WARM),
        }
    }

    fn inverts(&mut self, start: Index, branch: Spot, target: Index) -> bool {
        let [all, falls] = [start, branch.2 + 1].map(|block| self.visits.get(&block).copied().unwrap_or(0));
        *self.counting.inverted.borrow_mut().entry(branch).or_insert(target > branch.2 + 1 && 2 * falls < all)
    }
}
