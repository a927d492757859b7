//! RAM on the chip. Every word takes two cycles, in a burst too.

use super::bus::{Reply, Request};
use crate::prelude::*;
use crate::primitives::SinglePortRam;

#[derive(LogicBlock, Default)]
pub(super) struct OnChipRam {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, Request>,
    pub reply: Signal<Out, Reply>,
    array: SinglePortRam,
    ack: DFF<Bit>,
}

impl OnChipRam {
    pub fn new(config: &Config) -> Self {
        OnChipRam { array: SinglePortRam::new(config.ram_bytes / 4), ..Default::default() }
    }
}

impl Logic for OnChipRam {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, array, ack);
        self.array.address.next = self.request.val().address >> 2;
        self.array.write.next = self.request.val().valid && self.request.val().write;
        self.array.lanes.next = self.request.val().lanes;
        self.array.write_data.next = self.request.val().data;
        self.ack.d.next = self.request.val().valid && !self.ack.q.val();
        self.reply.next.ack = self.ack.q.val();
        self.reply.next.data = self.array.read_data.val();
    }
}
