# Each target installs the outside tools that it lacks; see tools/install.sh.

export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: run test tools prove conformance timing

# Builds the command, and runs an example in lockstep.
run:
	@tools/install.sh run
	cargo build --release --locked
	target/release/picmode run examples/Shapes.som

test: tools
	cargo test --workspace --locked

tools:
	@tools/install.sh test

# Places and routes the core alone with three seeds, which takes about five minutes.
timing: tools
	fpga/core-timing.sh verilog-out/picmode_core.v target/timing 1 2 3

# All five proofs, their covers and their planted faults: see docs/proofs.md.
prove: tools
	cargo test --locked -p picmode-testbench --test formal -- --include-ignored

# The outside suites and the long run against QEMU: see docs/conformance.md.
conformance: tools
	cargo test --locked -p picmode-testbench --test outside -- --include-ignored --nocapture
