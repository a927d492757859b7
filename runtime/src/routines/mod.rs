//! The code that the runtime itself puts on the core.

pub mod collector;
pub mod numbers;
pub mod services;
