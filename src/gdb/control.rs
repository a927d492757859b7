//! The program's end: runs it as GDB wishes, and stops it.
//!
//! Invariant: GDB and the runtime see only the program's own code. Breakpoints are in memory just while the core runs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::target::ext::breakpoints::WatchKind;
use picmode_isa::{Cause, Reg};
use picmode_sim::{Access, Address, CodeNames, Debuggee, Debugger, Event, Machine, MachineError, Options, devices};

use super::wishes::{Points, Stop, Stopped, Wish};

const GLANCE: Duration = Duration::from_millis(100);
/// How long the end of the run waits for GDB to hear of it.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
enum Mode {
    /// GDB has not run the program yet.
    New,
    Running,
    Stepping,
    /// It stops for this reason once the host has heard its events.
    Due(Stop),
    Alone,
}

#[derive(Debug)]
pub struct Control {
    wished: Receiver<Wish>,
    stops: Sender<Stop>,
    /// GDB's Ctrl-C, and our own.
    interrupt: Arc<AtomicBool>,
    quit: Arc<AtomicBool>,
    names: CodeNames,
    mode: Cell<Mode>,
    points: Rc<RefCell<Points>>,
    /// The watchpoint that the last step has met.
    met: Rc<Cell<Option<Stop>>>,
}

fn watched(points: &Points, access: Access) -> Option<Stop> {
    let bytes = (0..4).filter(|lane| access.lanes >> lane & 1 != 0).map(|lane| (access.address + lane).0);
    let other = if access.store { WatchKind::Read } else { WatchKind::Write };
    let mut candidates = points.watched.iter().filter(|(_, kind)| *kind != other);
    candidates.find_map(|(range, kind)| {
        bytes.clone().find(|&byte| range.contains(&u64::from(byte))).map(|addr| Stop::Watch {
            tid: (),
            kind: *kind,
            addr,
        })
    })
}

/// The signal by which GDB shows an error that leaves the program's state to be seen, and the PC of its cause.
fn fault(error: &MachineError) -> Option<(Signal, Option<Address>)> {
    let MachineError::UnhandledTrap { pc, trap, .. } = *error else {
        return matches!(error, MachineError::Stalled(_)).then_some((Signal::SIGSEGV, None));
    };
    let signal = match trap.cause {
        Cause::FetchFault | Cause::LoadFault | Cause::StoreFault => Signal::SIGSEGV,
        Cause::FetchMisaligned | Cause::LoadMisaligned | Cause::StoreMisaligned => Signal::SIGBUS,
        Cause::Breakpoint => Signal::SIGTRAP,
        _ => Signal::SIGILL,
    };
    Some((signal, Some(pc)))
}

impl Control {
    pub(super) fn new(
        wished: Receiver<Wish>,
        stops: Sender<Stop>,
        flags: [Arc<AtomicBool>; 2],
        instruments: &mut Options,
    ) -> Control {
        let ([interrupt, quit], names, (points, met)) = (flags, instruments.names.clone(), Default::default());
        let control = Control { wished, stops, interrupt, quit, names, mode: Cell::new(Mode::New), points, met };
        let (points, met) = (control.points.clone(), control.met.clone());
        instruments.observe(move |_, step| {
            met.set(met.get().or_else(|| watched(&points.borrow(), step.access?)));
            Ok(())
        });
        control
    }

    /// Tells GDB how the program has ended.
    pub fn finish(&self, status: u8) {
        if matches!(self.mode.get(), Mode::Running | Mode::Stepping | Mode::Due(_)) {
            _ = self.stops.send(Stop::Exited(status));
            // The stub's thread drops its end when it is done.
            _ = self.wished.recv_timeout(FAREWELL);
        }
    }

    /// Does as GDB wishes, until that lets the program go on.
    fn stand_still(&self, debuggee: &mut dyn Debuggee, reason: Option<Stop>) -> Result<Mode, MachineError> {
        reason.into_iter().for_each(|reason| _ = self.stops.send(reason));
        // GDB takes a watchpoint to stop before the access, and so steps once more.
        let (mut is_ahead, mut points) = (matches!(reason, Some(Stop::Watch { .. })), self.points.take());
        let mut stopped = Stopped { debuggee, points: &mut points, names: &self.names, hart: None };
        let mode = loop {
            match self.wished.recv_timeout(GLANCE) {
                Ok(Wish::Do(work)) => work(&mut stopped),
                Ok(Wish::Step) if std::mem::take(&mut is_ahead) => _ = self.stops.send(Stop::DoneStep),
                Ok(Wish::Step) => break Mode::Stepping,
                Ok(Wish::Continue) => break Mode::Running,
                Ok(Wish::Kill) => return Err(MachineError::Killed),
                Err(RecvTimeoutError::Timeout) if !self.quit.load(Ordering::Relaxed) => {}
                Err(_) => return Ok(Mode::Alone),
            }
        };
        self.points.replace(points);
        self.met.set(None);
        Ok(mode)
    }

    /// One instruction, and why the program stops after it.
    fn step(&self, machine: &mut dyn Machine) -> Result<(Event, Option<Stop>), MachineError> {
        let (event, pc, points) = (machine.step()?, machine.pc()?, self.points.borrow());
        let arrival = [(&points.planted, Stop::SwBreak(())), (&points.compared, Stop::HwBreak(()))];
        let arrival = arrival.into_iter().find_map(|(addresses, stop)| addresses.contains(&pc).then_some(stop));
        Ok((event, self.met.take().or(arrival)))
    }

    /// A breakpoint is a call to the host, which changes no register and needs no trap handler.
    fn run_planted(&self, machine: &mut dyn Machine, budget: u64) -> Result<(Event, Option<Stop>), MachineError> {
        let call = devices::give(Reg::ZERO).encode().expect("its offset fits").to_le_bytes();
        let planted = self.points.borrow().planted.clone();
        let words = Vec::from_iter(planted.iter().map(|&address| (address, 4)));
        if words.is_empty() {
            return Ok((machine.run(budget)?, None));
        }
        let own = machine.gather(&words)?;
        planted.iter().try_for_each(|&address| machine.write(address, &call))?;
        let ran = machine.run(budget);
        // The program may have stored over one.
        for ((&address, own), now) in planted.iter().zip(own.chunks(4)).zip(machine.gather(&words)?.chunks(4)) {
            machine.write(address, if now == call { own } else { now })?;
        }
        // Halting may have let one more retire.
        let event = ran.and_then(|event| if event == Event::Budget { machine.run(0) } else { Ok(event) })?;
        let last = Address(machine.pc()?.0.wrapping_sub(4));
        if event == Event::HostCall(0) && planted.contains(&last) {
            return machine.jump(last).map(|()| (Event::Budget, Some(Stop::SwBreak(()))));
        }
        Ok((event, None))
    }

    fn advance(&self, machine: &mut dyn Machine, budget: u64) -> Result<(Event, Option<Stop>), MachineError> {
        if let Mode::Stepping = self.mode.get() {
            return self.step(machine).map(|(event, stop)| {
                (event, stop.filter(|it| matches!(it, Stop::Watch { .. })).or(Some(Stop::DoneStep)))
            });
        } else if self.interrupt.swap(false, Ordering::Relaxed) {
            return Ok((Event::Budget, Some(Stop::Signal(Signal::SIGINT))));
        } else if matches!(&*self.points.borrow(), Points { compared, watched, .. } if compared.is_empty() && watched.is_empty())
        {
            return self.run_planted(machine, budget);
        }
        let deadline = machine.counters().core_time().saturating_add(budget);
        loop {
            let is_over = [&self.interrupt, &self.quit].iter().any(|flag| flag.load(Ordering::Relaxed));
            match self.step(machine)? {
                (Event::Budget, None) if !is_over && machine.counters().core_time() < deadline => {}
                outcome => return Ok(outcome),
            }
        }
    }

    /// Lets GDB look at a program that cannot go on.
    fn show_fault(&self, debuggee: &mut dyn Debuggee, error: &MachineError) -> Result<(), MachineError> {
        if let Some((signal, pc)) = fault(error) {
            pc.into_iter().try_for_each(|pc| debuggee.machine().jump(pc))?;
            self.mode.set(self.stand_still(debuggee, Some(Stop::Signal(signal)))?);
        }
        Ok(())
    }
}

impl Debugger for Control {
    fn run(&self, debuggee: &mut dyn Debuggee, budget: u64) -> Result<Event, MachineError> {
        let mode = match self.mode.replace(Mode::Alone) {
            Mode::Alone => return debuggee.machine().run(budget),
            Mode::New => self.stand_still(debuggee, None)?,
            Mode::Due(stop) => match debuggee.machine().pc().and_then(|_| debuggee.machine().run(0))? {
                Event::Budget => self.stand_still(debuggee, Some(stop))?,
                event => {
                    self.mode.set(Mode::Due(stop));
                    return Ok(event);
                }
            },
            _ if matches!(self.wished.try_recv(), Err(TryRecvError::Disconnected)) => Mode::Alone,
            mode => mode,
        };
        self.mode.set(mode);
        if let Mode::Alone = mode {
            return Ok(Event::Budget);
        }
        match self.advance(debuggee.machine(), budget) {
            Ok((event, stop)) => {
                self.mode.set(stop.map_or(mode, Mode::Due));
                Ok(event)
            }
            Err(error) => self.show_fault(debuggee, &error).and(Err(error)),
        }
    }
}
