//! Fills the lines of sites.
//!
//! A line is the method's body if that is short, and otherwise leads to its code: directly where the site is ready
//! for a call, or else through a stub that belongs to the site.

use std::ops::RangeInclusive;

use super::install::Linker;
use crate::abi::{Address, IMMEDIATE, RA, Type, Value};
use crate::code::{Asm, Emit, Jump};
use crate::copier::lines;
use crate::dispatch::{Calling, Case, Line, Operand, PlacedSite, Send, Site};
use crate::error::{Fallible, fail, if_room};
use crate::program::{Assumption, Callee, Variant};

/// Up to this many, a new copy of a send learns its own types, which may be fewer than the send's.
const MANY_TYPES: usize = 24;
/// The most types that are looked up to join two cases in one range.
const WIDEST_GAP: u32 = 256;

/// Gives the site at `pc` a line for `key`. Only a `complete` line has an exit for a requirement that fails.
pub fn fill(linker: &mut Linker, (pc, key): (Address, Type), complete: bool) -> Fallible<()> {
    let site = linker.dispatcher.site(pc).expect("it has trapped").clone();
    let (sequences, mut asm) = (linker.dispatcher.sequences, Asm::default());
    let line = match &*site.site {
        Site::Send(send) => line(linker, &site, send, key, complete)?,
        Site::Keyed(keyed) => {
            linker.depend(pc, Assumption::Keys);
            let (language, image) = linker.front_end();
            let asm = language.on_key(image, keyed, Value(key.0))?;
            Line::Leave(Jump::to(linker.install("a routine", asm)?.start))
        }
        Site::Sum(sum) => {
            if let Operand::Immediate(value) = sum.right {
                asm.li(IMMEDIATE, value.0);
            }
            sequences.site(&mut asm, Site::Send(sum.send.clone()));
            asm.jump(site.resume);
            Line::Leave(Jump::to(linker.install(&*site.stub_name, asm)?.start))
        }
    };
    let mut case = Case::new(key, line, complete);
    if let (Site::Send(send), true) = (&*site.site, sequences.caches_inline()) {
        case.kin = kin(linker, pc, send, &case).unwrap_or(case.kin);
    }
    linker.dispatcher.add(&mut linker.cache, &mut linker.memory, pc, case)
}

/// The types from a case's to its neighbours with the same line, as far as all between them would have that line too.
fn kin(linker: &Linker, pc: Address, send: &Send, case: &Case) -> Option<RangeInclusive<u32>> {
    let (program, selector, key) = (&linker.program, &send.message.selector, case.key.0);
    let neighbours = Some(linker.dispatcher.neighbours((pc, case.key), &case.line)).filter(|it| *it != [None; 2])?;
    let function = program.function_of(program.find(selector, send.lookup, case.key)?)?;
    if let Line::Inline(..) = case.line {
        let (_, assumptions) = lines::line(linker.context(), send, Callee::Function(function), case.key)?;
        // A send to `self` may find another method for another type.
        (!case.may_give_up() && !assumptions.iter().any(|it| matches!(it, Assumption::Lookup(_)))).then_some(())?;
    }
    let reaches = |&other: &u32| {
        key.abs_diff(other) <= WIDEST_GAP
            && program.all_run(function, selector, send.lookup, key.min(other)..=key.max(other))
    };
    let [first, last] = neighbours.map(|other| other.filter(reaches).unwrap_or(key));
    Some(first..=last)
}

/// After a site's first line: gives it those that other copies of its send have had, if they are many.
pub fn catch_up(linker: &mut Linker, pc: Address) -> Fallible<()> {
    let [((_, first), _)] = Vec::from_iter(linker.dispatcher.pairs(pc).take(2))[..] else { return Ok(()) };
    let bytecode = linker.dispatcher.site(pc).and_then(|placed| placed.site.safepoint().place.origin?.bytecode);
    let known = bytecode.map(|bytecode| linker.feedback.receivers(bytecode)).filter(|known| known.len() > MANY_TYPES);
    for ty in known.unwrap_or_default().to_vec() {
        if ty != first && is_at_hand(linker, (pc, ty)) && if_room(fill(linker, (pc, ty), false))?.is_none() {
            break;
        }
    }
    Ok(())
}

/// Whether a line that a site has had can be made again without copying anything.
pub fn is_at_hand(linker: &Linker, (pc, ty): (Address, Type)) -> bool {
    let (program, Some(Site::Send(send))) = (&linker.program, linker.dispatcher.site(pc).map(|site| &*site.site))
    else {
        return false;
    };
    program.find(&send.message.selector, send.lookup, ty).is_some_and(|method| match program.callee(method, ty) {
        callee @ Callee::Function(function) => {
            linker.entries.functions.get(&function).is_some_and(|code| code.best().is_some())
                || lines::line(linker.context(), send, callee, ty).is_some()
        }
        Callee::Primitive(..) => true,
    })
}

fn line(linker: &mut Linker, site: &PlacedSite, send: &Send, ty: Type, complete: bool) -> Fallible<Line> {
    linker.depend(site.pc, Assumption::Lookup(send.message.selector.clone()));
    let (language, image) = linker.front_end();
    let Some(method) = image.program.find(&send.message.selector, send.lookup, ty) else {
        let asm = language.not_understood(image, &send.message, send.lookup, ty)?;
        let entry = linker.install("a routine", asm)?.start;
        linker.depend(site.pc, Assumption::Keys);
        return exit(linker, site, send, entry).map(Line::Leave);
    };
    let program = image.program;
    if !program.admit(method, ty) {
        return fail(format!("{} cannot run on an instance of {}", program.title(method), program.name_of(ty)));
    }
    let callee = program.callee(method, ty);
    let call = |linker: &mut Linker| {
        if let Callee::Function(function) = callee {
            linker.entries.of(function).lines.insert((site.pc, ty));
        }
        let entry = linker.entry_of(callee, ty)?;
        exit(linker, site, send, entry)
    };
    if let Callee::Function(function) = callee {
        linker.translate(function, Variant::Fast)?;
    }
    let Some((body, assumptions)) = lines::line(linker.context(), send, callee, ty) else {
        return call(linker).map(Line::Leave);
    };
    assumptions.into_iter().for_each(|assumption| linker.depend(site.pc, assumption));
    let exit = (complete && body.requirements() > 0).then(|| call(linker)).transpose()?;
    Ok(Line::Inline(body, exit))
}

/// The way from a site to an entry and back.
fn exit(linker: &mut Linker, site: &PlacedSite, send: &Send, entry: Address) -> Fallible<Jump> {
    let state = match &send.calling {
        Calling::Direct(_) => return Ok(Jump { rd: RA, to: entry }),
        Calling::Tail => return Ok(Jump::to(entry)),
        Calling::Stub(state) => state,
    };
    // Types that share a method share its stub.
    if !linker.links.stubs.contains_key(&(site.pc, entry)) {
        let mut asm = Asm::default();
        state.call_and_restore(&mut asm, &send.operands, send.result, entry);
        asm.jump(site.resume);
        let stub = linker.install(&*site.stub_name, asm)?.start;
        linker.links.stubs.insert((site.pc, entry), stub);
    }
    Ok(Jump::to(linker.links.stubs[&(site.pc, entry)]))
}
