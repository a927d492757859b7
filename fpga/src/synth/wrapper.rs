//! The top module of a board, which holds the system and its PLL, and the constraints that put its ports on pins.

use std::fmt::Write;

use crate::board::{Board, Family, Pins};

pub(super) const TOP: &str = "picmode_board";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Input(Pull),
    Output,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
enum Pull {
    None,
    Up,
    Down,
}

/// A port of the top module.
pub(crate) struct Port<'a> {
    pub name: String,
    pub site: &'a str,
    kind: Kind,
    /// The bit inside the module that it drives or follows.
    net: String,
}

impl Pins {
    pub(crate) fn ports(&self) -> Vec<Port<'_>> {
        let mut ports = vec![];
        let mut add = |name: String, site, kind, net: String| ports.push(Port { name, site, kind, net });
        add("oscillator".into(), &self.oscillator, Kind::Input(Pull::None), String::new());
        add("uart_rx".into(), &self.uart_rx, Kind::Input(Pull::Up), String::new());
        add("uart_tx".into(), &self.uart_tx, Kind::Output, "tx".into());
        for (index, led) in self.leds.iter().enumerate() {
            add(format!("led{index}"), &led.site, Kind::Output, format!("leds[{index}]"));
        }
        for (index, button) in self.buttons.iter().enumerate() {
            let pull = if button.active_low { Pull::Up } else { Pull::Down };
            add(format!("button{index}"), &button.site, Kind::Input(pull), format!("buttons[{index}]"));
        }
        for (index, site) in self.pulled_up.iter().enumerate() {
            add(format!("pulled_up{index}"), site, Kind::Input(Pull::Up), String::new());
        }
        if let Some(sdram) = &self.sdram {
            for (name, site) in
                [("clk", &sdram.clk), ("ras_n", &sdram.ras_n), ("cas_n", &sdram.cas_n), ("we_n", &sdram.we_n)]
            {
                add(format!("sdram_{name}"), site, Kind::Output, name.into());
            }
            for (name, site, level) in [("cke", &sdram.cke, "1'b1"), ("cs_n", &sdram.cs_n, "1'b0")] {
                site.iter().for_each(|site| add(format!("sdram_{name}"), site, Kind::Output, level.into()));
            }
            for (name, sites) in [("ba", &sdram.ba[..]), ("a", &sdram.a), ("dqm", &sdram.dqm)] {
                for (index, site) in sites.iter().enumerate() {
                    add(format!("sdram_{name}{index}"), site, Kind::Output, format!("{name}[{index}]"));
                }
            }
            for (index, site) in sdram.dq.iter().enumerate() {
                add(format!("sdram_dq{index}"), site, Kind::Data, index.to_string());
            }
        }
        ports
    }
}

/// The ECP5's PLL, with its feedback at the oscillator's own frequency, where it jitters least.
#[derive(Debug, PartialEq)]
pub(crate) struct Pll {
    /// The VCO's frequency is the oscillator's times this, and the clock's times `divide`.
    multiply: u32,
    divide: u32,
}

impl Family {
    /// The PLL that makes `clock` of `oscillator`, if one is needed.
    pub(crate) fn pll(self, oscillator: u32, clock: u32) -> Result<Option<Pll>, String> {
        if oscillator == clock {
            return Ok(None);
        }
        if self == Family::Ice40 {
            return Err("an iCE40 runs straight from its oscillator, so clock_mhz must equal oscillator_mhz".into());
        }
        let usable = |vco: &u32| [oscillator, clock].iter().all(|&mhz| mhz >= 10 && vco.is_multiple_of(mhz));
        match (400..=800).filter(usable).min_by_key(|vco| vco.abs_diff(600)) {
            Some(vco) => Ok(Some(Pll { multiply: vco / oscillator, divide: vco / clock })),
            None => Err(format!(
                "the PLL cannot make {clock} MHz of {oscillator}: both must be at least 10, with a common multiple from 400 to 800"
            )),
        }
    }
}

fn clock(board: &Board) -> String {
    let (oscillator, clock) = (board.file.oscillator_mhz, board.file.clock_mhz);
    let Ok(Some(Pll { multiply, divide })) = board.family().pll(oscillator, clock) else {
        return "    assign clock = oscillator;\n    assign locked = 1'b1;\n".into();
    };
    let (feedback_phase, phase) = (multiply - 1, divide - 1);
    format!(
        r#"    wire feedback;
    (* FREQUENCY_PIN_CLKI="{oscillator}", FREQUENCY_PIN_CLKOP="{oscillator}", FREQUENCY_PIN_CLKOS="{clock}" *)
    (* ICP_CURRENT="12", LPF_RESISTOR="8", MFG_ENABLE_FILTEROPAMP="1", MFG_GMCREF_SEL="2" *)
    EHXPLLL #(
        .CLKI_DIV(1), .CLKFB_DIV(1), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV({multiply}), .CLKOP_CPHASE({feedback_phase}), .CLKOP_FPHASE(0),
        .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV({divide}), .CLKOS_CPHASE({phase}), .CLKOS_FPHASE(0)
    ) pll (
        .CLKI(oscillator), .CLKFB(feedback), .CLKOP(feedback), .CLKOS(clock), .LOCK(locked),
        .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0), .ENCLKOS(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
    );
"#
    )
}

const SYSTEM: &str = "    wire clock, locked, tx, clk, ras_n, cas_n, we_n, dq_drive;
    wire [1:0] ba, dqm;
    wire [7:0] leds, buttons;
    wire [12:0] a;
    wire [15:0] dq_out, dq_in;

    picmode_system system (
        .clock(clock), .locked(locked), .uart_rx(uart_rx), .uart_tx(tx), .leds(leds), .buttons(buttons),
        .sdram_clk(clk), .sdram_ras_n(ras_n), .sdram_cas_n(cas_n), .sdram_we_n(we_n), .sdram_ba(ba), .sdram_a(a),
        .sdram_dqm(dqm), .sdram_dq_out(dq_out), .sdram_dq_drive(dq_drive), .sdram_dq_in(dq_in), .idle()
    );
";

pub(super) fn verilog(board: &Board) -> String {
    let pins = &board.file.pins;
    let (mut declarations, mut wiring) = (vec![], String::new());
    for Port { name, kind, net, .. } in pins.ports() {
        let (direction, statements) = match kind {
            Kind::Input(_) if net.is_empty() => ("input", vec![]),
            Kind::Input(_) => ("input", vec![format!("{net} = {name}")]),
            Kind::Output => ("output", vec![format!("{name} = {net}")]),
            Kind::Data => {
                ("inout", vec![format!("{name} = dq_drive ? dq_out[{net}] : 1'bz"), format!("dq_in[{net}] = {name}")])
            }
        };
        declarations.push(format!("    {direction} wire {name}"));
        wiring.extend(statements.iter().map(|statement| format!("    assign {statement};\n")));
    }
    wiring.extend((pins.buttons.len()..8).map(|index| format!("    assign buttons[{index}] = 1'b0;\n")));
    if pins.sdram.is_none() {
        wiring += "    assign dq_in = 16'd0;\n";
    }
    format!("module {TOP} (\n{}\n);\n{SYSTEM}\n{}\n{wiring}endmodule\n", declarations.join(",\n"), clock(board))
}

/// An LPF file for the ECP5, and a PCF file for the iCE40. Every pin is 3.3 V.
pub(super) fn constraints(board: &Board) -> String {
    let mut text = String::new();
    for Port { name, site, kind, .. } in board.file.pins.ports() {
        let pull = if let Kind::Input(pull) = kind { pull } else { Pull::None };
        let _ = match board.family() {
            Family::Ice40 => {
                writeln!(text, "set_io -pullup {} {name} {site}", if pull == Pull::Up { "yes" } else { "no" })
            }
            Family::Ecp5 => {
                let mode = match pull {
                    Pull::None => "NONE",
                    Pull::Up => "UP",
                    Pull::Down => "DOWN",
                };
                let drive = if matches!(kind, Kind::Input(_)) { "" } else { " DRIVE=4" };
                let slew = if name.starts_with("sdram_") { " SLEWRATE=FAST" } else { "" };
                writeln!(
                    text,
                    "LOCATE COMP \"{name}\" SITE \"{site}\";\nIOBUF PORT \"{name}\" IO_TYPE=LVCMOS33 PULLMODE={mode}{drive}{slew};"
                )
            }
        };
    }
    if board.family() == Family::Ecp5 {
        let _ = writeln!(text, "FREQUENCY PORT \"oscillator\" {} MHZ;", board.file.oscillator_mhz);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pll_keeps_its_vco_in_range_and_makes_the_clock_exactly() {
        assert_eq!(Family::Ecp5.pll(25, 65), Ok(Some(Pll { multiply: 26, divide: 10 })));
        assert_eq!(Family::Ecp5.pll(25, 60), Ok(Some(Pll { multiply: 24, divide: 10 })));
        assert_eq!(Family::Ecp5.pll(25, 25), Ok(None));
        assert!(Family::Ecp5.pll(25, 67).is_err() && Family::Ecp5.pll(0, 50).is_err());
    }

    #[test]
    fn the_constraints_put_the_clock_and_the_uart_on_the_makers_pins() {
        let of = |name: &str| constraints(&Board::load(name.as_ref(), None).unwrap());
        for line in ["\"oscillator\" SITE \"G2\"", "\"uart_tx\" SITE \"L4\"", "\"uart_rx\" SITE \"M1\"", " 25 MHZ"] {
            assert!(of("ulx3s").contains(line), "{line}");
        }
        for line in ["no oscillator 35\n", "no uart_tx 9\n", "yes uart_rx 6\n", "yes button0 10\n"] {
            assert!(of("icebreaker").contains(line), "{line}");
        }
    }
}
