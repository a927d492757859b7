//! Machine code: how it is written, what is known of it, and the cache that holds it.

mod asm;
mod body;
mod cache;
mod note;
pub mod segment;
pub mod services;
pub mod stack;

pub use asm::{Asm, Emit, Jump, Label, Test, fits_immediate};
pub use body::{Body, Step, select_boolean};
pub use cache::{Blob, CodeCache, Moves};
pub use note::{Note, Place, Safepoint};
pub use services::{Asked, COLLECT_AND_RETRY, Request, Services, fill_with_nil, require_integers};
pub use stack::{Caller, stack_overflow};
