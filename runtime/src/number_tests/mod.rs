//! Calls the routines directly, and compares their answers with Rust's arithmetic.

mod costs;
mod doubles;
mod harness;
mod integers;
