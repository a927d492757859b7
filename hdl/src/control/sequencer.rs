//! The sequencer does whatever the instruction in commit cannot do in one cycle: misses, unpredicted sends, CSRs, serial
//! arithmetic, fences, traps, and halting for the host.
//!
//! Invariant: while it is `busy` that instruction is the only one in the core. The work ends in one of three ways, each
//! of which restarts fetch: the instruction retires, traps, or is fetched again.
//!
//! A search restarts fetch at once, into the line that it hopes to find in the PIC cache. Only if that is not there, or
//! is empty, does fetch wait for a second restart.

use super::csr_file::{Status, Trap};
use crate::arithmetic::Answer;
use crate::cache::bus::BusReply;
use crate::cache::port::Delivery;
use crate::late::Select;
use crate::pic::search::Verdict;
use crate::pipeline::commit::Retiring;
use crate::pipeline::load::LoadedValue;
use crate::pipeline::records::*;
use crate::prelude::*;
use crate::region::RegionTest;

/// One-cycle orders to the other units, all about the instruction in commit.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Orders {
    pub refill: Bit,
    pub access: Bit,
    pub search: Bit,
    /// The check has passed after all, or has failed in a line: the search of the cycle before is not wanted.
    pub abandon: Bit,
    pub calculate: Bit,
    pub write_csr: Bit,
    pub mret: Bit,
    /// It retires, and is no send. A send retires with the search's verdict.
    pub finish: Bit,
}

/// The host's requests. `docs/ports.md` describes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct DebugRequest {
    pub evict: Bit,
    pub jump: Bit,
    pub address: Word,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Sequencer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub accessed: Signal<In, Accessed>,
    pub retiring: Signal<In, Retiring>,
    pub busy: Signal<Out, Bit>,
    /// As `busy`, but for the cycle in which fetch already has the first slot of the right line.
    pub holds_fetch: Signal<Out, Bit>,
    pub orders: Signal<Out, Orders>,
    /// True whenever `orders.search` is, and known earlier.
    pub may_search: Signal<Out, Bit>,
    /// It waits for `arriving`.
    pub accessing: Signal<Out, Bit>,
    pub trap: Signal<Out, Trap>,
    pub clear: Signal<Out, Clear>,
    /// The next `value` of the instruction in commit.
    pub replacement: Signal<Out, Word>,
    /// Follows `busy` by a cycle, so it parks fetch and its last cycle starts it again.
    pub restart: Signal<Out, Redirect>,
    pub restart_in_line: Signal<Out, Bit>,
    /// In the last busy cycle, the PC that `restart` will have, unless that is a PC set by the host or by reset.
    pub resume: Signal<Out, Word>,
    /// Asks decode to mark an instruction for `Task::Attend`.
    pub attention: Signal<Out, Bit>,

    pub status: Signal<In, Status>,
    pub bus_reply: Signal<In, BusReply>,
    pub delivery: Signal<In, Delivery>,
    /// The word of a load that has missed, with `delivery`.
    pub arriving: Signal<In, Word>,
    /// Nothing waits to be written back.
    pub bus_free: Signal<In, Bit>,
    pub verdict: Signal<In, Verdict>,
    pub answer: Signal<In, Answer>,
    pub evicted: Signal<In, Bit>,

    pub halt: Signal<In, Bit>,
    pub debug: Signal<In, DebugRequest>,
    pub halted: Signal<Out, Bit>,
    pub debug_ready: Signal<Out, Bit>,

    state: DFF<Task>,
    /// `state` is not `None`.
    active: DFF<Bit>,
    cause: DFF<CauseCode>,
    interrupting: DFF<Bit>,
    halting: DFF<Bit>,
    next_fetch: DFF<Redirect>,
    into_line: DFF<Bit>,
    row: DFF<Bits<14>>,
    /// The sweep is for the host and covers one row; or follows reset, when no cache holds anything to write back.
    for_host: DFF<Bit>,
    after_reset: DFF<Bit>,
    /// The word that decides has come from memory, so the search can start.
    has_type: DFF<Bit>,
    /// In the cycle after a search has started; and then, that the instruction is no send after all.
    searched: DFF<Bit>,
    passes: DFF<Bit>,
    /// Where the instruction goes on, or its line does.
    onward: Signal<Local, Word>,
    skipped: Signal<Local, Word>,
    loaded: LoadedValue,
    unless_loaded: Signal<Local, Word>,
    value: Select<32>,
    now: Signal<Local, Task>,
    then: Signal<Local, Task>,
    outcome: Signal<Local, Outcome>,
    evicts: Signal<Local, Bit>,
    no_orders: Fixed<Orders>,
    causes: Fixed<Causes>,
    ram_base: Fixed<Word>,
    ram_mask: Fixed<Word>,
    regions: Vec<RegionTest>,
    reset_address: Vec<Fixed<Word>>,
    line_bits: Fixed<Bits<5>>,
    last_row: Fixed<Bits<14>>,
    /// The bits of a row's number that lie beyond the data cache.
    beyond_data: Fixed<Bits<14>>,
    has_data_cache: Fixed<Bit>,
    can_pass: Fixed<Bit>,

    assert_active_with_a_task: Assertion,
    assert_reset_only_sweeps: Assertion,
    assert_host_only_sweeps: Assertion,
    assert_sweep_is_in_range: Assertion,
    assert_interrupt_is_a_trap: Assertion,
    assert_late_type_is_dispatched: Assertion,
    assert_flags_come_while_it_is_idle: Assertion,
}

impl Sequencer {
    pub fn new(config: &Config) -> Self {
        let data_sets = config.dcache_bytes / config.dcache_ways / config.cache_line_bytes;
        let rows = [
            config.icache_bytes / config.icache_ways / config.cache_line_bytes,
            data_sets,
            config.pic_sets(),
            config.branch_predictor_entries,
        ];
        Sequencer {
            causes: causes(),
            ram_base: fixed(config.ram_base),
            ram_mask: fixed(!(config.ram_bytes - 1)),
            regions: RegionTest::for_each(config),
            reset_address: config.reset_address.into_iter().map(fixed).collect(),
            line_bits: fixed(config.cache_line_bytes.ilog2()),
            last_row: fixed(rows.into_iter().fold(1, u32::max) - 1),
            beyond_data: fixed(!data_sets.saturating_sub(1) & 0x3fff),
            has_data_cache: Fixed::new(data_sets != 0),
            can_pass: Fixed::new(config.has_checks() || config.predicts_lines()),
            ..Default::default()
        }
    }
}

#[expect(clippy::nonminimal_bool, reason = "`holds_fetch` reads as its rule: busy, unless a cached line has slots")]
impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, active, cause, interrupting, halting, next_fetch, into_line, row);
        dff_setup!(self, clock, for_host, after_reset, has_type, searched, passes);
        self.outcome.next = self.accessed.val().outcome;
        self.halting.d.next = self.halt.val();
        self.attention.next = self.halting.q.val() || self.status.val().interrupt;
        self.halted.next = self.for_host.q.val();
        self.debug_ready.next = self.state.q.val() == Task::Halted;
        self.restart.next = self.next_fetch.q.val();
        self.restart_in_line.next = self.into_line.q.val();
        self.busy.next = self.active.q.val()
            || self.accessed.val().has_task
            || self.accessed.val().data_missed
            || self.accessed.val().line_unconfirmed;

        self.holds_fetch.next = self.busy.val() && !(self.verdict.val().cached && !self.verdict.val().line.empty);
        self.may_search.next = self.accessed.val().line_unconfirmed || self.has_type.q.val();
        self.accessing.next = self.state.q.val() == Task::Accessing;

        self.now.next = Task::None;
        if self.accessed.val().has_task {
            self.now.next = self.accessed.val().task;
        }

        // The flags in `accessed` last for the first cycle of the work, when `state` is still `None`.
        self.orders.next = self.no_orders.val();
        self.then.next = self.state.q.val();
        if !self.accessed.val().has_task && self.accessed.val().data_missed {
            self.cause.d.next = self.causes.val().load_fault;
            if self.outcome.val().control.store {
                self.cause.d.next = self.causes.val().store_fault;
            }
            self.orders.next.access = true;
            self.then.next = Task::Accessing;
        } else if (!self.accessed.val().has_task && self.accessed.val().line_unconfirmed) || self.has_type.q.val() {
            self.cause.d.next = self.causes.val().load_fault;
            self.orders.next.search = true;
            self.then.next = Task::Dispatching;
        }
        self.has_type.d.next = false;
        self.searched.d.next = self.orders.val().search;
        if !self.orders.val().search || !self.can_pass.val() {
            self.passes.d.next = false;
        } else if self.outcome.val().control.check.expects {
            self.passes.d.next = self.accessed.val().value == (self.outcome.val().step.word >> 20);
        } else if self.outcome.val().control.check.index {
            self.passes.d.next = !self.outcome.val().rs2.get_bit(0)
                && self.outcome.val().rs2.any()
                && self.accessed.val().word >= self.outcome.val().rs2;
        } else {
            self.passes.d.next = !self.outcome.val().control.send && !self.outcome.val().failed;
        }
        for i in 0..self.regions.len() {
            self.regions[i].address.next = self.outcome.val().step.pc;
        }
        match self.now.val() {
            Task::Attend => {
                self.interrupting.d.next = !self.halting.q.val() && self.status.val().interrupt;
                self.cause.d.next = self.causes.val().timer;
                if self.status.val().external {
                    self.cause.d.next = self.causes.val().external;
                }
                // The host gets the bus only after the last write-back.
                if self.halting.q.val() && self.bus_free.val() {
                    self.for_host.d.next = true;
                    self.then.next = Task::Halted;
                } else if !self.halting.q.val() && self.status.val().interrupt {
                    self.then.next = Task::Trap;
                } else {
                    self.then.next = Task::None;
                }
            }
            Task::Refill => {
                self.cause.d.next = self.causes.val().fetch_fault;
                self.then.next = Task::Trap;
                if (self.outcome.val().step.pc & self.ram_mask.val()) == self.ram_base.val() {
                    self.orders.next.refill = true;
                    self.then.next = Task::Refilling;
                }
                for i in 0..self.regions.len() {
                    if self.regions[i].yes.val() {
                        self.orders.next.refill = true;
                        self.then.next = Task::Refilling;
                    }
                }
            }
            Task::Raise => {
                self.cause.d.next = self.accessed.val().cause;
                self.then.next = Task::Trap;
            }
            Task::Csr => self.then.next = Task::ReadCsr,
            Task::Calculate => {
                self.orders.next.calculate = true;
                self.then.next = Task::Calculating;
            }
            Task::Fence => {
                self.row.d.next = 0.into();
                self.then.next = Task::Sweep;
            }
            Task::Return => self.then.next = Task::Returning,
            _ => {}
        }

        self.loaded.word.next = self.arriving.val();
        self.loaded.lanes.next = self.outcome.val().lanes;
        self.replacement.next = self.value.chosen.val();
        self.value.when.next = self.accessing.val() && !self.outcome.val().control.check.steps;
        self.value.then.next = self.loaded.value.val();
        self.value.otherwise.next = self.unless_loaded.val();
        self.loaded.keeps_sign.next = !self.outcome.val().step.word.get_bit(14);
        self.loaded.otherwise.next = 0.into();
        self.unless_loaded.next = self.accessed.val().value;
        self.skipped.next = 0.into();
        if self.outcome.val().control.check.expects && !self.passes.q.val() {
            self.skipped.next = (self.outcome.val().step.word >> 5) & 0x7c;
        }
        self.onward.next = self.outcome.val().next_pc + self.skipped.val();
        if self.outcome.val().control.check.leaves {
            self.onward.next = self.accessed.val().word & 0xffff_fffc_u64;
        }
        self.resume.next = self.outcome.val().step.pc;
        if self.orders.val().search {
            self.resume.next = self.onward.val();
        }
        self.trap.next.valid = false;
        self.clear.next.row = self.row.q.val();
        self.clear.next.instructions = false;
        self.clear.next.guesses = false;
        self.clear.next.evict_data = false;
        self.clear.next.drop_data = false;
        self.evicts.next = self.has_data_cache.val()
            && !self.after_reset.q.val()
            && (self.for_host.q.val() || (self.row.q.val() & self.beyond_data.val()) == 0);
        match self.state.q.val() {
            Task::Refilling => {
                if self.bus_reply.val().valid && self.bus_reply.val().error {
                    self.then.next = Task::Trap;
                } else if self.bus_reply.val().valid && self.bus_reply.val().last {
                    self.then.next = Task::None;
                }
            }
            Task::Accessing => {
                if self.delivery.val().error {
                    self.then.next = Task::Trap;
                } else if self.delivery.val().valid
                    && (self.outcome.val().control.send || self.outcome.val().control.check.index)
                {
                    self.has_type.d.next = true;
                    self.then.next = Task::Dispatching;
                } else if self.delivery.val().valid {
                    self.then.next = Task::Finish;
                }
            }
            Task::Dispatching => {
                self.resume.next = self.onward.val();
                if self.passes.q.val() {
                    self.orders.next.abandon = true;
                    self.orders.next.finish = true;
                    self.then.next = Task::None;
                } else if self.can_pass.val() && self.searched.q.val() && self.outcome.val().step.in_line {
                    self.orders.next.abandon = true;
                    self.cause.d.next = self.causes.val().failed_in_line;
                    self.then.next = Task::Trap;
                } else if self.verdict.val().line.valid {
                    self.then.next = Task::None;
                } else if self.verdict.val().absent {
                    self.cause.d.next = self.causes.val().pic_miss;
                    self.then.next = Task::Trap;
                } else if self.verdict.val().too_long {
                    self.cause.d.next = self.causes.val().line_too_long;
                    self.then.next = Task::Trap;
                } else if self.delivery.val().error {
                    self.then.next = Task::Trap;
                }
            }
            Task::ReadCsr => {
                self.unless_loaded.next = self.status.val().value;
                self.cause.d.next = self.causes.val().illegal;
                self.then.next = Task::Trap;
                if self.status.val().legal {
                    self.then.next = Task::WriteCsr;
                }
            }
            Task::WriteCsr => {
                self.resume.next = self.onward.val();
                self.orders.next.write_csr = true;
                self.orders.next.finish = true;
                self.then.next = Task::None;
            }
            Task::Calculating => {
                self.unless_loaded.next = self.answer.val().value;
                if self.answer.val().done {
                    self.then.next = Task::Finish;
                }
            }
            Task::Finish => {
                self.resume.next = self.onward.val();
                self.orders.next.finish = true;
                self.then.next = Task::None;
            }
            Task::Returning => {
                self.resume.next = self.status.val().mepc;
                self.orders.next.mret = true;
                self.orders.next.finish = true;
                self.then.next = Task::None;
            }
            Task::Trap => {
                self.resume.next = self.status.val().mtvec;
                self.trap.next.valid = true;
                self.interrupting.d.next = false;
                self.then.next = Task::None;
            }
            Task::Halted => {
                self.row.d.next = self.debug.val().address.get_bits::<14>(self.line_bits.val().index());
                if self.debug.val().evict {
                    self.then.next = Task::Sweep;
                } else if !self.halting.q.val() {
                    self.for_host.d.next = false;
                    self.then.next = Task::None;
                }
            }
            Task::Sweep => {
                self.clear.next.instructions = true;
                self.clear.next.guesses = !self.for_host.q.val();
                self.clear.next.drop_data = self.after_reset.q.val();
                self.clear.next.evict_data = self.evicts.val();
                self.then.next = Task::Sweeping;
            }
            Task::Sweeping => {
                if self.evicted.val() || !self.evicts.val() {
                    self.row.d.next = self.row.q.val() + 1;
                    if self.for_host.q.val() {
                        self.then.next = Task::Halted;
                    } else if self.row.q.val() != self.last_row.val() {
                        self.then.next = Task::Sweep;
                    } else if self.after_reset.q.val() {
                        self.after_reset.d.next = false;
                        self.then.next = Task::None;
                    } else {
                        self.then.next = Task::Finish;
                    }
                }
            }
            _ => {}
        }
        self.assert_active_with_a_task.next = self.active.q.val() == (self.state.q.val() != Task::None);
        self.assert_interrupt_is_a_trap.next = !self.interrupting.q.val() || self.state.q.val() == Task::Trap;
        self.assert_late_type_is_dispatched.next = !self.has_type.q.val() || self.state.q.val() == Task::Dispatching;
        if self.accessed.val().has_task || self.accessed.val().data_missed || self.accessed.val().line_unconfirmed {
            self.assert_flags_come_while_it_is_idle.next = self.accessed.val().valid && !self.active.q.val();
        }
        if self.state.q.val() != Task::Sweep && self.state.q.val() != Task::Sweeping {
            self.assert_reset_only_sweeps.next = !self.after_reset.q.val();
            self.assert_host_only_sweeps.next = self.for_host.q.val() == (self.state.q.val() == Task::Halted);
        } else if self.for_host.q.val() {
            self.assert_reset_only_sweeps.next = !self.after_reset.q.val();
        } else {
            self.assert_sweep_is_in_range.next = self.row.q.val() <= self.last_row.val();
        }
        self.state.d.next = self.then.val();
        self.active.d.next = self.then.val() != Task::None;

        self.next_fetch.d.next.valid = self.holds_fetch.val() && (!self.searched.q.val() || self.orders.val().abandon);
        self.into_line.d.next =
            self.orders.val().search || (self.retiring.val().valid && self.retiring.val().line_follows);
        if !self.for_host.q.val() && !self.after_reset.q.val() {
            self.next_fetch.d.next.pc = self.resume.val();
        } else if self.debug_ready.val() && self.debug.val().jump {
            self.next_fetch.d.next.pc = self.debug.val().address;
        }

        self.trap.next.interrupt = self.interrupting.q.val();
        self.trap.next.cause = self.cause.q.val();
        if self.interrupting.q.val() {
            self.trap.next.value = 0.into();
        } else if self.cause.q.val() == self.causes.val().fetch_misaligned {
            self.trap.next.value = self.outcome.val().next_pc;
        } else if self.cause.q.val() == self.causes.val().fetch_fault {
            self.trap.next.value = self.outcome.val().step.pc;
        } else if self.cause.q.val() == self.causes.val().illegal {
            self.trap.next.value = self.outcome.val().step.word;
        } else if self.cause.q.val() == self.causes.val().load_misaligned
            || self.cause.q.val() == self.causes.val().store_misaligned
        {
            self.trap.next.value = self.outcome.val().address;
        } else if self.cause.q.val() == self.causes.val().load_fault
            || self.cause.q.val() == self.causes.val().store_fault
        {
            self.trap.next.value = self.delivery.val().address;
        } else if self.cause.q.val() == self.causes.val().pic_miss
            || self.cause.q.val() == self.causes.val().line_too_long
        {
            self.trap.next.value = self.retiring.val().ty;
        } else {
            self.trap.next.value = 0.into();
        }

        if self.reset.val() {
            self.state.d.next = Task::Sweep;
            self.active.d.next = true;
            self.interrupting.d.next = false;
            self.has_type.d.next = false;
            self.searched.d.next = false;
            self.passes.d.next = false;
            self.for_host.d.next = false;
            self.after_reset.d.next = true;
            self.row.d.next = 0.into();
            self.next_fetch.d.next.valid = false;
            self.next_fetch.d.next.pc = self.ram_base.val();
            for i in 0..self.reset_address.len() {
                self.next_fetch.d.next.pc = self.reset_address[i].val();
            }
        }
    }
}
