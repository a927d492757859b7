//! The five stages: fetch, decode, execute, memory and commit. Each owns the register that follows it.
//!
//! Only decode ever stalls. An instruction that needs more than one cycle at commit carries a [`records::Task`]: the
//! sequencer then discards everything younger, does the work, and restarts fetch. So nothing that is speculative
//! reaches the bus, a register or a cache, and every trap is precise.

mod alu;
pub(crate) mod commit;
mod confirm;
pub(crate) mod decode;
mod decoder;
pub(crate) mod execute;
pub(crate) mod fetch;
mod interlock;
pub(crate) mod load;
pub(crate) mod memory;
mod operand;
pub(crate) mod predecode;
pub(crate) mod records;
pub(crate) mod retirement;
mod store_bypass;
