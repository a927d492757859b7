//! Takes the place of a dependency that rust-hdl-core does not use.
