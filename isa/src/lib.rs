//! The instruction table of RV32IM, Zicsr, Zifencei and Xpic, and the tools derived from it.
