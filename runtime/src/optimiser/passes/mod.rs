//! The passes. Each takes a graph and returns one; the pipeline runs [`tidy`] after each.

pub mod addresses;
pub mod barriers;
pub mod dead;
pub mod delay;
pub mod escape;
pub mod fold;
pub mod hoist;
mod identity;
pub mod loads;
pub mod lower;
pub mod narrow;
pub mod number;
pub mod schedule;
pub mod select;
pub mod tidy;
pub mod unbox;
