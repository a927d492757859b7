# Each target installs the outside tools that it lacks; see tools/install.sh.

export PATH := $(CURDIR)/.tools/bin:$(PATH)
export PICMODE_VENV ?= $(CURDIR)/.tools/venv

.PHONY: run test tools prove mutants conformance floats images bitstreams cores gates litex

# Builds the command, and runs an example in lockstep.
run:
	@tools/install.sh run
	cargo build --release --locked --config tools/quick.toml
	target/release/picmode run examples/Shapes.som
	@echo "That build is a quick one. For images and long runs, use cargo build --release, or cargo install."

test: tools
	cargo test --workspace --locked

tools:
	@tools/install.sh test

# All six proofs, their covers and their planted faults: see docs/verification.md.
prove: tools
	cargo test --locked -p picmode-testbench --test formal -- --include-ignored

# A draw of 200 mutants, of which none may go unnoticed: see docs/verification.md.
mutants: tools
	cargo test --locked -p picmode-testbench --test mutants -- --include-ignored --nocapture

# The outside suites and the long run against QEMU: see docs/verification.md.
conformance: tools
	cargo test --locked -p picmode-testbench --test outside -- --include-ignored --nocapture

# A million operations of each kind on the FPU: see docs/verification.md.
floats: tools
	cargo test --release --locked -p picmode-testbench --test directed -- --ignored a_million

# The long checks of Squeak images: see docs/verification.md.
images: tools
	cargo test --release --locked --test images -- --ignored

# LiteX's simulator with its BIOS and a C program, and its bitstream for the ULX3S: see docs/hardware.md.
litex:
	@tools/install.sh litex
	cargo test --locked --test tools -- --ignored --nocapture

SYNTH = cargo run --release --locked -- synth --tools yowasp

# Builds build/BOARD/picmode.* for both boards.
bitstreams: tools
	$(SYNTH) --board ulx3s
	$(SYNTH) --board icebreaker

# Runs a PIC-mode program on the synthesised netlist: see docs/integration.md.
gates: tools
	cargo test --locked -p picmode-fpga --test synthesis -- --ignored

# The table of cores in docs/results.md: each alone, with five seeds.
cores: tools
	$(SYNTH) --out build/default --core --config default
	$(SYNTH) --out build/baseline --core --config baseline
	$(SYNTH) --out build/vexriscv --top VexRiscv \
		--verilog "$(PICMODE_VENV)"/lib/python*/site-packages/pythondata_cpu_vexriscv/verilog/VexRiscv.v
