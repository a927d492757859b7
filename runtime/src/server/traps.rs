//! What each trap asks for.

use std::rc::Rc;

use picmode_isa::Cause;

use crate::abi::{Address, Type, Variable};
use crate::adaptive::Adaptive;
use crate::call::Call;
use crate::code::{Jump, Place};
use crate::copier::{FailedGuard, Job, OsrPoint, Start, after_failure};
use crate::dispatch::{PlacedSite, Reason, Site};
use crate::error::{Fallible, fail};
use crate::linker::{Handler, Linker, lines};
use crate::optimiser::{Exit, Return, Status};
use crate::program::{Guard, Variant};

pub enum Need {
    /// With `complete`, the site has a line for the key, and that has given up.
    Line {
        key: Type,
        complete: bool,
    },
    /// The site has counted enough of its keys.
    Order,
    Callee(Rc<Call>),
    General(Rc<FailedGuard>),
    Optimised(Rc<OsrPoint>),
    Exit(Rc<Exit>),
    Other(Rc<Handler>),
}

/// The current trap's need, with the address and the activation that it is for.
pub fn diagnose(linker: &mut Linker) -> Fallible<(Need, Address, Place)> {
    let [code, pc, value] =
        [Variable::TrapCause, Variable::TrapPc, Variable::TrapValue].map(|it| linker.memory.mail(it));
    let (pc, cause, cache) = (Address(pc), Cause::from_code(code), &linker.cache);
    let asks =
        [Cause::PicMiss, Cause::IllegalInstruction, Cause::Breakpoint, Cause::LoadMisaligned, Cause::FailedInLine];
    let is_asked = cause.is_some_and(|cause| asks.contains(&cause));
    let invalid = cache.tag::<Return>(pc).map(|it| it.0.clone()).filter(|it| it.unit.status.get() == Status::Invalid);
    let (place, need) = match () {
        _ if !is_asked => (Place::default(), None),
        _ if let Some(exit) = invalid => (exit.place.clone(), Some(Need::Exit(exit))),
        _ if let Some(call) = linker.entries.call_at(pc) => (call.place.clone(), Some(Need::Callee(call))),
        _ if let Some(point) = cache.tag::<OsrPoint>(pc) => (point.state.place(), Some(Need::Optimised(point))),
        _ if let Some(exit) = cache.tag::<Exit>(pc) => (exit.place.clone(), Some(Need::Exit(exit))),
        _ if let Some(guard) = cache.tag::<FailedGuard>(pc) => (guard.state.place(), Some(Need::General(guard))),
        _ if let Some(handler) = cache.tag::<Handler>(pc) => (handler.place.clone(), Some(Need::Other(handler))),
        _ if let Some(site) = linker.dispatcher.site_of_trap(cache, pc) => return missed(linker, site.clone()),
        _ => (Place::default(), None),
    };
    let cause = || cause.map_or(format!("trap {code}"), |cause| cause.to_string());
    need.map_or_else(
        || fail(format!("internal error: {} at {pc} (mtval {value:#x})", cause())),
        |need| Ok((need, pc, place)),
    )
}

/// A site's traps are the optimiser's feedback.
fn missed(linker: &mut Linker, PlacedSite { site, pc, .. }: PlacedSite) -> Fallible<(Need, Address, Place)> {
    let ((key, reason), place) = (linker.dispatcher.miss(&mut linker.memory, pc)?, site.safepoint().place);
    linker.statistics.pic_misses += u64::from(reason == Reason::NoLine);
    if reason == Reason::Counted {
        return Ok((Need::Order, pc, place));
    }
    if let (Site::Send(send), Some(origin)) = (&*site, place.origin) {
        linker.feedback.record(origin, &send.message, key);
        if let (Some((function, Variant::Fast, at)), &[_, argument], Some(_)) =
            (origin.bytecode, &send.operands[..], linker.copying.points)
        {
            let gave_up = reason == Reason::GaveUp || send.message.special.is_some();
            linker.feedback.observe(&mut linker.memory, (function, at), key, argument, gave_up)?;
        }
    }
    Ok((Need::Line { key, complete: reason == Reason::GaveUp }, pc, place))
}

/// Returns where the core goes on. With `for_good`, it leaves nothing that could trap for the same again.
pub fn satisfy(
    linker: &mut Linker,
    adaptive: &mut Adaptive,
    pc: Address,
    need: &Need,
    for_good: bool,
) -> Fallible<Address> {
    match need {
        &Need::Line { key, complete } => {
            lines::fill(linker, (pc, key), complete || for_good)?;
            lines::catch_up(linker, pc)?;
        }
        Need::Order => linker.dispatcher.end_count(&mut linker.cache, &mut linker.memory, pc)?,
        Need::Callee(call) => linker.aim(pc, call)?,
        Need::General(failed)
            if let Guard::Send(message) =
                &linker.program[failed.function].analysed(Variant::Fast).0.guards[&failed.guard] =>
        {
            let asm = after_failure(&linker.dispatcher.sequences, failed.state.clone(), message);
            let stub = linker.install("a routine", asm)?.start;
            linker.cache.patch_jump(&mut linker.memory, pc, Jump::to(stub))?;
        }
        Need::General(failed) => {
            let (function, start) = (failed.function, Start::General(failed.guard, &failed.state));
            linker.feedback.history_mut(function).is_unfit = true;
            let general = linker.copy(&Job { function, variant: Variant::General, start })?;
            linker.cache.patch_jump(&mut linker.memory, pc, Jump::to(general))?;
        }
        Need::Optimised(point) => return adaptive.reached(linker, pc, point),
        Need::Exit(exit) => return adaptive.leave_by(linker, pc, exit),
        Need::Other(handler) => return (handler.serve)(linker, pc, for_good),
    }
    Ok(pc)
}
