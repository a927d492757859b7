//! Register allocation, in one walk over the blocks. A full register file gives up the value whose next use is furthest.
//!
//! No register survives a call. A value is saved on the path that calls and on no other, so a path without calls needs no
//! frame, and a constant is made again in place of being saved. The holdings at each point are its stack map.

use super::conventions::{allocatable, convention};
use super::hints::Hints;
use super::holdings::Holdings;
use super::joins::{Joins, connect};
use super::uses::{Distance, Uses, needs_place};
use crate::abi::Reg;
use crate::ir::{BlockId, Flow, Graph, Inst, Kind, Location, Op, Placement, Value};

struct Allocator<'g> {
    graph: &'g Graph,
    flow: Flow,
    uses: Uses,
    /// The holdings before the last instruction of each block that has been walked.
    leaving: Vec<Holdings>,
    placements: Vec<Vec<Placement>>,
    hints: Hints<'g>,
    now: Holdings,
    /// `None` once a value is dead.
    next_use: Vec<Option<Distance>>,
}

/// The locations of the first block's parameters are given.
pub fn run(mut graph: Graph) -> Graph {
    let (flow, values) = (Flow::of(&graph), graph.values.len());
    let mut allocator = Allocator {
        uses: Uses::of(&graph, &flow),
        graph: &graph,
        flow,
        leaving: Vec::new(),
        placements: Vec::new(),
        hints: Hints::of(&graph),
        now: Holdings::default(),
        next_use: vec![None; values],
    };
    let starts: Vec<Holdings> = (0..graph.blocks.len()).map(|block| allocator.block(block)).collect();
    let locations: Vec<Vec<Location>> = (0..starts.len())
        .map(|block| {
            connect(&graph, &allocator.flow, (&mut allocator.leaving, &mut allocator.placements), block, &starts[block])
        })
        .collect();
    let placements = allocator.placements;
    for ((block, placements), locations) in graph.blocks.iter_mut().zip(placements).zip(locations) {
        block.insts.iter_mut().zip(placements).for_each(|(inst, placed)| inst.placed = Some(Box::new(placed)));
        block.locations.extend(locations);
    }
    graph
}

/// Moves the load of an operand from the frame up by one instruction, so that nothing waits for it.
fn load_early(insts: &[Inst], placements: &mut [Placement]) {
    for (at, previous) in insts.iter().enumerate().take(insts.len() - 1) {
        let [before, placed] = &mut placements[at..at + 2] else { unreachable!("there is one for each instruction") };
        let Some(&(to @ Location::Register(register), Location::Slot(_))) = placed.moves.first() else { continue };
        let is_busy =
            before.results.contains(&register) || before.operands.iter().chain(&before.state).any(|&used| used == to);
        if !is_busy && !previous.op.calls() && !previous.op.may_collect() {
            before.moves.push(placed.moves.remove(0));
        }
    }
}

impl Allocator<'_> {
    /// Returns the holdings at the block's start.
    fn block(&mut self, block: BlockId) -> Holdings {
        let Allocator { graph, flow, uses, leaving, hints, .. } = self;
        let (graph, start) = (*graph, Joins { graph, flow, uses, leaving, hints }.start_of(block));
        self.now = start.clone();
        self.now.keep(|value| self.uses.entering[block].contains_key(&value));
        let mut afterwards = Vec::new();
        let entering = self.uses.walk(graph, &self.flow, block, |inst, live| {
            let touched = inst.uses().chain(inst.results.iter().copied());
            afterwards.push(touched.map(|value| (value, live.get(&value).copied())).collect::<Vec<_>>());
        });
        entering.into_iter().for_each(|(value, distance)| self.next_use[value.index()] = Some(distance));
        let mut placements = Vec::new();
        for (inst, afterwards) in graph.blocks[block].insts.iter().zip(afterwards.into_iter().rev()) {
            afterwards.into_iter().for_each(|(value, distance)| self.next_use[value.index()] = distance);
            placements.push(match (&inst.op, convention(inst)) {
                (Op::Jump, _) => Placement::default(),
                (_, Some((operands, results))) => self.call(inst, operands, results),
                _ => self.plain(inst),
            });
        }
        load_early(&graph.blocks[block].insts, &mut placements);
        self.leaving.push(std::mem::take(&mut self.now));
        self.placements.push(placements);
        start
    }

    fn is_live(&self, value: Value) -> bool {
        self.next_use[value.index()].is_some()
    }

    fn save(&mut self, value: Value, register: Reg, placed: &mut Placement) {
        if self.graph.constant(value).is_none() && self.now.slot(value).is_none() {
            let slot = self.hints.choose_slot(value, &self.now);
            placed.moves.push((slot, Location::Register(register)));
            self.now.put(slot, value);
            self.hints.remember(value, slot);
        }
    }

    /// A register for `value`: a free one, one of `dying`, or that of a value which is no operand.
    fn take_register(&mut self, value: Value, dying: &[Reg], inst: &Inst, placed: &mut Placement) -> Reg {
        let usable = |register| self.now.is_free(register) || dying.contains(&register);
        self.hints.choose_register(value, usable).unwrap_or_else(|| {
            let held = allocatable(self.graph.is_double(value));
            let held = held.filter_map(|register| Some((register, self.now.at(Location::Register(register))?)));
            let spare = held.filter(|(_, held)| matches!(inst.op, Op::New(_)) || !inst.operands.contains(held));
            let distance = |held: Value| self.next_use[held.index()].unwrap_or(0) as usize;
            let is_cheap = |held| self.graph.constant(held).is_some() || self.now.slot(held).is_some();
            let furthest = spare.max_by_key(|&(_, held)| distance(held) << usize::from(is_cheap(held)));
            let (register, victim) = furthest.expect("an instruction has few operands");
            self.save(victim, register, placed);
            self.now.release(register);
            register
        })
    }

    fn plain(&mut self, inst: &Inst) -> Placement {
        let (graph, mut placed) = (self.graph, Placement::default());
        // An object may have more words than there are registers.
        for &operand in inst.operands.iter().filter(|_| !matches!(inst.op, Op::New(_))) {
            if needs_place(graph, operand) && self.now.register(operand).is_none() {
                let register = Location::Register(self.take_register(operand, &[], inst, &mut placed));
                placed.moves.push((register, self.now.find(graph, operand)));
                self.now.put(register, operand);
                self.hints.remember(operand, register);
            }
        }
        if let [result] = inst.results[..] {
            // A check that fails leaves its operands as they were, but an allocation reads them last.
            let dying = inst.operands.iter().filter(|&&operand| !self.is_live(operand) && !inst.op.may_collect());
            let dying: Vec<Reg> = dying.filter_map(|&operand| self.now.register(operand)).collect();
            let register = self.take_register(result, &dying, inst, &mut placed);
            placed.results.push(register);
        }
        placed.operands = inst.operands.iter().map(|&operand| self.now.find(graph, operand)).collect();
        self.finish(inst, placed)
    }

    fn call(&mut self, inst: &Inst, operands: &[Reg], results: &[Reg]) -> Placement {
        let mut placed = Placement::default();
        let outlasts = |allocator: &Self, value| allocator.is_live(value) || inst.kept().contains(&value);
        let all = || allocatable(false).chain(allocatable(true));
        for register in all() {
            if let Some(value) = self.now.at(Location::Register(register)).filter(|&value| outlasts(self, value)) {
                self.save(value, register, &mut placed);
            }
        }
        placed.operands = operands.iter().copied().map(Location::Register).collect();
        let wanted: Vec<(Location, Value)> =
            placed.operands.iter().copied().zip(inst.operands.iter().copied()).collect();
        self.now.shuffle(self.graph, &wanted, &mut placed.moves);
        let mut after = std::mem::take(&mut self.now);
        all().for_each(|register| after.release(register));
        after.keep(|value| outlasts(self, value));
        self.now = after;
        placed.results = results.to_vec();
        self.finish(inst, placed)
    }

    fn finish(&mut self, inst: &Inst, mut placed: Placement) -> Placement {
        let graph = self.graph;
        placed.state = inst.kept().iter().map(|&value| self.now.find(graph, value)).collect();
        if inst.op.may_collect() {
            let pointers = self.now.all().filter(|(_, value)| graph[*value].kind == Kind::Tagged);
            placed.roots = pointers.map(|(location, _)| location).collect();
        }
        for (&result, &register) in inst.results.iter().zip(&placed.results) {
            self.now.put(Location::Register(register), result);
            if !inst.op.calls() {
                self.hints.remember(result, Location::Register(register));
            }
        }
        let next_use = &self.next_use;
        self.now.keep(|value| next_use[value.index()].is_some());
        placed
    }
}
