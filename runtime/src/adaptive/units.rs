//! Optimised code in the code cache: how calls and activations come to reach it, and cease to.
//!
//! Code that has retired starts with a jump to whatever is best now, and its activations run on. Code that is invalid
//! also has a trap wherever a call returns to it.

use std::collections::HashMap;
use std::rc::Rc;

use picmode_isa::Op;

use crate::abi::{Address, ZERO};
use crate::call::{Call, Called};
use crate::choices::Level;
use crate::code::{Asm, Blob, Jump, Place};
use crate::copier::OsrPoint;
use crate::error::{Fallible, if_room};
use crate::linker::Linker;
use crate::optimiser::{Exit, Return, Status, Unit};
use crate::program::{Change, FunctionId, Index, Position, Variant};

type Installed = (Rc<Unit>, Rc<Blob>);

/// All but `evictions` is found again after a reclaim.
#[derive(Default)]
pub struct Units {
    /// Those that are not invalid.
    valid: Vec<Installed>,
    /// By function and start.
    current: HashMap<(FunctionId, Option<Index>), Installed>,
    /// The points that jump to the code which starts at a position.
    switched: HashMap<Position, Vec<Address>>,
    /// The copier's code from an op on, and whether it starts as a return address.
    pub continuations: HashMap<(Position, bool), Address>,
    /// How often each function has lost current code to a reclaim.
    pub evictions: HashMap<FunctionId, u32>,
    /// The functions that have lost current code since someone last took this.
    pub ended: Vec<FunctionId>,
}

fn rest(linker: &mut Linker, point: Address) {
    linker.memory.write(point, &[linker.copying.points.map_or(Op::Addi, |points| points.resting).bits()]);
}

/// Has every activation of a blob give up when it is returned to. A return address may be the word of the next call.
fn trap_returns(linker: &mut Linker, blob: &Blob) {
    blob.tags::<Call>().for_each(|(pc, _)| linker.entries.forget_call(pc));
    blob.tags::<Return>().for_each(|(pc, _)| linker.memory.write(pc, &[Op::Ebreak.bits()]));
}

impl Units {
    pub fn level(&self, function: FunctionId, start: Option<Index>) -> Option<Level> {
        self.current.get(&(function, start)).map(|(unit, _)| unit.level)
    }

    /// Makes a unit that has been installed the current one.
    pub fn add(&mut self, linker: &mut Linker, unit: Rc<Unit>, blob: Rc<Blob>) {
        // A guard that lacks a line gets it when it traps, so a full table does no harm.
        for (pc, exit) in blob.tags::<Exit>() {
            let named = linker.dispatcher.sequences.named_by_guard(&exit.allowed);
            let others = exit.allowed.iter().filter(|&&ty| Some(ty) != named);
            others.for_each(|&ty| linker.dispatcher.try_to_allow(&mut linker.memory, (pc, ty)));
        }
        self.valid.push((unit.clone(), blob.clone()));
        if let Some(old) = self.current.insert((unit.function, unit.start), (unit.clone(), blob.clone())) {
            self.set_aside(linker, &old, Status::Retired);
        }
        let code = linker.entries.of(unit.function);
        code.optimised = unit.start.map_or(Some(blob.start), |_| code.optimised);
        linker.redirect(unit.function);
    }

    /// Has no new activation enter a unit, which may be retired already.
    pub fn retire(&mut self, linker: &mut Linker, unit: &Unit) {
        if unit.status.get() == Status::Current {
            self.set_aside(linker, &self.current[&(unit.function, unit.start)].clone(), Status::Retired);
        }
    }

    fn set_aside(&mut self, linker: &mut Linker, (unit, blob): &Installed, status: Status) {
        let (function, was_current) = (unit.function, unit.status.replace(status) == Status::Current);
        if status == Status::Invalid {
            trap_returns(linker, blob);
        }
        if !was_current {
            return;
        }
        if self.current.get(&(function, unit.start)).is_some_and(|(current, _)| Rc::ptr_eq(current, unit)) {
            self.current.remove(&(function, unit.start));
            self.ended.push(function);
            linker.entries.of(function).optimised.take_if(|entry| *entry == blob.start);
        }
        if let Some(at) = unit.start {
            self.switched.remove(&(function, at)).into_iter().flatten().for_each(|point| rest(linker, point));
        } else {
            let place = Place { origin: Some(linker.program.origin((function, 0))), ..Place::default() };
            let call = Call { called: Called::Function(function), rd: ZERO, place };
            linker.entries.set_call(blob.start, Rc::new(call), Some(function));
        }
        linker.redirect(function);
    }

    /// Invalidates the code that a change makes wrong, and returns its functions.
    pub fn invalidate(&mut self, linker: &mut Linker, change: &Change) -> Vec<FunctionId> {
        let broken = Vec::from_iter(self.valid.extract_if(.., |(unit, _)| unit.is_broken_by(&linker.program, change)));
        broken.iter().for_each(|installed| self.set_aside(linker, installed, Status::Invalid));
        broken.iter().map(|(unit, _)| unit.function).collect()
    }

    /// Finds the units that have outlived a reclaim, which has put them back as they were first assembled.
    pub fn after_reclaim(&mut self, linker: &mut Linker) {
        let old = std::mem::take(self);
        (self.evictions, self.ended) = (old.evictions, old.ended);
        let with_unit = |blob: &Rc<Blob>| Some((linker.cache.tag::<Unit>(blob.start)?, blob.clone()));
        for (unit, blob) in Vec::from_iter(linker.cache.blobs().filter_map(with_unit)) {
            match unit.status.get() {
                Status::Current => self.add(linker, unit, blob),
                Status::Retired => self.valid.push((unit, blob)),
                Status::Invalid => trap_returns(linker, &blob),
            }
        }
        for (function, _) in old.current.into_keys().filter(|key| !self.current.contains_key(key)) {
            *self.evictions.entry(function).or_default() += 1;
            self.ended.push(function);
        }
    }

    /// Sets the points in a function's copies, but for those that jump.
    pub fn set_points(&self, linker: &mut Linker, function: FunctionId, op: Op) {
        let code = linker.entries.of(function);
        for (pc, point) in code.copies.iter().flat_map(|blob| blob.tags::<OsrPoint>()) {
            let jumps = match point.at {
                0 => code.optimised.is_some() || code.copied != Some(pc),
                at => self.switched.get(&(function, at)).is_some_and(|points| points.contains(&pc)),
            };
            if !jumps {
                linker.memory.write(pc, &[op.bits()]);
            }
        }
    }

    /// Has the points at one op trap, but for those that jump.
    pub fn arm(&self, linker: &mut Linker, (function, at): Position) {
        let points = linker.entries.of(function).copies.iter().flat_map(|blob| blob.tags::<OsrPoint>());
        let jumps = |pc: &Address| self.switched.get(&(function, at)).is_some_and(|points| points.contains(pc));
        for (pc, _) in points.filter(|(pc, point)| point.at == at && !jumps(pc)) {
            linker.memory.write(pc, &[Op::Ebreak.bits()]);
        }
    }

    /// Has a point inside a function lead to the code that starts there, if there is any and there is room.
    pub fn switch(&mut self, linker: &mut Linker, pc: Address) -> Fallible<()> {
        let point = linker.cache.tag::<OsrPoint>(pc).expect("it has trapped");
        let Some((_, blob)) = self.current.get(&(point.function, Some(point.at))) else { return Ok(()) };
        let (flow, mut asm) = (linker.program[point.function].analysed(Variant::Fast).1, Asm::default());
        point.state.hand_over(&mut asm, |entry| flow.is_live(point.at, entry));
        asm.jump(blob.start);
        let bridge = linker.install("a routine", asm);
        if if_room(bridge.and_then(|to| linker.cache.patch_jump(&mut linker.memory, pc, Jump::to(to.start))))?.is_some()
        {
            linker.statistics.replacements += 1;
            self.switched.entry((point.function, point.at)).or_default().push(pc);
        }
        Ok(())
    }
}
