//! GDB's end: the protocol's requests, as wishes.

use std::convert::Infallible;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{DisconnectReason, GdbStub};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::*;
use gdbstub::target::ext::breakpoints::*;
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps};
use gdbstub::target::ext::target_description_xml_override::*;
use gdbstub::target::{Target, TargetError, TargetResult};
use picmode_sim::{Address, Config};

use super::monitor;
use super::registers::{Bytes, Picmode, description};
use super::wishes::{Points, Stop, Stopped, Wish};

/// How long GDB's Ctrl-C may go unnoticed.
const GLANCE: Duration = Duration::from_millis(20);

pub struct Stub {
    pub config: Config,
    pub wishes: Sender<Wish>,
    pub stopped: Receiver<Stop>,
    pub interrupt: Arc<AtomicBool>,
    pub can_watch: bool,
}

impl Stub {
    /// Serves one GDB. The program goes on alone if that leaves or is lost.
    pub fn serve(mut self, listener: TcpListener) {
        let Ok((stream, _)) = listener.accept() else { return };
        drop(listener);
        let spare = stream.try_clone();
        if let Ok(DisconnectReason::Kill) = GdbStub::new(stream).run_blocking::<Stub>(&mut self) {
            // GDB waits for this answer, which gdbstub gives only in extended mode.
            _ = spare.and_then(|mut gdb| gdb.write_all(b"$OK#9a"));
            self.wish(Wish::Kill);
        }
    }

    /// A program that has ended hears no wish, and has said so.
    fn wish(&self, wish: Wish) {
        _ = self.wishes.send(wish);
    }

    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Stopped) -> Option<T> + Send + 'static,
    ) -> TargetResult<T, Stub> {
        let (answer, answered) = mpsc::channel();
        self.wish(Wish::Do(Box::new(move |stopped| _ = answer.send(work(stopped)))));
        answered.recv().ok().flatten().ok_or(TargetError::NonFatal)
    }

    fn change(&self, change: impl FnOnce(&mut Points) + Send + 'static) -> TargetResult<bool, Stub> {
        self.ask(|stopped| {
            change(stopped.points);
            Some(true)
        })
    }

    fn is_instruction(&self, address: u32) -> bool {
        address.is_multiple_of(4) && self.config.is_memory(address)
    }
}

impl BlockingEventLoop for Stub {
    type Target = Stub;
    type Connection = TcpStream;
    type StopReason = Stop;

    fn wait_for_stop_reason(
        stub: &mut Stub,
        gdb: &mut TcpStream,
    ) -> Result<Event<Stop>, WaitForStopReasonError<Infallible, std::io::Error>> {
        while gdb.peek().map_err(WaitForStopReasonError::Connection)?.is_none() {
            match stub.stopped.recv_timeout(GLANCE) {
                Ok(stop) => return Ok(Event::TargetStopped(stop)),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Event::TargetStopped(Stop::Terminated(Signal::SIGKILL)));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        gdb.read().map(Event::IncomingData).map_err(WaitForStopReasonError::Connection)
    }

    fn on_interrupt(stub: &mut Stub) -> Result<Option<Stop>, Infallible> {
        stub.interrupt.store(true, Ordering::Relaxed);
        Ok(None)
    }
}

impl Target for Stub {
    type Arch = Picmode;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Picmode, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Stub>> {
        Some(self)
    }

    fn support_monitor_cmd(&mut self) -> Option<MonitorCmdOps<'_, Stub>> {
        Some(self)
    }

    fn support_target_description_xml_override(&mut self) -> Option<TargetDescriptionXmlOverrideOps<'_, Stub>> {
        Some(self)
    }
}

impl TargetDescriptionXmlOverride for Stub {
    fn target_description_xml(
        &self,
        _: &[u8],
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Stub> {
        let text = description(&self.config);
        let part = text.bytes().skip(offset as usize).take(length);
        Ok(buffer.iter_mut().zip(part).map(|(place, byte)| *place = byte).count())
    }
}

impl SingleThreadBase for Stub {
    fn read_registers(&mut self, bytes: &mut Bytes) -> TargetResult<(), Stub> {
        *bytes = Bytes::of(&self.ask(|stopped| stopped.hart().ok())?, self.config.fpu);
        Ok(())
    }

    fn write_registers(&mut self, bytes: &Bytes) -> TargetResult<(), Stub> {
        let (bytes, has_fpu) = (bytes.clone(), self.config.fpu);
        self.ask(move |stopped| {
            let hart = bytes.applied_to(stopped.hart().ok()?, has_fpu)?;
            stopped.hart = None;
            stopped.debuggee.machine().set_hart(&hart).ok()
        })
    }

    fn read_addrs(&mut self, address: u32, bytes: &mut [u8]) -> TargetResult<usize, Stub> {
        let ranges = [(Address(address), bytes.len())];
        bytes.copy_from_slice(&self.ask(move |stopped| stopped.debuggee.machine().gather(&ranges).ok())?);
        Ok(bytes.len())
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Stub> {
        let bytes = bytes.to_vec();
        self.ask(move |stopped| stopped.debuggee.machine().write(Address(address), &bytes).ok())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Stub>> {
        Some(self)
    }
}

impl SingleThreadResume for Stub {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        // A Ctrl-C that came too late for the last run is not for this one.
        self.interrupt.store(false, Ordering::Relaxed);
        self.wish(Wish::Continue);
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Stub>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Stub {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.wish(Wish::Step);
        Ok(())
    }
}

impl Breakpoints for Stub {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Stub>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Stub>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Stub>> {
        if self.can_watch { Some(self) } else { None }
    }
}

impl SwBreakpoint for Stub {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Stub> {
        Ok(self.is_instruction(address) && self.change(move |points| _ = points.planted.insert(Address(address)))?)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Stub> {
        self.change(move |points| _ = points.planted.remove(&Address(address)))
    }
}

impl HwBreakpoint for Stub {
    fn add_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Stub> {
        self.change(move |points| _ = points.compared.insert(Address(address)))
    }

    fn remove_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Stub> {
        self.change(move |points| _ = points.compared.remove(&Address(address)))
    }
}

impl HwWatchpoint for Stub {
    fn add_hw_watchpoint(&mut self, address: u32, length: u32, kind: WatchKind) -> TargetResult<bool, Stub> {
        self.change(move |points| points.watched.push((address.into()..u64::from(address) + u64::from(length), kind)))
    }

    fn remove_hw_watchpoint(&mut self, address: u32, length: u32, kind: WatchKind) -> TargetResult<bool, Stub> {
        let point = (address.into()..u64::from(address) + u64::from(length), kind);
        self.change(move |points| {
            let found = points.watched.iter().position(|known| *known == point);
            found.into_iter().for_each(|index| _ = points.watched.remove(index));
        })
    }
}

impl MonitorCmd for Stub {
    fn handle_monitor_cmd(&mut self, command: &[u8], mut output: ConsoleOutput<'_>) -> Result<(), Infallible> {
        let command = String::from_utf8_lossy(command).into_owned();
        let answer = self.ask(move |stopped| Some(monitor::answer(stopped, &command))).unwrap_or_default();
        answer.lines().for_each(|line| gdbstub::outputln!(output, "{line}"));
        Ok(())
    }
}
