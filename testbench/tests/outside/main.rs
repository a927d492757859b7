//! Checks against references that others wrote: riscv-tests, the architecture tests and QEMU. See docs/verification.md.

mod architecture;
mod generate;
mod image;
mod random;
mod riscv_tests;
mod signature;
mod tools;
