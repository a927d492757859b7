//! The core: nothing but its parts and the wires between them. `docs/ports.md` describes the ports.

use crate::arithmetic::SerialArithmetic;
use crate::arithmetic::multiplier::Multiplier;
use crate::cache::bus::{BusMaster, Wishbone};
use crate::cache::port::DataPort;
use crate::control::csr_file::CsrFile;
use crate::control::events::Events;
use crate::control::sequencer::{DebugRequest, Sequencer};
use crate::float::{Computed, FloatStatus, FloatUnit};
use crate::pic::PicUnit;
use crate::pipeline::commit::Commit;
use crate::pipeline::decode::Decode;
use crate::pipeline::execute::Execute;
use crate::pipeline::fetch::Fetch;
use crate::pipeline::memory::Memory;
use crate::pipeline::records::Accessed;
use crate::pipeline::retirement::{LineState, Retirement, Rvfi};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Core {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub timer_interrupt: Signal<In, Bit>,
    pub external_interrupt: Signal<In, Bit>,
    pub wb: Wishbone,
    pub halt: Signal<In, Bit>,
    pub halted: Signal<Out, Bit>,
    pub debug: Signal<In, DebugRequest>,
    pub debug_ready: Signal<Out, Bit>,
    pub events: Signal<Out, Bits<8>>,
    pub rvfi: Signal<Out, Rvfi>,
    pub pic: Signal<Out, LineState>,
    pic_type: Signal<Out, Word>,
    interrupt_taken: Signal<Out, Bit>,
    trap_cause: Signal<Out, Word>,
    trap_value: Signal<Out, Word>,

    fetch: Fetch,
    decode: Decode,
    execute: Execute,
    memory: Memory,
    commit: Commit,
    sequencer: Sequencer,
    lines: PicUnit,
    data: DataPort,
    bus: BusMaster,
    multiplier: Vec<Multiplier>,
    serial: SerialArithmetic,
    fpu: Vec<FloatUnit>,
    csrs: CsrFile,
    monitor: Events,
    retirement: Retirement,
    accessed: Signal<Local, Accessed>,
    busy: Signal<Local, Bit>,
    /// An older instruction discards those in decode and execute.
    discard: Signal<Local, Bit>,
    factors: Signal<Local, crate::arithmetic::Problem>,
    computed: Signal<Local, Computed>,
    nothing_computed: Fixed<Computed>,
    no_float_status: Fixed<FloatStatus>,
}

impl Core {
    pub fn new(config: &Config) -> Self {
        Core {
            fetch: Fetch::new(config),
            decode: Decode::new(config),
            execute: Execute::new(config),
            memory: Memory::new(config),
            commit: Commit::new(config),
            sequencer: Sequencer::new(config),
            lines: PicUnit::new(config),
            data: DataPort::new(config),
            bus: BusMaster::new(config),
            multiplier: optional(!config.serial_arithmetic, Multiplier::default),
            serial: SerialArithmetic::new(config),
            fpu: optional(config.fpu, FloatUnit::new),
            csrs: CsrFile::new(config),
            retirement: Retirement::new(),
            ..Default::default()
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, fetch, decode, execute, memory, commit, sequencer, lines, data, bus, serial, csrs, retirement
        );
        self.accessed.next = self.memory.accessed.val();
        self.busy.next = self.sequencer.busy.val();
        self.discard.next = self.busy.val() || self.memory.correction.val().valid;

        self.fetch.stall.next = self.decode.stall.val();
        self.fetch.busy.next = self.sequencer.holds_fetch.val();
        self.fetch.restart.next = self.sequencer.restart.val();
        self.fetch.restart_in_line.next = self.sequencer.restart_in_line.val();
        self.fetch.committed.next = self.commit.position.val().entry;
        self.fetch.correction.next = self.memory.correction.val();
        self.fetch.from_decode.next = self.decode.detour.val();
        self.fetch.return_address.next = self.decode.return_address.val();
        self.fetch.bus_free.next = self.data.bus_free.val();
        self.fetch.line_word.next = self.lines.line_word.val();
        self.fetch.branch_lesson.next = self.commit.branch_lesson.val();
        self.fetch.next_position.next = self.lines.next_position.val();
        self.fetch.clear.next = self.sequencer.clear.val();
        self.fetch.refill.next = self.sequencer.orders.val().refill;
        self.fetch.held_pc.next = self.accessed.val().outcome.step.pc;
        self.fetch.bus_reply.next = self.bus.reply.val();

        self.decode.fetched.next = self.fetch.fetched.val();
        self.decode.guessed_pc.next = self.fetch.guessed_pc.val();
        self.decode.discard.next = self.discard.val();
        self.decode.attention.next = self.sequencer.attention.val();
        self.decode.from_execute.next = self.execute.forward.val();
        self.decode.from_memory.next = self.memory.forward.val();
        self.decode.from_commit.next = self.commit.forward.val();
        self.decode.committed_move.next = self.commit.stack_move.val();
        self.decode.memory_valid.next = self.execute.executed.val().valid;

        self.execute.decoded.next = self.decode.decoded.val();
        self.execute.awaited.next = self.memory.forward.val().value;
        self.execute.line_check.next = self.lines.check.val();
        self.execute.discard.next = self.discard.val();

        self.memory.executed.next = self.execute.executed.val();
        self.memory.lookup.next = self.data.lookup.val();
        self.memory.next_address.next = self.execute.address.val();
        self.memory.next_lanes.next = self.execute.lanes.val();
        self.memory.limits.next = self.csrs.limits.val();
        self.memory.accessing.next = self.sequencer.accessing.val();
        self.memory.arriving.next = self.data.loaded.val();
        self.memory.busy.next = self.busy.val();
        self.memory.replacement.next = self.sequencer.replacement.val();

        self.commit.accessed.next = self.accessed.val();
        self.commit.busy.next = self.busy.val();
        self.commit.finish.next = self.sequencer.orders.val().finish;
        self.commit.found.next = self.lines.verdict.val().line;
        self.commit.cached.next = self.lines.verdict.val().cached;
        self.memory.product.next = 0.into();
        self.commit.product.next = 0.into();
        self.factors.next.word = self.decode.decoded.val().step.word;
        self.factors.next.a = self.decode.decoded.val().a;
        self.factors.next.b = self.decode.decoded.val().b;
        for i in 0..self.multiplier.len() {
            self.multiplier[i].clock.next = self.clock.val();
            self.multiplier[i].problem.next = self.factors.val();
            self.memory.product.next = self.multiplier[i].low_word.val();
            self.commit.product.next = self.multiplier[i].high_word.val();
        }

        self.sequencer.reset.next = self.reset.val();
        self.sequencer.accessed.next = self.accessed.val();
        self.sequencer.retiring.next = self.commit.retiring.val();
        self.sequencer.status.next = self.csrs.status.val();
        self.sequencer.bus_reply.next = self.bus.reply.val();
        self.sequencer.delivery.next = self.data.delivery.val();
        self.sequencer.arriving.next = self.data.loaded.val();
        self.sequencer.bus_free.next = self.data.bus_free.val();
        self.sequencer.verdict.next = self.lines.verdict.val();
        self.sequencer.answer.next = self.serial.answer.val();
        self.sequencer.evicted.next = self.data.evicted.val();
        self.sequencer.halt.next = self.halt.val();
        self.sequencer.debug.next = self.debug.val();
        self.halted.next = self.sequencer.halted.val();
        self.debug_ready.next = self.sequencer.debug_ready.val();

        self.lines.reset.next = self.reset.val();
        self.lines.read_line.next = self.fetch.read_line.val();
        self.lines.line_position.next = self.fetch.line_position.val();
        self.lines.guessed_pc.next = self.fetch.fetched.val().step.pc;
        self.lines.guessed_empty.next = self.fetch.fetched.val().step.guess.line.empty;
        self.lines.may_start.next = self.sequencer.may_search.val();
        self.lines.abandon.next = self.sequencer.orders.val().abandon;
        self.lines.start.next = self.sequencer.orders.val().search;
        self.lines.sought.next.pc = self.accessed.val().outcome.step.pc;
        self.lines.sought.next.ty = self.commit.retiring.val().ty;
        self.lines.pic_table.next = self.csrs.pic_table.val();
        self.lines.delivery.next = self.data.delivery.val();
        self.lines.clear.next = self.sequencer.clear.val();

        self.data.reset.next = self.reset.val();
        self.data.pipeline_address.next = self.execute.address.val();
        self.data.store.next = self.commit.store.val();
        self.data.retires.next = self.commit.retiring.val().valid;
        self.data.hit_way.next = self.accessed.val().way;
        self.data.lanes.next = self.accessed.val().outcome.lanes;
        self.data.has_line.next = self.accessed.val().has_line;
        self.data.claims.next = self.csrs.claims.val();
        self.data.bus_idle.next = self.bus.idle.val();
        self.data.access.next = self.sequencer.orders.val().access;
        self.data.read.next = self.lines.read.val();
        self.data.clear.next = self.sequencer.clear.val();
        self.data.bus_reply.next = self.bus.reply.val();
        self.data.bus_advances.next = self.bus.advances.val();

        self.bus.reset.next = self.reset.val();
        self.bus.for_instructions.next = self.fetch.bus_request.val();
        self.bus.for_data.next = self.data.bus_request.val();
        Wishbone::link(&mut self.wb, &mut self.bus.wb);

        self.serial.start.next = self.sequencer.orders.val().calculate;
        self.serial.problem.next.word = self.accessed.val().outcome.step.word;
        self.serial.problem.next.a = self.accessed.val().outcome.result;
        self.serial.problem.next.b = self.accessed.val().outcome.rs2;

        self.computed.next = self.nothing_computed.val();
        self.decode.float_status.next = self.no_float_status.val();
        self.decode.halfway.next = false;
        self.execute.float_to_store.next = 0.into();
        for i in 0..self.fpu.len() {
            self.fpu[i].clock.next = self.clock.val();
            self.fpu[i].request.next = self.decode.float_request.val();
            self.fpu[i].discard.next = self.discard.val();
            self.fpu[i].decoded.next = self.decode.decoded.val();
            self.fpu[i].executed.next = self.execute.executed.val();
            self.fpu[i].accessed.next = self.accessed.val();
            self.fpu[i].retires.next = self.commit.retiring.val().valid;
            self.fpu[i].abandon.next = self.reset.val() || self.sequencer.trap.val().valid;
            self.computed.next = self.fpu[i].computed.val();
            self.decode.float_status.next = self.fpu[i].status.val();
            self.decode.halfway.next = self.fpu[i].halfway.val();
            self.execute.float_to_store.next = self.fpu[i].to_store.val();
        }
        self.decode.float_state.next = self.csrs.float_state.val();
        self.decode.restarts.next = self.sequencer.restart.val().valid;
        self.execute.from_float.next = self.computed.val().value.get_bits::<32>(0);
        self.csrs.float_flags.next = self.computed.val().flags;
        self.retirement.float.next = self.computed.val();

        self.csrs.reset.next = self.reset.val();
        self.csrs.timer_interrupt.next = self.timer_interrupt.val();
        self.csrs.external_interrupt.next = self.external_interrupt.val();
        self.csrs.accessed.next = self.accessed.val();
        self.csrs.retiring.next = self.commit.retiring.val();
        self.csrs.position.next = self.commit.position.val();
        self.csrs.write.next = self.sequencer.orders.val().write_csr;
        self.csrs.mret.next = self.sequencer.orders.val().mret;
        self.csrs.trap.next = self.sequencer.trap.val();
        self.csrs.running.next = !self.halted.val();
        self.csrs.events.next = self.events.val();

        self.monitor.accessed.next = self.accessed.val();
        self.monitor.retiring.next = self.commit.retiring.val();
        self.monitor.verdict.next = self.lines.verdict.val();
        self.monitor.instruction_miss.next = self.sequencer.orders.val().refill;
        self.monitor.data_miss.next = self.data.missed.val();
        self.events.next = self.monitor.events.val();

        self.retirement.reset.next = self.reset.val();
        self.retirement.accessed.next = self.accessed.val();
        self.retirement.retiring.next = self.commit.retiring.val();
        self.retirement.write.next = self.commit.forward.val();
        self.retirement.store.next = self.commit.store.val();
        self.retirement.position.next = self.commit.position.val();
        self.retirement.last_type.next = self.csrs.last_send.val().ty;
        self.retirement.trap.next = self.sequencer.trap.val();
        self.retirement.restart_pc.next = self.sequencer.resume.val();
        self.rvfi.next = self.retirement.rvfi.val();
        self.pic.next = self.retirement.line.val();
        self.pic_type.next = self.retirement.line_type.val();
        self.interrupt_taken.next = self.retirement.interrupt_taken.val();
        self.trap_cause.next = self.retirement.cause.val();
        self.trap_value.next = self.sequencer.trap.val().value;
    }
}
