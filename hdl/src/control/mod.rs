//! What governs the pipeline: the sequencer, the CSRs and the counters.

mod counters;
pub(crate) mod csr_file;
pub(crate) mod events;
pub(crate) mod sequencer;
