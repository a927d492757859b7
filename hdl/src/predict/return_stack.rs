//! The return-address stack.
//!
//! Invariant: only a call that retires writes the stack. Decode moves a pointer of its own and keeps the newest link in
//! a register, and both fall back to the committed state whenever the pipeline drains, as it does after every wrong
//! guess. So a wrong path leaves the stack exactly as it was.

use crate::prelude::*;
use crate::primitives::LutRam;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct StackMove {
    pub push: Bit,
    pub pop: Bit,
    pub link: Word,
}

#[derive(LogicBlock, Default)]
pub(crate) struct ReturnStack {
    pub clock: Signal<In, Clock>,
    /// From decode.
    pub guessed: Signal<In, StackMove>,
    /// Decode holds a call. Unlike `guessed.push`, this does not wait to hear of a stall.
    pub calling: Signal<In, Bit>,
    /// From commit.
    pub committed: Signal<In, StackMove>,
    /// No instruction is in decode, execute or memory.
    pub drained: Signal<In, Bit>,
    /// Where a return in decode should go.
    pub top: Signal<Out, Word>,
    links: LutRam<32>,
    depth: DFF<Bits<6>>,
    guessed_depth: DFF<Bits<6>>,
    newest: DFF<Word>,
    newest_is_top: DFF<Bit>,
    next_depth: Signal<Local, Bits<6>>,
}

impl ReturnStack {
    pub fn new(entries: u32) -> Self {
        ReturnStack { links: LutRam::new(entries), ..Default::default() }
    }
}

impl Logic for ReturnStack {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, depth, guessed_depth, newest, newest_is_top);
        self.next_depth.next = self.depth.q.val();
        if self.committed.val().push {
            self.next_depth.next = self.depth.q.val() + 1;
        } else if self.committed.val().pop {
            self.next_depth.next = self.depth.q.val() - 1;
        }
        self.depth.d.next = self.next_depth.val();

        self.links.clock.next = self.clock.val();
        self.links.write_enable.next = self.committed.val().push;
        self.links.write_address.next = self.depth.q.val() + 1;
        self.links.write_data.next = self.committed.val().link;
        self.links.read_address.next = self.guessed_depth.q.val();
        self.top.next = self.links.read_data.val() & 0xffff_fffc_u64;
        if self.newest_is_top.q.val() {
            self.top.next = self.newest.q.val();
        }

        if self.calling.val() {
            self.newest.d.next = self.guessed.val().link;
        }
        if self.drained.val() {
            self.guessed_depth.d.next = self.next_depth.val();
            self.newest_is_top.d.next = false;
        } else if self.guessed.val().push {
            self.guessed_depth.d.next = self.guessed_depth.q.val() + 1;
            self.newest_is_top.d.next = true;
        } else if self.guessed.val().pop {
            self.guessed_depth.d.next = self.guessed_depth.q.val() - 1;
            self.newest_is_top.d.next = false;
        }
    }
}
