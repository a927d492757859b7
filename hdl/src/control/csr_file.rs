//! The control and status registers. `docs/isa.md` lists them.

use picmode_isa::csr::{self, Csr};

use super::counters::Counters;
use crate::float::FloatState;
use crate::matcher::{Matcher, Pattern};
use crate::pic::search::Table;
use crate::pic::way::Pair;
use crate::pipeline::commit::Retiring;
use crate::pipeline::records::{Accessed, CauseCode, Limits, LinePosition};
use crate::prelude::*;

/// A trap of the instruction in commit.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Trap {
    pub valid: Bit,
    pub interrupt: Bit,
    pub cause: CauseCode,
    pub value: Word,
}

/// What the sequencer needs of the CSRs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Status {
    pub mtvec: Word,
    pub mepc: Word,
    /// An interrupt is pending and enabled; the external one is.
    pub interrupt: Bit,
    pub external: Bit,
    /// From its second cycle in commit: the CSR that the instruction names, and whether it may do what it asks.
    pub value: Word,
    pub legal: Bit,
}

type Number = Bits<12>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Numbers {
    fflags: Number,
    frm: Number,
    fcsr: Number,
    mstatus: Number,
    misa: Number,
    mie: Number,
    mip: Number,
    mtvec: Number,
    mscratch: Number,
    mepc: Number,
    mcause: Number,
    mtval: Number,
    mcache: Number,
    mpictable: Number,
    mpicmask: Number,
    mpicpc: Number,
    mpictype: Number,
    mpicslot: Number,
    mpicline: Number,
    mold: Number,
    mstack: Number,
}

#[derive(LogicBlock, Default)]
pub(crate) struct CsrFile {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub timer_interrupt: Signal<In, Bit>,
    pub external_interrupt: Signal<In, Bit>,
    /// The instruction in commit. For `write`, its `value` must be what it read.
    pub accessed: Signal<In, Accessed>,
    pub retiring: Signal<In, Retiring>,
    pub position: Signal<In, LinePosition>,
    /// Carries out a legal CSR instruction, `mret`, or a trap.
    pub write: Signal<In, Bit>,
    pub mret: Signal<In, Bit>,
    pub trap: Signal<In, Trap>,
    pub running: Signal<In, Bit>,
    pub events: Signal<In, Bits<8>>,
    pub status: Signal<Out, Status>,
    pub pic_table: Signal<Out, Table>,
    pub last_send: Signal<Out, Pair>,
    pub claims: Signal<Out, Bit>,
    pub limits: Signal<Out, Limits>,
    pub float_state: Signal<Out, FloatState>,
    /// The exceptions of the FPU's last result.
    pub float_flags: Signal<In, Bits<5>>,

    counters: Vec<Counters>,
    exists: Matcher,
    is_counter: Matcher,
    enabled: DFF<Bit>,
    was_enabled: DFF<Bit>,
    mie: DFF<Word>,
    mip: DFF<Word>,
    mtvec: DFF<Word>,
    mscratch: DFF<Word>,
    mepc: DFF<Word>,
    mcause: DFF<Word>,
    mtval: DFF<Word>,
    mcache: DFF<Bit>,
    float: DFF<FloatState>,
    fflags: DFF<Bits<5>>,
    mpictable: DFF<Table>,
    mpicsend: DFF<Pair>,
    mpicslot: DFF<Bits<6>>,
    bounds: DFF<Limits>,
    legal: DFF<Bit>,
    found: DFF<Word>,
    counts: DFF<Bit>,
    word: Signal<Local, Word>,
    number: Signal<Local, Number>,
    modifies: Signal<Local, Bit>,
    written: Signal<Local, Word>,
    /// MPP, FS and SD.
    other_status: Signal<Local, Word>,
    csr: Fixed<Numbers>,
    misa: Fixed<Word>,
    mpicline: Fixed<Word>,
    has_xpic: Fixed<Bit>,
    has_checks: Fixed<Bit>,
    has_fpu: Fixed<Bit>,
}

impl CsrFile {
    pub fn new(config: &Config) -> Self {
        let patterns = |chosen: &dyn Fn(Csr) -> bool| -> Vec<Pattern> {
            let present = Csr::all().filter(|&csr| config.has_csr(csr));
            present
                .filter(|&csr| chosen(csr))
                .map(|csr| Pattern { mask: 0xfff << 20, bits: u32::from(csr.0) << 20 })
                .collect()
        };
        let number = |csr: Csr| csr.0.to_bits();
        CsrFile {
            counters: optional(config.counters, Counters::new),
            exists: Matcher::exactly(&patterns(&|_| true)),
            is_counter: Matcher::separating(&patterns(&Counters::holds), &patterns(&|csr| !Counters::holds(csr))),
            csr: Fixed::new(Numbers {
                fflags: number(csr::FFLAGS),
                frm: number(csr::FRM),
                fcsr: number(csr::FCSR),
                mstatus: number(csr::MSTATUS),
                misa: number(csr::MISA),
                mie: number(csr::MIE),
                mip: number(csr::MIP),
                mtvec: number(csr::MTVEC),
                mscratch: number(csr::MSCRATCH),
                mepc: number(csr::MEPC),
                mcause: number(csr::MCAUSE),
                mtval: number(csr::MTVAL),
                mcache: number(csr::MCACHE),
                mpictable: number(csr::MPICTABLE),
                mpicmask: number(csr::MPICMASK),
                mpicpc: number(csr::MPICPC),
                mpictype: number(csr::MPICTYPE),
                mpicslot: number(csr::MPICSLOT),
                mpicline: number(csr::MPICLINE),
                mold: number(csr::MOLD),
                mstack: number(csr::MSTACK),
            }),
            misa: fixed(csr::misa(config.has_xpic(), config.fpu)),
            has_fpu: Fixed::new(config.fpu),
            mpicline: fixed(config.pic_line_slots),
            has_xpic: Fixed::new(config.has_xpic()),
            has_checks: Fixed::new(config.has_checks()),
            ..Default::default()
        }
    }
}

impl Logic for CsrFile {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, enabled, was_enabled, mie, mip, mtvec, mscratch, mepc, mcause, mtval, legal);
        dff_setup!(self, clock, mcache, float, fflags, mpictable, mpicsend, mpicslot, bounds, found, counts);
        self.limits.next = self.bounds.q.val();
        self.status.next.mtvec = self.mtvec.q.val();
        self.status.next.mepc = self.mepc.q.val();
        self.pic_table.next = self.mpictable.q.val();
        self.float_state.next.on = self.has_fpu.val() && self.float.q.val().on;
        self.float_state.next.rounding = self.float.q.val().rounding;
        self.claims.next = self.mcache.q.val();
        self.last_send.next = self.mpicsend.q.val();

        self.mip.d.next = (bit_cast::<32, 1>(self.external_interrupt.val().into()) << 11)
            | (bit_cast::<32, 1>(self.timer_interrupt.val().into()) << 7);
        self.status.next.interrupt = self.enabled.q.val() && (self.mip.q.val() & self.mie.q.val()).any();
        self.status.next.external = self.mip.q.val().get_bit(11) && self.mie.q.val().get_bit(11);

        // Setting or clearing with `x0` or zero is no write, so it is legal on a read-only CSR.
        self.word.next = self.accessed.val().outcome.step.word;
        self.number.next = self.word.val().get_bits::<12>(20);
        self.modifies.next = !self.word.val().get_bit(13) || self.word.val().get_bits::<5>(15).any();
        self.exists.word.next = self.word.val();
        self.is_counter.word.next = self.word.val();
        self.legal.d.next = self.exists.yes.val()
            && !(self.modifies.val() && self.number.val().get_bits::<2>(10).all())
            && (self.float_state.val().on || self.number.val().get_bits::<4>(8).any());
        self.status.next.legal = self.legal.q.val();

        self.other_status.next = 0x1800.into();
        if self.float_state.val().on {
            self.other_status.next = 0x8000_7800_u64.into();
        }
        self.found.d.next = 0.into();
        if self.number.val() == self.csr.val().mstatus {
            self.found.d.next = (bit_cast::<32, 1>(self.was_enabled.q.val().into()) << 7)
                | (bit_cast::<32, 1>(self.enabled.q.val().into()) << 3)
                | self.other_status.val();
        } else if self.has_fpu.val() && self.number.val() == self.csr.val().fflags {
            self.found.d.next = bit_cast::<32, 5>(self.fflags.q.val());
        } else if self.has_fpu.val() && self.number.val() == self.csr.val().frm {
            self.found.d.next = bit_cast::<32, 3>(self.float.q.val().rounding);
        } else if self.has_fpu.val() && self.number.val() == self.csr.val().fcsr {
            self.found.d.next =
                (bit_cast::<32, 3>(self.float.q.val().rounding) << 5) | bit_cast::<32, 5>(self.fflags.q.val());
        } else if self.number.val() == self.csr.val().misa {
            self.found.d.next = self.misa.val();
        } else if self.number.val() == self.csr.val().mie {
            self.found.d.next = self.mie.q.val();
        } else if self.number.val() == self.csr.val().mip {
            self.found.d.next = self.mip.q.val();
        } else if self.number.val() == self.csr.val().mtvec {
            self.found.d.next = self.mtvec.q.val();
        } else if self.number.val() == self.csr.val().mscratch {
            self.found.d.next = self.mscratch.q.val();
        } else if self.number.val() == self.csr.val().mepc {
            self.found.d.next = self.mepc.q.val();
        } else if self.number.val() == self.csr.val().mcause {
            self.found.d.next = self.mcause.q.val();
        } else if self.number.val() == self.csr.val().mtval {
            self.found.d.next = self.mtval.q.val();
        } else if self.number.val() == self.csr.val().mcache {
            self.found.d.next = bit_cast::<32, 1>(self.mcache.q.val().into());
        } else if self.has_xpic.val() {
            if self.number.val() == self.csr.val().mpictable {
                self.found.d.next = self.mpictable.q.val().address;
            } else if self.number.val() == self.csr.val().mpicmask {
                self.found.d.next = bit_cast::<32, 20>(self.mpictable.q.val().mask);
            } else if self.number.val() == self.csr.val().mpicpc {
                self.found.d.next = self.mpicsend.q.val().pc;
            } else if self.number.val() == self.csr.val().mpictype {
                self.found.d.next = self.mpicsend.q.val().ty;
            } else if self.number.val() == self.csr.val().mpicslot {
                self.found.d.next = bit_cast::<32, 6>(self.mpicslot.q.val());
            } else if self.number.val() == self.csr.val().mpicline {
                self.found.d.next = self.mpicline.val();
            } else if self.has_checks.val() && self.number.val() == self.csr.val().mold {
                self.found.d.next = self.bounds.q.val().old;
            } else if self.has_checks.val() && self.number.val() == self.csr.val().mstack {
                self.found.d.next = self.bounds.q.val().stack;
            }
        }
        self.status.next.value = self.found.q.val();
        self.counts.d.next = self.is_counter.yes.val();
        for i in 0..self.counters.len() {
            self.counters[i].clock.next = self.clock.val();
            self.counters[i].reset.next = self.reset.val();
            self.counters[i].running.next = self.running.val();
            self.counters[i].retired.next = self.retiring.val().valid
                && !self.accessed.val().outcome.annulled
                && !self.accessed.val().outcome.control.first_half;
            self.counters[i].events.next = self.events.val();
            self.counters[i].number.next = self.number.val().get_bits::<8>(0);
            self.counters[i].write.next = self.write.val() && self.modifies.val() && self.is_counter.yes.val();
            self.counters[i].new_value.next = self.written.val();
            if self.counts.q.val() {
                self.status.next.value = self.counters[i].value.val();
            }
        }

        match self.word.val().get_bits::<2>(12).index() {
            2 => self.written.next = self.accessed.val().value | self.accessed.val().outcome.result,
            3 => self.written.next = self.accessed.val().value & !self.accessed.val().outcome.result,
            _ => self.written.next = self.accessed.val().outcome.result,
        }
        if self.write.val() {
            if self.number.val() == self.csr.val().mstatus {
                self.enabled.d.next = self.written.val().get_bit(3);
                self.was_enabled.d.next = self.written.val().get_bit(7);
                self.float.d.next.on = self.written.val().get_bits::<2>(13).any();
            }
            if self.number.val() == self.csr.val().fflags || self.number.val() == self.csr.val().fcsr {
                self.fflags.d.next = self.written.val().get_bits::<5>(0);
            }
            if self.number.val() == self.csr.val().frm {
                self.float.d.next.rounding = self.written.val().get_bits::<3>(0);
            }
            if self.number.val() == self.csr.val().fcsr {
                self.float.d.next.rounding = self.written.val().get_bits::<3>(5);
            }
            if self.number.val() == self.csr.val().mie {
                self.mie.d.next = self.written.val() & 0x880;
            }
            if self.number.val() == self.csr.val().mtvec {
                self.mtvec.d.next = self.written.val() & 0xffff_fffc_u64;
            }
            if self.number.val() == self.csr.val().mscratch {
                self.mscratch.d.next = self.written.val();
            }
            if self.number.val() == self.csr.val().mepc {
                self.mepc.d.next = self.written.val() & 0xffff_fffc_u64;
            }
            if self.number.val() == self.csr.val().mcause {
                self.mcause.d.next = self.written.val() & 0x8000_001f_u64;
            }
            if self.number.val() == self.csr.val().mtval {
                self.mtval.d.next = self.written.val();
            }
            if self.number.val() == self.csr.val().mcache {
                self.mcache.d.next = self.written.val().get_bit(0);
            }
            if self.number.val() == self.csr.val().mpictable {
                self.mpictable.d.next.address = self.written.val() & 0xffff_fff0_u64;
            }
            if self.number.val() == self.csr.val().mpicmask {
                self.mpictable.d.next.mask = self.written.val().get_bits::<20>(0);
            }
            if self.number.val() == self.csr.val().mpicpc {
                self.mpicsend.d.next.pc = self.written.val() & 0xffff_fffc_u64;
            }
            if self.number.val() == self.csr.val().mpictype {
                self.mpicsend.d.next.ty = self.written.val();
            }
            if self.number.val() == self.csr.val().mold {
                self.bounds.d.next.old = self.written.val();
            }
            if self.number.val() == self.csr.val().mstack {
                self.bounds.d.next.stack = self.written.val();
            }
            if self.number.val() == self.csr.val().mpicslot {
                self.mpicslot.d.next = self.written.val().get_bits::<6>(0);
            }
        }

        if self.retiring.val().valid && self.accessed.val().outcome.control.float {
            self.fflags.d.next = self.fflags.q.val() | self.float_flags.val();
        }
        if self.retiring.val().sent {
            self.mpicsend.d.next.pc = self.accessed.val().outcome.step.pc;
            self.mpicsend.d.next.ty = self.retiring.val().ty;
        }
        if self.mret.val() {
            self.enabled.d.next = self.was_enabled.q.val();
            self.was_enabled.d.next = true;
        }
        if self.trap.val().valid {
            self.enabled.d.next = false;
            self.was_enabled.d.next = self.enabled.q.val();
            self.mepc.d.next = self.accessed.val().outcome.step.pc;
            self.mcause.d.next =
                (bit_cast::<32, 1>(self.trap.val().interrupt.into()) << 31) | bit_cast::<32, 5>(self.trap.val().cause);
            self.mtval.d.next = self.trap.val().value;
            self.mpicslot.d.next = 0.into();
            if self.accessed.val().outcome.step.in_line {
                self.mpicslot.d.next = bit_cast::<6, 5>(self.position.val().slot) + 1;
            }
        }
        if self.reset.val() {
            self.enabled.d.next = false;
            self.mcache.d.next = false;
            self.float.d.next.on = false;
            self.float.d.next.rounding = 0.into();
            self.fflags.d.next = 0.into();
            self.mie.d.next = 0.into();
            self.mtvec.d.next = 0.into();
        }
    }
}
