//! Reads activations out of frames for a front end, and puts one back.

use std::any::Any;
use std::rc::Rc;

use super::deoptimise::{continuation, gather_values};
use super::units::Units;
use crate::abi::{Address, HEAP, HEAP_LIMIT, RA, SP, Value, Variable, frame};
use crate::code::{Caller, CodeCache, stack};
use crate::copier::State;
use crate::error::{Fallible, Stop};
use crate::language::{Frame, Waiting};
use crate::linker::Linker;
use crate::memory::Memory;
use crate::optimiser::{Exit, Return};
use crate::program::{Program, Variant};

/// See [`crate::language::StackReader::take`].
pub fn read(
    program: &Program,
    memory: &mut Memory,
    cache: &CodeCache,
    stacks: &[Waiting],
    room: u32,
) -> Fallible<Vec<Vec<Frame>>> {
    let walk = |&Waiting { sp, ra }: &Waiting| stack::callers_from(memory, cache, (sp, ra), 0);
    let stacks: Vec<Vec<Caller>> = stacks.iter().map(walk).collect::<Fallible<_>>()?;
    let exit = |caller: &Caller| tag::<Return>(cache, caller);
    let size = |caller| exit(caller).map_or(room, |it| it.0.heap_bytes() + room * it.0.frame.chain().len() as u32);
    let bytes = stacks.iter().flatten().map(size).sum();
    if bytes > memory.register(HEAP_LIMIT).wrapping_sub(memory.register(HEAP)) {
        return Err(Stop::NeedHeap(bytes));
    }
    let mut all = Vec::new();
    for callers in &stacks {
        let mut frames = Vec::new();
        for caller in callers {
            if let Some(waiting) = exit(caller) {
                frames.extend(optimised(program, memory, &waiting.0, caller.sp)?.into_iter().rev());
            } else if let Some(state) = tag::<State>(cache, caller) {
                frames.push(copied(program, memory, &state, caller.sp)?);
            }
        }
        all.push(frames);
    }
    Ok(all)
}

/// A stub that a call returns to may only jump on to its site.
fn tag<T: Any>(cache: &CodeCache, caller: &Caller) -> Option<Rc<T>> {
    cache.tag(caller.resumes_at).or_else(|| cache.tag(cache.onward(caller.resumes_at)))
}

fn copied(program: &Program, memory: &mut Memory, state: &State, sp: Address) -> Fallible<Frame> {
    let (function, variant, at) = state.origin.bytecode.expect("a state is of some bytecode");
    let words = memory.read(sp, state.frame_bytes as usize / 4)?;
    let values = state.values(|_| program.nil, &words).into_iter().map(|value| value.unwrap_or(program.nil)).collect();
    let serial = || Value(words[state.word(frame::HOME_SERIAL) as usize / 4]);
    Ok(Frame { function, at, variant, values, home: program[function].analysed(variant).0.opens_home.then(serial) })
}

/// The outermost first.
fn optimised(program: &Program, memory: &mut Memory, exit: &Exit, sp: Address) -> Fallible<Vec<Frame>> {
    let mut values = gather_values(memory, exit, sp)?.0.into_iter();
    let frames = exit.frame.chain().into_iter().map(|frame| {
        let home = frame.is_home.then(|| values.next()).flatten();
        let value = |is_live: &bool| is_live.then(|| values.next()).flatten().unwrap_or(program.nil);
        Frame {
            function: frame.function,
            at: frame.at,
            variant: Variant::Fast,
            home,
            values: frame.live.iter().map(value).collect(),
        }
    });
    Ok(frames.collect())
}

/// Gives an activation a frame below `sp`, and returns where it goes on. If it finds no room, it has changed nothing.
pub fn resume(linker: &mut Linker, units: &mut Units, activation: &Frame) -> Fallible<Address> {
    let &Frame { function, at, ref values, home, .. } = activation;
    let (code, flow) = linker.program[function].analysed(Variant::Fast);
    let (bytes, live) = (code.frame_bytes(), Vec::from_iter((0..values.len()).map(|entry| flow.is_live(at, entry))));
    let next = continuation(linker, units, (function, at), false, &live)?;
    let memory = &mut linker.memory;
    let (top, outer) = (Address(memory.register(SP)), memory.get(Variable::Home)?);
    let header = [home.unwrap_or_default().0, outer, memory.register(RA)];
    let words = Vec::from_iter(values.iter().rev().map(|value| value.0).chain(header));
    memory.write(Address(top.0 - 4 * words.len() as u32), &words);
    if home.is_some() {
        memory.set(Variable::Home, top.0);
    }
    memory.set_register(SP, top.0 - bytes as u32);
    Ok(next)
}
