//! Chooses where values are at the start of each block, and makes each jump conform.

use super::conventions::allocatable;
use super::hints::Hints;
use super::holdings::Holdings;
use super::uses::{CALL, Distance, EXIT, Uses};
use crate::ir::{BlockId, Flow, Graph, Location, Loop, Placement, Value};

/// The registers that a loop's header leaves free for what each turn computes.
const SPARE: usize = 4;

pub struct Joins<'j, 'g> {
    pub graph: &'g Graph,
    pub flow: &'j Flow,
    pub uses: &'j Uses,
    /// The holdings before the last instruction of each block that has been walked.
    pub leaving: &'j [Holdings],
    pub hints: &'j mut Hints<'g>,
}

impl Joins<'_, '_> {
    pub fn start_of(&mut self, block: BlockId) -> Holdings {
        let (data, sources) = (&self.graph.blocks[block], &self.flow.predecessors[block]);
        let mut start = Holdings::default();
        match (&sources[..], self.flow.loop_at(block)) {
            ([], _) => data.locations.iter().zip(&data.parameters).for_each(|(&at, &value)| start.put(at, value)),
            (&[from], _) => return self.leaving[from].clone(),
            (_, Some(found)) => start = self.loop_start(found),
            _ => start = self.join_start(block),
        }
        let is_new = |value: &Value| block != 0 && data.parameters.contains(value);
        start
            .all()
            .filter(|(_, value)| is_new(value))
            .for_each(|(location, value)| self.hints.remember(value, location));
        start
    }

    fn distance(&self, block: BlockId, value: Value) -> Option<Distance> {
        self.uses.entering[block].get(&value).copied()
    }

    /// Gives a value a register if one is free: the one that `like` has in `before`, if possible.
    fn seat(&self, start: &mut Holdings, value: Value, before: &Holdings, like: Value) -> bool {
        let same = before.register(like).filter(|&register| start.is_free(register));
        let unclaimed =
            || self.hints.choose_register(value, |register| start.is_free(register) && before.is_free(register));
        let register =
            same.or_else(unclaimed).or_else(|| self.hints.choose_register(value, |register| start.is_free(register)));
        register.map(|register| start.put(Location::Register(register), value)).is_some()
    }

    /// Gives each value a slot: the one that its source has in `before`, if possible.
    fn shelve(&self, start: &mut Holdings, values: Vec<(Value, Value)>, before: &Holdings) {
        let mut unplaced = Vec::new();
        for (value, like) in values {
            match before.slot(like).filter(|&slot| start.at(slot).is_none()) {
                Some(slot) => start.put(slot, value),
                None => unplaced.push(value),
            }
        }
        unplaced.into_iter().for_each(|value| start.put(self.hints.choose_slot(value, start), value));
    }

    /// The most frequent predecessor decides, but a value that another path has saved and dropped stays saved only,
    /// unless it is needed soon.
    fn join_start(&self, block: BlockId) -> Holdings {
        let (sources, frequency) = (&self.flow.predecessors[block], &self.flow.frequency);
        let weight = |from: BlockId| frequency[from] * (20 + self.leaving[from].registers_in_use()) as f32;
        let lead =
            sources.iter().copied().max_by(|&a, &b| weight(a).total_cmp(&weight(b))).expect("a join has sources");
        let usual =
            || sources.iter().filter(|&&from| frequency[from] > frequency[lead] / 8.0).map(|&b| &self.leaving[b]);
        let (before, parameters) = (&self.leaving[lead], &self.graph.blocks[block].parameters);
        let (mut start, mut saved) = (Holdings::default(), Vec::new());
        for (&value, &distance) in self.uses.entering[block].iter().filter(|(value, _)| !parameters.contains(value)) {
            let is_constant = self.graph.constant(value).is_some();
            let everywhere = usual().all(|holdings| holdings.register(value).is_some());
            let register = before.register(value).filter(|_| everywhere || !is_constant && distance < CALL);
            register.into_iter().for_each(|register| start.put(Location::Register(register), value));
            if !is_constant && (register.is_none() || usual().all(|holdings| holdings.slot(value).is_some())) {
                saved.push((value, value));
            }
        }
        for (&parameter, &passed) in parameters.iter().zip(&self.graph.blocks[lead].end().operands) {
            let is_near = self.distance(block, parameter) < Some(CALL) || before.register(passed).is_some();
            if !(is_near && self.seat(&mut start, parameter, before, passed)) {
                saved.push((parameter, passed));
            }
        }
        self.shelve(&mut start, saved, before);
        start
    }

    /// Loads and saves before the loop what it would otherwise load or save in each turn.
    fn loop_start(&self, found: &Loop) -> Holdings {
        let (graph, header, before) = (self.graph, found.header, &self.leaving[found.preheader]);
        let calling =
            found.blocks.iter().filter(|&&block| graph.blocks[block].insts.iter().any(|inst| inst.op.calls()));
        let calls: f32 = calling.map(|&block| self.flow.frequency[block] / self.flow.frequency[header]).sum();
        let parameters = &graph.blocks[header].parameters;
        let passed = parameters.iter().copied().zip(graph.blocks[found.preheader].end().operands.iter().copied());
        let others = self.uses.entering[header].keys().filter(|value| !parameters.contains(value));
        let mut values: Vec<(Value, Value)> = passed.chain(others.map(|&value| (value, value))).collect();
        let alike = |values: &[(Value, Value)], value| {
            values.iter().filter(|(other, _)| graph.is_double(*other) == graph.is_double(value)).count()
        };
        let is_constant = |value| graph.constant(value).is_some();
        values.sort_by_key(|&(value, like)| {
            let distance = self.distance(header, value);
            (value == like, distance >= Some(EXIT), is_constant(value), distance)
        });

        let (mut seated, mut saved) = (Vec::new(), Vec::new());
        for &(value, like) in &values {
            let (distance, registers) =
                (self.distance(header, value).unwrap_or(0), allocatable(graph.is_double(value)).count());
            let is_roomy = calls == 0.0 && alike(&seated, value) + 2 * SPARE <= registers;
            let wants = match (value != like, calls > 0.4) {
                (true, true) => distance < CALL,
                (false, true) => false,
                _ => distance < EXIT || is_roomy && before.register(like).is_some(),
            };
            let gets = wants && alike(&seated, value) + SPARE + usize::from(is_constant(value)) < registers;
            seated.extend(gets.then_some((value, like)));
            let stays_saved = value == like && (calls > 0.0 || before.slot(value).is_some());
            saved.extend((!is_constant(value) && (!gets || stays_saved)).then_some((value, like)));
        }
        let mut start = Holdings::default();
        // Those that keep their registers go first.
        seated.sort_by_key(|&(value, like)| (before.register(like).is_none(), value != like));
        seated.into_iter().for_each(|(value, like)| _ = self.seat(&mut start, value, before, like));
        saved.sort_by_key(|&(value, like)| value != like);
        self.shelve(&mut start, saved, before);
        start
    }
}

/// Fills in the jumps to a block, and returns the locations of its parameters.
pub fn connect(
    graph: &Graph,
    flow: &Flow,
    (leaving, placements): (&mut [Holdings], &mut [Vec<Placement>]),
    block: BlockId,
    start: &Holdings,
) -> Vec<Location> {
    let sources = &flow.predecessors[block];
    if sources.len() < 2 {
        return Vec::new();
    }
    let parameters = &graph.blocks[block].parameters;
    let locations: Vec<Location> = parameters.iter().map(|&parameter| start.find(graph, parameter)).collect();
    for &from in sources {
        let passed = &graph.blocks[from].end().operands;
        let source = |value| parameters.iter().position(|&parameter| parameter == value).map_or(value, |at| passed[at]);
        let wanted: Vec<(Location, Value)> = start.all().map(|(location, value)| (location, source(value))).collect();
        let jump = placements[from].last_mut().expect("a block has an end");
        leaving[from].shuffle(graph, &wanted, &mut jump.moves);
        jump.operands = locations.clone();
    }
    locations
}
