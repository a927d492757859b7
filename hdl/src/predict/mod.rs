//! The predictors. Nothing here can make a program go wrong: later stages check every guess.

pub(crate) mod branch;
pub(crate) mod line;
pub(crate) mod return_stack;
