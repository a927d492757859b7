//! Short programs with known outcomes, on the Verilog in lockstep with the model.

mod aliases;
mod checks;
mod corners;
mod floats;
mod harness;
mod prediction;
mod regions;
mod reports;
mod rules;
mod table;
mod timing;
