//! `--layout block`: each basic block is copied when it is first reached. `merge` and `profile` build on it.
//!
//! Each edge out of a copy is a word that traps until it is linked. A newer copy of a block takes over every edge to it,
//! and the older stays in place for the activations that are in it. Invariant: all copies of a [`Block`] start from the
//! same state, so an edge may lead to any.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use picmode_isa::{Format, Instruction, Op};

use crate::abi::{Address, ZERO};
use crate::code::{Asm, CodeCache, Jump, Label, Note};
use crate::copier::{Arrangement, Job, Start, State};
use crate::error::Fallible;
use crate::linker::{Handler, LayOut, Linker, lines};
use crate::program::{FunctionId, Index, Variant};

/// An op of one variant of a function.
pub type Spot = (FunctionId, Variant, Index);

/// A basic block, and the state in which it is reached. It is known by its address. As a tag it marks a copy's start.
pub struct Block {
    pub spot: Spot,
    pub state: State,
}

/// The tag of a way out of a copy.
pub struct Edge {
    pub to: Rc<Block>,
    /// If it falls through or jumps forward: the copy's first block, and the op that it leaves.
    pub from: Option<(Rc<Block>, Index)>,
}

/// What a layout adds to this one.
pub trait Scheme {
    /// What a new copy holds, which starts with the block at `start` unless it starts in the middle of one.
    fn extent(self: Rc<Self>, _linker: &mut Linker, _start: Option<Spot>) -> Box<dyn Extent> {
        Box::new(Alone)
    }

    /// Whether an edge must trap when it is first taken, although its target has code.
    fn watches(&self, _edge: &Edge) -> bool {
        false
    }

    /// Is told of a watched edge that is taken in the latest copy of its block. Says whether it may be linked now.
    fn crossed(self: Rc<Self>, _blocks: &Rc<Blocks>, _linker: &mut Linker, _edge: &Edge) -> Fallible<bool> {
        Ok(true)
    }
}

/// The blocks that one copy takes in besides its first. The methods are those of an arrangement.
pub trait Extent {
    fn begin(&mut self, _asm: &mut Asm, _blocks: &Rc<Blocks>, _block: &Rc<Block>) {}

    fn takes_in(&mut self, _blocks: &Blocks, _start: Spot, _leader: Option<Index>) -> bool {
        false
    }

    fn inverts(&mut self, _start: Index, _branch: Spot, _target: Index) -> bool {
        false
    }
}

pub struct Alone;

impl Scheme for Alone {}
impl Extent for Alone {}

#[derive(Default)]
struct Tables {
    /// These three outlive a reclaim.
    joins: HashMap<Spot, State>,
    blocks: HashMap<Spot, Vec<Rc<Block>>>,
    reached: HashSet<Spot>,
    /// These are for one epoch of the code cache: each block's latest copy, and the edges that are linked to it.
    epoch: u64,
    starts: HashMap<*const Block, Address>,
    edges: HashMap<*const Block, BTreeSet<Address>>,
}

pub struct Blocks {
    scheme: Rc<dyn Scheme>,
    tables: RefCell<Tables>,
}

pub fn layout(scheme: Rc<dyn Scheme>) -> Rc<LayOut> {
    let blocks = Rc::new(Blocks { scheme, tables: RefCell::default() });
    Rc::new(move |linker, job| blocks.copy(linker, job, None))
}

impl Blocks {
    pub fn has_run(&self, spot: Spot) -> bool {
        self.tables.borrow().reached.contains(&spot)
    }

    fn start(&self, cache: &CodeCache, block: &Rc<Block>) -> Option<Address> {
        let tables = &mut *self.tables.borrow_mut();
        if std::mem::replace(&mut tables.epoch, cache.epoch) != cache.epoch {
            tables.starts =
                cache.blobs().flat_map(|blob| blob.tags::<Block>()).map(|(pc, it)| (Rc::as_ptr(&it), pc)).collect();
            tables.edges.clear();
        }
        tables.starts.get(&Rc::as_ptr(block)).copied()
    }

    /// Whether `pc` is in the latest copy of `head`, which is the first block of its copy.
    pub fn is_latest(&self, cache: &CodeCache, pc: Address, head: &Rc<Block>) -> bool {
        self.start(cache, head) == cache.blob_at(pc).map(|blob| blob.start)
    }

    /// Installs a copy, and links it with all that it leads to, and all that leads to its blocks.
    fn copy(self: &Rc<Self>, linker: &mut Linker, job: &Job, extent: Option<Box<dyn Extent>>) -> Fallible<Address> {
        let start = match job.start {
            Start::Entry => Some((job.function, job.variant, 0)),
            Start::Block(at, _) => Some((job.function, job.variant, at)),
            _ => None,
        };
        let extent = extent.unwrap_or_else(|| self.scheme.clone().extent(linker, start));
        let blob = linker.copy_as(job, &mut Part { blocks: self, job, extent, head: None, block: None })?;
        for (pc, block) in blob.tags::<Block>() {
            self.start(&linker.cache, &block);
            self.tables.borrow_mut().starts.insert(Rc::as_ptr(&block), pc);
            let edges = self.tables.borrow_mut().edges.remove(&Rc::as_ptr(&block));
            edges.into_iter().flatten().try_for_each(|edge| self.link(linker, edge, &block))?;
        }
        let mut edges = blob.tags::<Edge>().filter(|(_, edge)| !self.scheme.watches(edge));
        edges.try_for_each(|(pc, edge)| self.link(linker, pc, &edge.to)).map(|()| blob.start)
    }

    fn copy_from(
        self: &Rc<Self>,
        linker: &mut Linker,
        block: &Block,
        extent: Option<Box<dyn Extent>>,
    ) -> Fallible<Address> {
        let (function, variant, at) = block.spot;
        self.copy(linker, &Job { function, variant, start: Start::Block(at, &block.state) }, extent)
    }

    pub fn start_of(self: &Rc<Self>, linker: &mut Linker, block: &Rc<Block>) -> Fallible<Address> {
        if let Some(start) = self.start(&linker.cache, block) {
            return Ok(start);
        }
        self.copy_from(linker, block, None).inspect(|_| linker.statistics.blocks_copied += 1)
    }

    /// Copies a block again, with others. If it is a function's first, all that calls the function follows it.
    pub fn gather(self: &Rc<Self>, linker: &mut Linker, head: &Block, extent: Box<dyn Extent>) -> Fallible<()> {
        let (start, (function, _, at)) = (self.copy_from(linker, head, Some(extent))?, head.spot);
        linker.statistics.regions_copied += 1;
        if at != 0 {
            return Ok(());
        }
        if let Some(old) = linker.entries.of(function).copied.replace(start) {
            linker.cache.patch_jump(&mut linker.memory, old, Jump::to(start))?;
        }
        linker.redirect(function);
        for pair in std::mem::take(&mut linker.entries.of(function).lines) {
            let line = linker.dispatcher.pairs(pair.0).find(|(known, _)| *known == pair);
            line.map_or(Ok(()), |(_, complete)| lines::fill(linker, pair, complete))?;
        }
        Ok(())
    }

    /// Serves the trap of the edge at `pc`, and returns where the core goes on. With `for_good` it is only linked.
    fn cross(self: &Rc<Self>, linker: &mut Linker, pc: Address, edge: &Edge, for_good: bool) -> Fallible<Address> {
        let is_latest = edge.from.as_ref().is_some_and(|(head, _)| self.is_latest(&linker.cache, pc, head));
        let is_watched = !for_good && is_latest && self.scheme.watches(edge);
        let links = !is_watched || self.scheme.clone().crossed(self, linker, edge)?;
        let start = self.start_of(linker, &edge.to)?;
        if links { self.link(linker, pc, &edge.to).map(|()| start) } else { Ok(start) }
    }

    /// Makes the edge a jump, if its block has code. The branches and jumps to it go straight on, if they reach.
    fn link(&self, Linker { cache, memory, .. }: &mut Linker, edge: Address, block: &Rc<Block>) -> Fallible<()> {
        let (Some(to), Some(blob)) = (self.start(cache, block), cache.blob_at(edge)) else { return Ok(()) };
        self.tables.borrow_mut().edges.entry(Rc::as_ptr(block)).or_default().insert(edge);
        let shorten = |(index, &word): (usize, &u32)| {
            let (pc, old) = (blob.start + 4 * index as u32, Instruction::decode(word)?);
            let jumps =
                matches!(old.op.format(), Format::Branch | Format::TaggedBranch) || old.op == Op::Jal && old.rd == ZERO;
            let new = || Instruction { imm: (to - pc) as i32, ..old }.encode().unwrap_or(word);
            (jumps && old.imm == (edge - pc) as i32).then(|| (pc, new()))
        };
        blob.code.words.iter().enumerate().filter_map(shorten).for_each(|(pc, word)| memory.write(pc, &[word]));
        cache.patch_jump(memory, edge, Jump::to(to))
    }
}

/// One copy in the making.
struct Part<'p> {
    blocks: &'p Rc<Blocks>,
    job: &'p Job<'p>,
    extent: Box<dyn Extent>,
    /// Its first block, and its latest.
    head: Option<Rc<Block>>,
    block: Option<Rc<Block>>,
}

impl Part<'_> {
    fn spot(&self, at: Index) -> Spot {
        (self.job.function, self.job.variant, at)
    }

    fn block(&self, at: Index, state: &State) -> Rc<Block> {
        let tables = &mut *self.blocks.tables.borrow_mut();
        let known = tables.blocks.entry(self.spot(at)).or_default();
        let found = known.iter().find(|known| known.state.is_like(state)).cloned();
        found.unwrap_or_else(|| known.push_mut(Rc::new(Block { spot: self.spot(at), state: state.clone() })).clone())
    }
}

impl Arrangement for Part<'_> {
    fn is_whole(&self) -> bool {
        false
    }

    fn mark(&mut self, asm: &mut Asm, at: Index, state: &State) {
        let block = self.block.insert(self.block(at, state));
        self.blocks.tables.borrow_mut().reached.insert(block.spot);
        asm.note(Note::Tag(block.clone()));
        self.head.get_or_insert_with(|| block.clone());
    }

    fn begin(&mut self, asm: &mut Asm) {
        self.block.iter().for_each(|block| self.extent.begin(asm, self.blocks, block));
    }

    fn takes_in(&mut self, start: Index, leader: Option<Index>) -> bool {
        self.extent.takes_in(self.blocks, self.spot(start), leader)
    }

    /// Only a branch's edge is out of line.
    fn leave_for(&mut self, asm: &mut Asm, label: Label, start: Index, leader: Option<Index>, state: &State) {
        let from = self.head.clone().zip(leader.filter(|&leader| leader < start));
        let (edge, blocks) = (Rc::new(Edge { to: self.block(start, state), from }), self.blocks.clone());
        let write = |asm: &mut Asm| {
            asm.bind(label);
            asm.note(Note::Tag(edge.clone()));
            let serve = move |linker: &mut Linker, pc, for_good| blocks.cross(linker, pc, &edge, for_good);
            asm.trap(Handler { place: state.place(), serve: Box::new(serve) });
        };
        if leader.is_some() { write(asm) } else { _ = asm.cold(write) }
    }

    fn inverts(&mut self, start: Index, at: Index, target: Index) -> bool {
        self.extent.inverts(start, self.spot(at), target)
    }

    /// All copies have the state that the first chose.
    fn join(&mut self, at: Index, own: State) -> State {
        self.blocks.tables.borrow_mut().joins.entry(self.spot(at)).or_insert(own).clone()
    }
}
