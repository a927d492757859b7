//! picmode on an FPGA: board files, the synthesis flow, the host link and a virtual board.
//!
//! `docs/boards.md` is the manual, and `docs/link.md` gives the protocol.

mod board;
mod link;
pub mod synth;
pub mod virtual_board;

pub use board::{Board, Family};
pub use link::{BoardMachine, DEFAULT_BAUD, Traffic};

/// Why a board cannot be described, built or simulated. A board at the end of a cable fails as any machine does.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board file or an option is wrong.
    #[error("{0}")]
    Invalid(String),
    /// An outside tool is missing or cannot work.
    #[error("{0}")]
    Tool(String),
    /// The tools ran, and refused the design or found it too large.
    #[error("{0}")]
    Design(String),
    /// The virtual board broke a rule of its SDRAM or its UART.
    #[error("{0}")]
    Violation(String),
}

impl From<picmode_hdl::ExportError> for Error {
    fn from(error: picmode_hdl::ExportError) -> Error {
        Error::Invalid(error.to_string())
    }
}
