//! The picmode core in rust-hdl, its configuration and its export to Verilog.
