//! The machines that run picmode programs: golden model, Verilator and lockstep.
