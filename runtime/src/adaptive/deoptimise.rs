//! Turns one frame of optimised code into the copier's frames for all the activations in it.
//!
//! Each goes on in code that the copier makes from that op on, and that finds all its values in the frame.

use std::collections::HashMap;

use super::journal::Journal;
use super::units::Units;
use crate::abi::{Address, HEAP, HEAP_LIMIT, RA, SP, STACK_LIMIT, T0, T3, Value, Variable, frame, object};
use crate::code::{Asm, Emit, Note, stack_overflow};
use crate::copier::{Job, Start};
use crate::error::{Activation, Fallible, Stop};
use crate::ir::{Cause, Frame, Location};
use crate::linker::Linker;
use crate::memory::Memory;
use crate::optimiser::{Exit, Status, header, safepoint};
use crate::program::{Op, Position, Program, Variant};

/// Returns where the innermost of the new frames goes on. If it finds no room, it has changed nothing.
pub fn rebuild(linker: &mut Linker, units: &mut Units, journal: &mut Journal, exit: &Exit) -> Fallible<Address> {
    let frames = exit.frame.chain();
    let resumes: Vec<Address> = frames
        .iter()
        .map(|it| continuation(linker, units, (it.function, it.at), it.awaits, &it.live))
        .collect::<Fallible<_>>()?;
    let memory = &mut linker.memory;
    if exit.heap_bytes() > memory.register(HEAP_LIMIT).wrapping_sub(memory.register(HEAP)) {
        return Err(Stop::NeedHeap(exit.heap_bytes()));
    }
    let sp = Address(memory.register(SP));
    let (top, (values, homes)) = (sp + exit.place.frame_bytes, gather_values(memory, exit, sp)?);
    write_frames(memory, &linker.program, exit, &resumes, top, &values, &homes)?;
    linker.statistics.deoptimizations += 1;
    if exit.cause != Cause::Poll {
        blame(linker, journal, exit, &values[..frames.iter().map(|frame| frame.values()).sum()])?;
        units.retire(linker, &exit.unit);
    }
    Ok(resumes[resumes.len() - 1])
}

/// The copier's code from an op on, or with `awaits`, from where that send returns to.
pub fn continuation(
    linker: &mut Linker,
    units: &mut Units,
    (function, at): Position,
    awaits: bool,
    live: &[bool],
) -> Fallible<Address> {
    if let Some(&code) = units.continuations.get(&((function, at), awaits)) {
        return Ok(code);
    }
    let code = linker.copy(&Job { function, variant: Variant::Fast, start: Start::Rest { at, awaits, live } })?;
    Ok(*units.continuations.entry(((function, at), awaits)).or_insert(code))
}

/// Code that makes room for the exit's objects, and traps again.
pub fn collect_first(linker: &mut Linker, exit: &Exit) -> Fallible<Address> {
    let mut asm = Asm::default();
    asm.li(T0, exit.heap_bytes());
    asm.jal(T3, linker.services().collect);
    asm.note(Note::Safepoint(safepoint(exit.place.clone(), &exit.roots)));
    asm.trap(exit.clone());
    Ok(linker.install("a routine", asm)?.start)
}

/// Reads the exit's values and makes its objects. Also returns the numbers of the homes that are new.
pub fn gather_values(memory: &mut Memory, exit: &Exit, sp: Address) -> Fallible<(Vec<Value>, Vec<Value>)> {
    let top = sp + exit.place.frame_bytes;
    let stack = memory.read(sp, (top - sp) as usize / 4)?;
    let (mut made, mut homes, mut next) = (HashMap::new(), Vec::new(), memory.register(HEAP));
    for (object, ty, words) in &exit.objects {
        let Some(ty) = ty else {
            let serial = memory.get(Variable::HomeSerial)?.wrapping_add(Value::small(1).0);
            memory.set(Variable::HomeSerial, serial);
            homes.push(Value(serial));
            made.insert(*object, serial);
            continue;
        };
        made.insert(*object, next);
        next += 4 * (header(*ty).len() + words.len()) as u32;
    }
    let mut doubles = HashMap::new();
    for &location in exit.values.iter().filter(|location| location.holds_double()) {
        let mut half = |half| match location {
            Location::Register(register) => memory.get(Variable::SavedDouble(register, half)),
            Location::Wide(slot) => Ok(stack[2 * slot + half]),
            _ => unreachable!("nothing else holds a double"),
        };
        doubles.insert(location, [half(0)?, half(1)?]);
    }
    let at = |location: &Location| match *location {
        Location::Register(register) if register.is_float() => 0,
        Location::Wide(_) => 0,
        Location::Register(register) => memory.register(register),
        Location::Slot(slot) => stack[(top + frame::entry(slot) as u32 - sp) as usize / 4],
        Location::Constant(word) => word,
        Location::Virtual(object) => made[&object],
    };
    // An original may itself be a double that was never made.
    let read = |location: &Location| {
        let chain = std::iter::successors(Some(location), |location| match location {
            Location::Virtual(object) => exit.originals.get(object).filter(|original| at(original) != 0),
            _ => None,
        });
        at(chain.last().unwrap_or(location))
    };
    let values: Vec<u32> = exit.values.iter().map(read).collect();
    for (object, ty, words) in exit.objects.iter().filter_map(|(object, ty, words)| Some((object, (*ty)?, words))) {
        memory.write(Value(made[object]).at(object::TYPE), &[&header(ty), &values[words.clone()]].concat());
        if let Some(bits) = exit.values[words.clone()].iter().find_map(|location| doubles.get(location)) {
            memory.write(Value(made[object]).at(object::ELEMENTS), bits);
        }
    }
    memory.set_register(HEAP, next);
    Ok((values.into_iter().map(Value).collect(), homes))
}

fn write_frames(
    memory: &mut Memory,
    program: &Program,
    exit: &Exit,
    resumes: &[Address],
    mut top: Address,
    values: &[Value],
    new_homes: &[Value],
) -> Fallible<()> {
    let word = |top: Address, offset: i32| top + offset as u32;
    let size = |frame: &Frame| program[frame.function].analysed(Variant::Fast).0.frame_bytes();
    let frames = exit.frame.chain();
    let bytes: u32 = frames.iter().map(|frame| size(frame) as u32).sum();
    // Where polls check the stack, it has room beyond its limit.
    if !memory.map.polls() && bytes > top - Address(memory.register(STACK_LIMIT)) {
        return Err(stack_overflow(&memory.map));
    }
    if exit.place.frame_bytes == 0 {
        memory.write(word(top, frame::RETURN_ADDRESS), &[memory.register(RA)]);
    }
    let mut values = values.iter().copied();
    for (depth, frame) in frames.iter().enumerate() {
        if depth > 0 {
            memory.write(word(top, frame::RETURN_ADDRESS), &[resumes[depth - 1].0]);
        }
        if let Some(serial) = frame.is_home.then(|| values.next()).flatten().filter(|home| new_homes.contains(home)) {
            let outer = memory.get(Variable::Home)?;
            memory.write(word(top, frame::HOME_SERIAL), &[serial.0]);
            memory.write(word(top, frame::OUTER_HOME), &[outer]);
            memory.set(Variable::Home, top.0);
        }
        for (entry, &is_live) in frame.live.iter().enumerate() {
            let value = is_live.then(|| values.next()).flatten().unwrap_or(program.nil);
            memory.write(word(top, frame::entry(entry)), &[value.0]);
        }
        top = word(top, -size(frame));
    }
    memory.set_register(SP, top.0);
    Ok(())
}

/// Learns why the code gave up. `values` are those of the frames.
fn blame(linker: &mut Linker, journal: &mut Journal, exit: &Exit, values: &[Value]) -> Fallible<()> {
    let (Linker { program, memory, feedback, .. }, at, unit) =
        (&mut *linker, (exit.frame.function, exit.frame.at), &exit.unit);
    let count = if let Op::Send(message) = &program[at.0].analysed(Variant::Fast).0.ops[at.1] {
        message.arguments + 1
    } else {
        1
    };
    let operands = &values[values.len().saturating_sub(count)..];
    let reason = match exit.cause {
        Cause::Unreached => feedback.learn(memory, at, operands, None).map(|()| "a send runs for the first time")?,
        Cause::Guess(known) => feedback.learn(memory, at, operands, Some(known)).map(|()| "a guess has failed")?,
        Cause::Control => "a control message has an unusual receiver",
        Cause::Poll => unreachable!("it is no failure"),
        Cause::Early => "a guard that was moved forward has failed",
        Cause::Invalid if unit.status.get() == Status::Invalid => "a call returns to invalid code",
        Cause::Invalid => "a block that it ran has escaped",
    };
    if unit.status.get() == Status::Current {
        let history = feedback.history_mut(unit.function);
        history.failures += 1;
        history.early_failures += u32::from(exit.cause == Cause::Early);
        history.control_failures += u32::from(exit.cause == Cause::Control);
    }
    let (Activation { method, line, .. }, frames) = (program.activation(program.origin(at)), exit.frame.chain().len());
    journal.log(
        linker,
        unit.function,
        format_args!("deoptimised into {frames} frames in {method} (line {line}): {reason}"),
    )
}
