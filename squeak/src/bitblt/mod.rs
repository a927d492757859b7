//! BitBlt, on the host. Only the rows and words that an operation touches cross the link.

mod blend;
mod blit;
mod colours;
pub mod display;
mod form;
mod rules;
mod warp;

pub use blit::{Blit, DESTINATION};
pub use form::Form;
pub use warp::warp;
