// The environment of the RISC-V architecture tests. It gives no verdict: that comes from comparing signatures.
#pragma once

// The tests put their entry 0x80 bytes in, behind whatever precedes it in this section.
.section .text.init
    j rvtest_entry_point
.text
.include "finish.s"

#define RVMODEL_BOOT
#define RVMODEL_HALT tail finish;
#define RVMODEL_DATA_BEGIN .data; .balign 16; .globl begin_signature; begin_signature:
#define RVMODEL_DATA_END .balign 4; .globl end_signature; end_signature:

#define RVMODEL_IO_WRITE_STR(scratch, text)
#define RVMODEL_IO_ASSERT_GPR_EQ(scratch, register, value)
