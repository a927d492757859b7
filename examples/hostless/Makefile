# `make` builds shapes.c, and runs it on system.v under Icarus. It needs Debian's gcc-riscv64-unknown-elf and iverilog.
# `make STANDARD=2012` reads the Verilog as SystemVerilog, as cocotb does. `make lint` checks it with Verilator.
# `make PROGRAM=versus` times sends against calls through a table of function pointers.
# The same program runs in lockstep: picmode run out/shapes.elf

OUT = out
PROGRAM = shapes
STANDARD = 2001
CORE = ../../verilog-out/picmode_core.v
CFLAGS = -march=rv32im_zicsr -mabi=ilp32 -O2 -Wall -Wextra -ffreestanding -nostdlib -mno-relax

run: $(OUT)/program.hex $(OUT)/bench-$(STANDARD)
	cd $(OUT) && vvp -n bench-$(STANDARD)

lint:
	verilator --lint-only --timing $(CORE) system.v bench.v

$(OUT)/%.elf: %.c dispatch.c dispatch.h start.h link.ld
	mkdir -p $(OUT)
	riscv64-unknown-elf-gcc $(CFLAGS) -T link.ld -o $@ $< dispatch.c

$(OUT)/program.hex: $(OUT)/$(PROGRAM).elf
	riscv64-unknown-elf-objcopy -O binary $< $(OUT)/program.bin
	truncate -s 16K $(OUT)/program.bin
	od -An -v -w4 -tx4 --endian=little $(OUT)/program.bin >$@

$(OUT)/bench-$(STANDARD): bench.v system.v $(CORE)
	mkdir -p $(OUT)
	iverilog -g$(STANDARD) -o $@ $^

.PHONY: run lint $(OUT)/program.hex
