//! Time, input, and the signals that the host raises.
//!
//! The host's only way into running code is the alarm, after which the next poll comes here.

use picmode_runtime::Error;
use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{Reg, Value, Variable};
use picmode_runtime::code::Emit;
use picmode_runtime::error::Stop;
use picmode_runtime::language::Reply;
use picmode_runtime::memory::{Memory, heap};
use picmode_sim::devices::MTIME;

use super::table::{Row, Table};
use crate::abort::{Abort, Attempt, require};
use crate::bitblt::display;
use crate::format::snapshot::{field, special};
use crate::hidden::Hidden;
use crate::layout::{Global, stack};
use crate::objects::{count, natural, small};
use crate::session::{self, CLOCK_MASK, Session, Signal, Space, TICK};
use crate::vm::Vm;
use crate::{census, control, evaluation, flush};

/// Shows the host the low word of `mtime`.
const TIME: Reg = Reg::T6;
/// The seconds from 1901, where Squeak's time starts, to 1970.
pub const EPOCH: u64 = 2_177_452_800;
/// Weak references are cleared at the latest when the heap has been allocated this many times over.
const HEAPS_PER_SWEEP: u64 = 4;

fn timed(row: Row) {
    row.routine(|asm, _, _| asm.lw(TIME, ZERO, MTIME.0 as i32)).for_any_type();
}

pub fn declare(table: &mut Table) {
    table.replies(Hidden::Start, 0, start);
    timed(table.replies(Hidden::Poll, 0, poll));
    table.on_core(135, 0).for_any_type().routine(|asm, it, model| {
        let gp = it.sequences.services.gp;
        asm.lw(T0, ZERO, MTIME.0 as i32);
        asm.load_static(T1, model.address(Global::ClockCycles), gp);
        asm.load_static(A0, model.address(Global::ClockMilliseconds), gp);
        asm.li(T2, model.known.get().cycles_per_millisecond);
        asm.sub(T0, T0, T1);
        asm.divu(T0, T0, T2);
        asm.slli(T0, T0, 1);
        asm.add(A0, A0, T0);
        asm.ret();
    });
    timed(table.does(136, 2, |vm| {
        let (is_on, wanted) = (vm.operands[1] != vm.nil(), natural(vm.operands[2])? as u64);
        set_semaphore(vm, special::TIMER_SEMAPHORE, vm.operands[1])?;
        attend(vm)?;
        vm.session.timer = is_on.then(|| vm.session.now() & !CLOCK_MASK | wanted);
        vm.session.look()?;
        interrupt_soon(vm.o.memory, vm.session);
        Ok(())
    }));
    timed(table.answers(137, 0, |vm| {
        attend(vm)?;
        vm.o.new_integer(EPOCH + u64::from(vm.session.heading.clock) + vm.session.now() / 1000)
    }));
    timed(table.does(230, 1, |vm| {
        attend(vm)?;
        present(vm)?;
        vm.session.user.rest();
        // Nothing can happen before the host's next look, however short a rest the image has asked for.
        vm.o.memory
            .machine
            .wait((vm.session.next_look() - vm.session.cycles).min(TICK * vm.session.cycles_per_millisecond));
        vm.o.memory.set_register(STACK_LIMIT, vm.o.memory.map.raised_limit().0);
        Ok(())
    }));
    declare_input(table);
}

fn declare_input(table: &mut Table) {
    let mut input = |number, arguments: usize, answer: fn(&mut Vm) -> Attempt<Value>| {
        timed(table.replies(number, arguments, move |vm| polled(vm, answer)))
    };
    input(90, 0, |vm| vm.o.new_point(vm.session.user.mouse.x.into(), vm.session.user.mouse.y.into()));
    input(107, 0, |vm| Ok(Value::small(vm.session.user.buttons())));
    input(108, 0, |vm| Ok(vm.session.user.next_key().map_or(vm.o.nil(), Value::small)));
    input(109, 0, |vm| Ok(vm.session.user.keys.front().copied().map_or(vm.o.nil(), Value::small)));
    input(94, 1, |vm| {
        let (start, room) = vm.o.element_range(vm.operands[1])?;
        require(room >= 8)?;
        vm.session.user.reads_events = true;
        let event = vm.session.user.events.pop_front().unwrap_or_default();
        vm.write(start, &event.map(|field| Value::small(field).0)).map(|()| vm.operands[0])
    });
    table.does(93, 1, |vm| {
        natural(vm.operands[1]).map(|index| vm.session.user.semaphore = Some(index).filter(|index| *index > 0))
    });
    table.does(133, 1, |vm| small(vm.operands[1]).map(|key| vm.session.user.interrupt_key = key));
    table.does(134, 1, |vm| set_semaphore(vm, special::INTERRUPT_SEMAPHORE, vm.operands[1]));
}

/// Anything but a semaphore is taken for `nil`.
pub fn set_semaphore(vm: &mut Vm, position: usize, semaphore: Value) -> Attempt<()> {
    let value = if vm.ty(semaphore)? == vm.known().semaphore { semaphore } else { vm.nil() };
    vm.set_special(position, value)
}

fn start(vm: &mut Vm) -> Attempt<Reply> {
    let title = vm.disk.image.file_name().unwrap_or_default().to_string_lossy().into_owned();
    vm.session.open(&title)?;
    if let Some(mark) = vm.session.settings.mark.as_ref().filter(|_| vm.session.settings.marks_start) {
        vm.session.output.write_all(mark.as_bytes()).map_err(Error::Output)?;
    }
    let (base, scheduler) = (Value(vm.memory.register(RA)), vm.special(special::SCHEDULER)?);
    vm.set_global(Global::Base, base);
    let process = vm.field(scheduler, field::VALUE).and_then(|scheduler| vm.field(scheduler, field::ACTIVE_PROCESS))?;
    control::activate(vm, process)
}

/// Sets the alarm, and if a signal waits, has the very next poll go off.
pub fn interrupt_soon(memory: &mut Memory, session: &Session) {
    memory.set(Variable::Alarm, session.next_look() as u32);
    if !session.signals.is_empty() || session.space == Space::Low {
        memory.set_register(STACK_LIMIT, memory.map.raised_limit().0);
    }
}

/// Takes the time from the core, and brings the session up to it.
fn attend(vm: &mut Vm) -> Attempt<()> {
    vm.session.set_time(vm.o.memory.register(TIME));
    if !vm.session.screen.is_deferred {
        present(vm)?;
    }
    Ok(vm.session.look()?)
}

/// Shows the display in the window, if that is due.
pub fn present(vm: &mut Vm) -> Attempt<()> {
    let Some(window) = vm.session.stale_window() else { return Ok(()) };
    match display::picture(&mut vm.o) {
        Err(Abort::Failed) => Ok(()),
        picture => Ok(session::show(window, picture?)?),
    }
}

fn poll(vm: &mut Vm) -> Attempt<Reply> {
    let limit = vm.running(stack::LIMIT).and_then(|word| vm.get(word))?;
    if vm.memory.register(SP) < limit.0 {
        flush::running(vm)?;
    }
    watch_memory(vm)?;
    attend(vm)?;
    let now = vm.session.now();
    vm.o.set_global(Global::ClockCycles, Value((now * vm.session.cycles_per_millisecond) as u32));
    vm.set_global(Global::ClockMilliseconds, count((now & CLOCK_MASK) as usize));
    let semaphore = match vm.session.signals.pop_front() {
        Some(Signal::Special(position)) => vm.special(position).ok(),
        Some(Signal::External(index)) => {
            vm.special(special::EXTERNAL_OBJECTS).and_then(|all| vm.element(all, index - 1)).ok()
        }
        None => None,
    };
    vm.memory.set_register(STACK_LIMIT, limit.0);
    interrupt_soon(vm.o.memory, vm.session);
    match semaphore {
        Some(semaphore) if vm.ty(semaphore)? == vm.known().semaphore => vm.send_hidden(Hidden::Signal, &[semaphore]),
        _ => Ok(Reply::Answer(Value(0))),
    }
}

fn watch_memory(vm: &mut Vm) -> Attempt<()> {
    let due = vm.books.swept_at + HEAPS_PER_SWEEP * u64::from(vm.memory.map.usable_heap());
    if vm.store.has_new_weak && heap::allocated_bytes(vm.memory)? >= due {
        census::sweep(vm)?;
    }
    if vm.session.space == Space::Low {
        census::sweep(vm)?;
        vm.session.space = Space::Swept;
        return Err(heap::FULL_COLLECTION.into());
    }
    let wanted = vm.session.low_space;
    if std::mem::take(&mut vm.session.space) == Space::Swept && wanted > 0 && vm.bytes_left()? < wanted + vm.headroom()
    {
        vm.session.low_space = 0;
        vm.session.signal(Signal::Special(special::LOW_SPACE_SEMAPHORE));
    }
    keep_reserve(vm)
}

/// Has the collector report a full heap while the image still has the room that it wants for acting on that.
pub fn keep_reserve(vm: &mut Vm) -> Attempt<()> {
    let bytes = if vm.session.low_space > 0 { vm.session.low_space + vm.headroom() } else { 0 };
    heap::withhold(vm.memory, bytes);
    Ok(())
}

/// Serves a request for input. In a run with no window, this is where the evaluation starts, or the run ends.
fn polled(vm: &mut Vm, answer: fn(&mut Vm) -> Attempt<Value>) -> Attempt<Reply> {
    attend(vm)?;
    interrupt_soon(vm.o.memory, vm.session);
    match (vm.session.polled()?, &vm.session.settings.eval) {
        (false, _) => {
            vm.o.memory.machine.wait(vm.session.pause());
            answer(vm).map(Reply::Answer)
        }
        (true, Some(text)) => evaluation::start(vm, text, answer),
        (true, None) => finish(vm),
    }
}

/// Ends a run that has gone well.
pub fn finish(vm: &mut Vm) -> Attempt<Reply> {
    if let Some(path) = &vm.session.settings.screenshot {
        let (picture, mut bytes) = (display::picture(vm).map_err(|abort| abort.fatal("the display"))?, Vec::new());
        let written =
            picture.write_png(&mut bytes).map_err(std::io::Error::from).and_then(|()| std::fs::write(path, bytes));
        written.map_err(|source| Error::Unwritable { path: path.clone(), source })?;
    }
    Err(Stop::Exit(0).into())
}
