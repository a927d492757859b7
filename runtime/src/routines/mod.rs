//! The code that the runtime itself puts on the core.

mod accounts;
pub mod collector;
pub mod numbers;
pub mod services;
