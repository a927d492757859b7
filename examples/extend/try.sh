#!/usr/bin/env bash
# Applies hdist.patch to a copy of the project in target/extended, builds it, and checks the new instruction at each level.
# docs/extending.md explains the patch.
set -euo pipefail
cd "$(dirname "$0")/../.."
copy=$PWD/target/extended

step() { echo "== $*"; }
fail() { echo "$*" >&2 && exit 1; }

step "Patching a copy, and building it"
mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name target -exec rm -r {} +
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$copy"
git apply --directory=target/extended examples/extend/hdist.patch
cd "$copy"
cargo build --locked --target-dir target
picmode=target/debug/picmode

step "Assembly, in lockstep"
$picmode run --engine lockstep examples/extend/distance.s

step "SOM, in lockstep"
$picmode run --engine lockstep --trace bits.trace examples/extend/Bits.som | tee bits.out
[ "$(xargs <bits.out)" = "5120 30 3 100" ] || fail "Bits.som should print 5120, 30, 3 and 100"
runs=$(grep -c hdist bits.trace || true)
[ "$runs" = 1025 ] || fail "hdist ran $runs times, and not once for each of the 1025 small receivers"
grep -m 1 hdist bits.trace

step "Random programs"
$picmode cosim --programs 50

step "Random programs on a core whose hdist cannot count past 15, which must diverge"
$picmode verilog --out broken
sed -i "/assign differing = /s/32'd63/32'd15/" broken/picmode_core.v
status=0
$picmode cosim --programs 50 --verilog broken/picmode_core.v --out failures || status=$?
[ "$status" = 3 ] || fail "co-simulation ended with status $status, and not with a divergence"
grep -h --exclude='*-whole.s' hdist failures/*.s || fail "the shrunk program has no hdist"

step "All passed"
