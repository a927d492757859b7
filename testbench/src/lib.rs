//! Tests and checks of the picmode core's Verilog. `docs/verification.md` describes them.
