// The assertions in the HDL are proved along with the lemmas, and serve as lemmas.
`ifdef LEMMAS
`define PICMODE_ASSERT(name, holds) always_comb if (proof.started) name: assert (holds);
`else
`define PICMODE_ASSERT(name, holds)
`endif
