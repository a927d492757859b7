//! The system: its parts, its resets, and the wires between them.
//!
//! Invariant: the link uses RAM only while the core is halted and has no transfer, so there is nothing to arbitrate.

use super::bus::{Reply, Request};
use super::devices::Devices;
use super::link::Link;
use super::onchip::OnChipRam;
use super::sdram::{SdramController, SdramPins};
use super::settings::Settings;
use super::window::Window;
use crate::prelude::*;
use crate::top::Core;

#[derive(LogicBlock, Default)]
pub(super) struct System {
    clock: Signal<In, Clock>,
    /// The clock is stable. The system is in reset until some cycles after this rises.
    locked: Signal<In, Bit>,
    uart_rx: Signal<In, Bit>,
    uart_tx: Signal<Out, Bit>,
    /// The levels of the pins.
    leds: Signal<Out, Bits<8>>,
    buttons: Signal<In, Bits<8>>,
    /// All zero if RAM is on the chip.
    sdram: Signal<Out, SdramPins>,
    sdram_dq_in: Signal<In, Bits<16>>,
    /// Nothing will happen until the host sends a byte, so a simulator may rest.
    idle: Signal<Out, Bit>,

    core: Core,
    link: Link,
    window: Window,
    devices: Devices,
    controller: Vec<SdramController>,
    ram: Vec<OnChipRam>,
    /// Ones move up through this once the clock is stable. It is zero when the bitstream starts.
    awake: DFF<Bits<4>>,
    core_awake: DFF<Bit>,
    reset: Signal<Local, Bit>,
    from_core: Signal<Local, Request>,
    in_ram: Signal<Local, Bit>,
    to_ram: Signal<Local, Request>,
    from_ram: Signal<Local, Reply>,
    no_reply: Fixed<Reply>,
    no_pins: Fixed<SdramPins>,
    ram_base: Fixed<Word>,
    ram_mask: Fixed<Word>,
    leds_active_low: Fixed<Bits<8>>,
    buttons_active_low: Fixed<Bits<8>>,
}

impl System {
    pub fn new(settings: &Settings) -> Self {
        let config = &settings.identity.config;
        System {
            core: Core::new(config),
            link: Link::new(settings),
            window: Window::new(&settings.identity),
            controller: settings.sdram.iter().map(|chip| SdramController::new(config, chip)).collect(),
            ram: optional(settings.sdram.is_none(), || OnChipRam::new(config)),
            ram_base: fixed(config.ram_base),
            ram_mask: fixed(!(config.ram_bytes - 1)),
            leds_active_low: fixed(settings.leds_active_low.into()),
            buttons_active_low: fixed(settings.buttons_active_low.into()),
            ..Default::default()
        }
    }
}

#[expect(clippy::nonminimal_bool, reason = "its form of `retires` is one long negation")]
impl Logic for System {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, core, link, window, devices, awake, core_awake);
        self.awake.d.next = (self.awake.q.val() << 1) | bit_cast::<4, 1>(self.locked.val().into());
        self.reset.next = !self.awake.q.val().get_bit(3);
        self.core_awake.d.next = !self.reset.val() && !self.link.control.val().reset_core;

        self.core.reset.next = !self.core_awake.q.val();
        self.core.timer_interrupt.next = self.devices.timer_interrupt.val();
        self.core.external_interrupt.next = self.devices.external_interrupt.val();
        self.core.halt.next = !self.link.control.val().running || self.window.stop.val();
        self.core.debug.next = self.link.debug.val();
        self.from_core.next.valid = self.core.wb.cyc.val();
        self.from_core.next.write = self.core.wb.we.val();
        self.from_core.next.burst = self.core.wb.cti.val().get_bit(1);
        self.from_core.next.address = self.core.wb.adr.val();
        self.from_core.next.lanes = self.core.wb.sel.val();
        self.from_core.next.data = self.core.wb.dat_w.val();
        self.in_ram.next = (self.from_core.val().address & self.ram_mask.val()) == self.ram_base.val();
        self.core.wb.ack.next = self.from_ram.val().ack || self.devices.reply.val().ack;
        self.core.wb.err.next = self.devices.error.val();
        self.core.wb.dat_r.next = self.from_ram.val().data;
        if self.devices.reply.val().ack {
            self.core.wb.dat_r.next = self.devices.reply.val().data;
        }

        self.to_ram.next = self.from_core.val();
        self.to_ram.next.valid = self.from_core.val().valid && self.in_ram.val();
        if self.link.request.val().valid {
            self.to_ram.next = self.link.request.val();
        }
        self.from_ram.next = self.no_reply.val();
        self.sdram.next = self.no_pins.val();
        for i in 0..self.controller.len() {
            self.controller[i].clock.next = self.clock.val();
            self.controller[i].reset.next = self.reset.val();
            self.controller[i].request.next = self.to_ram.val();
            self.controller[i].dq_in.next = self.sdram_dq_in.val();
            self.from_ram.next = self.controller[i].reply.val();
            self.sdram.next = self.controller[i].pins.val();
        }
        for i in 0..self.ram.len() {
            self.ram[i].clock.next = self.clock.val();
            self.ram[i].request.next = self.to_ram.val();
            self.from_ram.next = self.ram[i].reply.val();
        }

        self.devices.reset.next = self.reset.val() || self.link.control.val().reset_devices;
        self.devices.request.next = self.from_core.val();
        self.devices.request.next.valid = self.from_core.val().valid && !self.in_ram.val();
        self.devices.tick.next = !self.core.halted.val() || self.link.control.val().sleeping;
        self.devices.raise.next = self.link.control.val().interrupt;
        self.devices.buttons.next = self.buttons.val() ^ self.buttons_active_low.val();
        self.leds.next = self.devices.leds.val() ^ self.leds_active_low.val();

        self.window.address.next = self.link.request.val().address;
        self.window.begins.next = self.link.control.val().begins;
        self.window.message.next = self.devices.message.val();
        self.window.time_low.next = self.devices.time_low.val();
        self.window.pc.next = self.core.rvfi.val().pc_rdata;
        self.window.events.next = self.core.events.val();
        // The first half of `fld` or `fsd` stays at its PC, and does not count.
        self.window.retires.next = self.core.rvfi.val().valid
            && !self.core.rvfi.val().trap
            && !self.core.pic.val().annulled
            && !((self.core.rvfi.val().insn & 0x5f) == 7
                && self.core.rvfi.val().pc_rdata.get_bit(2) == self.core.rvfi.val().pc_wdata.get_bit(2));

        self.link.reset.next = self.reset.val();
        self.link.rx.next = self.uart_rx.val();
        self.link.reply.next = self.from_ram.val();
        self.link.peeked.next = self.window.data.val();
        self.link.stop.next = self.window.stop.val();
        self.link.debug_ready.next = self.core.debug_ready.val();
        self.uart_tx.next = self.link.tx.val();
        self.idle.next = self.link.idle.val();
    }
}
