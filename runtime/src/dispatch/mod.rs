//! All that depends on how sends and checked sums are done. `docs/runtime.md` describes both ways.
//!
//! The linker decides what a site does for a key, as a line. This module decides only how the core gets there.

mod dispatcher;
mod inline_cache;
mod inline_words;
mod named;
mod pic;
mod rows;
mod sequences;
mod site;
mod stub;
mod sums;
mod table;

pub use dispatcher::{Dispatcher, Reason};
pub use inline_cache::MAX_POLYMORPHIC;
pub use sequences::Sequences;
pub use site::{Boundary, Calling, Case, Key, Keyed, Line, Mark, Operand, PlacedSite, Send, Site, Sum, Unsaved};
