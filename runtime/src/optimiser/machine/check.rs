//! Checks an allocation without knowing how it was made: it runs the moves on sets of values, and sees that each operand
//! and each value of a state is where the allocation says. A collection spoils every pointer that its map leaves out.

use std::collections::{BTreeMap, BTreeSet};

use crate::abi::{F0, T0, object};
use crate::ir::{BlockId, Graph, Inst, Kind, Location, Op, Value};

type Contents = BTreeMap<Location, BTreeSet<Value>>;

pub fn run(graph: &Graph) -> Result<(), String> {
    let first = &graph.blocks[0];
    let mut entering: Vec<Option<Contents>> = vec![None; graph.blocks.len()];
    entering[0] =
        Some(first.locations.iter().zip(&first.parameters).map(|(&at, &value)| (at, [value].into())).collect());
    let mut stale = BTreeSet::from([0]);
    while let Some(block) = stale.pop_first() {
        let mut contents = entering[block].clone().unwrap_or_default();
        for inst in &graph.blocks[block].insts {
            step(graph, block, inst, &mut contents).map_err(|problem| format!("{} in b{block}: {problem}", inst.op))?;
        }
        for &next in &graph.blocks[block].successors {
            let common = entering[next].as_ref().map_or_else(|| contents.clone(), |old| meet(old, &contents));
            if entering[next].replace(common) != entering[next] {
                stale.insert(next);
            }
        }
    }
    Ok(())
}

fn meet(a: &Contents, b: &Contents) -> Contents {
    a.iter().filter_map(|(at, values)| Some((*at, values.intersection(b.get(at)?).copied().collect()))).collect()
}

fn read(graph: &Graph, contents: &Contents, location: Location) -> BTreeSet<Value> {
    let services = &graph.services;
    let mut fixed = [object::Value(0), services.nil, services.booleans[0], services.booleans[1]].into_iter();
    match (location, fixed.find(|&word| services.register_of(word).map(Location::Register) == Some(location))) {
        (Location::Constant(word), _) | (_, Some(object::Value(word))) => graph.known_word(word).into_iter().collect(),
        (Location::Virtual(object), _) => [object].into(),
        _ => contents.get(&location).cloned().unwrap_or_default(),
    }
}

fn expect(graph: &Graph, contents: &Contents, values: &[Value], locations: &[Location]) -> Result<(), String> {
    if values.len() != locations.len() {
        return Err("a value has no location".to_owned());
    }
    if let Some((value, at)) = values.iter().zip(locations).find(|(it, at)| graph.is_double(**it) != at.holds_double())
    {
        return Err(format!("{at} is no place for v{}", value.0));
    }
    let lost = values.iter().zip(locations).find(|&(value, &at)| !read(graph, contents, at).contains(value));
    lost.map_or(Ok(()), |(value, location)| Err(format!("v{} is not in {location}", value.0)))
}

fn step(graph: &Graph, block: BlockId, inst: &Inst, contents: &mut Contents) -> Result<(), String> {
    let placed = inst.placed.as_deref().ok_or("it is not allocated")?;
    for &(to, from) in &placed.moves {
        contents.insert(to, read(graph, contents, from));
    }
    contents.retain(|location, _| !matches!(location, Location::Register(T0 | F0)));
    expect(graph, contents, &inst.operands, &placed.operands)?;
    if inst.op.calls() {
        contents.retain(|location, _| !matches!(location, Location::Register(_)));
    }
    if inst.op.may_collect() {
        let is_tagged = |value: &Value| graph[*value].kind == Kind::Tagged;
        if let Some(root) = placed.roots.iter().find(|&&root| !read(graph, contents, root).iter().any(is_tagged)) {
            return Err(format!("the map names {root}, which holds no object"));
        }
        let missed = contents.iter_mut().filter(|(location, _)| !placed.roots.contains(location));
        missed.for_each(|(_, values)| values.retain(|value| !is_tagged(value)));
    }
    expect(graph, contents, inst.kept(), &placed.state)?;
    let (defined, locations): (&[Value], Vec<Location>) = match inst.op {
        Op::Jump => (&graph.blocks[graph.blocks[block].successors[0]].parameters, placed.operands.clone()),
        _ => (&inst.results, placed.results.iter().copied().map(Location::Register).collect()),
    };
    contents.values_mut().for_each(|values| values.retain(|value| !defined.contains(value)));
    for (&value, location) in defined.iter().zip(locations) {
        let held = contents.entry(location).or_default();
        held.retain(|_| inst.op == Op::Jump);
        held.insert(value);
    }
    if matches!(inst.op, Op::New(_) | Op::NewArray) {
        expect(graph, contents, &inst.operands, &placed.operands)?;
    }
    Ok(())
}
