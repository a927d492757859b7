//! How paths part and meet.

use super::{Builder, Path};
use crate::som::bytecode::{Index, Op as Bytecode};
use crate::vm::jit::ir::{BlockId, Cause, Cond, Fact, Facts, Kind, Op, State, Types, Value, Values};
use crate::vm::object::types;

impl Builder<'_, '_> {
    fn learnt(&self, path: &Path, cond: &Cond, operands: &[Value], truth: bool) -> Option<Facts> {
        let mut facts = path.facts.clone();
        facts.learn(&self.graph, cond, operands, truth, &|value| Fact::declared(&self.graph, value)).then_some(facts)
    }

    pub(super) fn guard(&mut self, path: &mut Path, cond: Cond, operands: &[Value], state: &State) {
        if self.learnt(path, &cond, operands, false).is_some() {
            path.facts.learn(&self.graph, &cond, operands, true, &|value| Fact::declared(&self.graph, value));
            self.effect(path, Op::Guard(cond), operands, Some(state.clone()));
        }
    }

    pub(super) fn give_up(&mut self, path: Path, state: State) {
        self.effect(&path, Op::Deoptimise, &[], Some(state));
    }

    /// The paths on which a condition holds and does not, as far as each is possible. At least one is returned.
    pub(super) fn fork(&mut self, path: Path, cond: Cond, operands: &[Value]) -> [Option<Path>; 2] {
        let [yes, no] = [true, false].map(|truth| self.learnt(&path, &cond, operands, truth));
        let (Some(yes), Some(no)) = (yes.clone(), no) else {
            return if yes.is_some() { [Some(path), None] } else { [None, Some(path)] };
        };
        // A branch on a Boolean that was made here is a branch on what it says.
        let truth = [false, true].into_iter().find(|&truth| cond == Cond::Is(Types::one(types::boolean(truth))));
        let (test, swaps): ((Cond, Values), _) = match truth.zip(self.conditions.get(&operands[0])) {
            Some((truth, says)) => (says.clone(), !truth),
            None => ((cond, operands.into()), false),
        };
        self.effect(&path, Op::Branch(test.0.clone()), &test.1, None);
        let mut paths = [yes, no].map(|facts| Path { block: self.graph.block(), entries: path.entries.clone(), facts });
        for (path, truth) in paths.iter_mut().zip([!swaps, swaps]) {
            path.facts.learn(&self.graph, &test.0, &test.1, truth, &|value| Fact::declared(&self.graph, value));
        }
        let successors = [paths[usize::from(swaps)].block, paths[usize::from(!swaps)].block];
        self.graph.blocks[path.block].successors = successors.into();
        paths.map(Some)
    }

    fn jump(&mut self, path: &Path, to: BlockId, passed: &[Value]) {
        self.effect(path, Op::Jump, passed, None);
        self.graph.blocks[path.block].successors.push(to);
    }

    /// Lets a path go on at the op `target`.
    pub(super) fn go(&mut self, path: Path, target: Index) {
        let top = self.top();
        match top.open.get(&target).filter(|_| target <= top.at) {
            Some((header, slots)) => {
                let (header, passed) = (*header, slots.iter().map(|&slot| path.entries[slot]).collect::<Vec<_>>());
                self.jump(&path, header, &passed);
            }
            None => top.waiting.entry(target).or_default().push(path),
        }
    }

    pub(super) fn merge(&mut self, mut paths: Vec<Path>) -> Option<Path> {
        if paths.len() < 2 {
            return paths.pop();
        }
        let mut merged = Path { block: self.graph.block(), ..paths[0].clone() };
        paths[1..].iter().for_each(|path| merged.facts.meet(&path.facts));
        let differs = |&entry: &usize| paths.iter().any(|path| path.entries[entry] != paths[0].entries[entry]);
        let varying: Vec<usize> = (0..merged.entries.len()).filter(differs).collect();
        for &entry in &varying {
            let types = paths.iter().map(|path| self.types(path, path.entries[entry])).reduce(|a, b| a.union(&b));
            merged.entries[entry] = self.graph.value(Kind::Tagged, types.unwrap_or_else(Types::any));
            self.graph.blocks[merged.block].parameters.push(merged.entries[entry]);
        }
        for path in &paths {
            self.jump(path, merged.block, &varying.iter().map(|&entry| path.entries[entry]).collect::<Vec<_>>());
        }
        Some(merged)
    }

    /// Joins the paths to the current op, except where running it for each costs little and saves a test.
    pub(super) fn gather(&mut self, mut paths: Vec<Path>) -> Vec<Path> {
        let (outline, at, nil) = (self.top().outline.clone(), self.top().at, self.graph.nil());
        let (is_header, ops) = (outline.loops.contains_key(&at), &outline.code.ops[at..]);
        let is_trivial = matches!(
            ops,
            [Bytecode::Return | Bytecode::Jump(_) | Bytecode::Branch { .. }, ..]
                | [Bytecode::Load(_) | Bytecode::Constant(_), Bytecode::Return, ..]
        );
        if !is_header && (paths.len() == 1 || is_trivial) {
            return paths;
        }
        for entries in paths.iter_mut().map(|path| path.entries.iter_mut().enumerate()) {
            entries.filter(|(entry, _)| !outline.is_live(at, *entry)).for_each(|(_, value)| *value = nil);
        }
        let tested = next_receiver(ops, paths[0].entries.len()).filter(|_| !is_header);
        let mut groups: [Vec<Path>; 3] = Default::default();
        for path in paths {
            let is = |truth| tested.is_some_and(|entry| path.entries[entry] == self.graph.boolean(truth));
            groups[usize::from(is(true)) + 2 * usize::from(is(false))].push(path);
        }
        let merged: Vec<Path> = groups.into_iter().filter_map(|group| self.merge(group)).collect();
        merged.into_iter().map(|path| if is_header { self.open_loop(path) } else { path }).collect()
    }

    fn open_loop(&mut self, mut path: Path) -> Path {
        let (at, state) = (self.top().at, self.state(&path, false, Cause::Early));
        let (slots, header) = (self.top().outline.carried(at), self.graph.block());
        self.effect(&path, Op::Checkpoint, &[], Some(state));
        self.jump(&path, header, &slots.iter().map(|&slot| path.entries[slot]).collect::<Vec<_>>());
        path.block = header;
        for &slot in &slots {
            path.entries[slot] = self.graph.value(Kind::Tagged, Types::any());
            self.graph.blocks[header].parameters.push(path.entries[slot]);
        }
        if let Some((counter, least, most)) = self.top().counts.remove(&at) {
            self.effect(&path, Op::Assume, &[least, path.entries[counter]], None);
            self.effect(&path, Op::Assume, &[path.entries[counter], most], None);
        }
        self.top().open.insert(at, (header, slots));
        path
    }
}

/// The entry that is the receiver of the next send, if it exists already and only values are pushed until then.
fn next_receiver(ops: &[Bytecode], entries: usize) -> Option<usize> {
    let mut height = entries as isize;
    for op in ops {
        match op {
            Bytecode::Send { arguments, .. } => {
                return Some(height as usize - 1 - arguments).filter(|&at| at < entries);
            }
            Bytecode::Load(_) | Bytecode::Get(_) | Bytecode::Constant(_) | Bytecode::Home | Bytecode::NewBlock(_) => {
                height += op.effect();
            }
            _ => break,
        }
    }
    None
}
