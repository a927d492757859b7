#!/usr/bin/env bash
# Runs the language suites, and measures every figure of the README again. It stops at the first check that fails.
#
# usage: tools/figures.sh [--suites-only] SOM ARE-WE-FAST-YET SCRATCH.IMAGE
#   SOM, ARE-WE-FAST-YET  checkouts of SOM-st/SOM and smarr/are-we-fast-yet
#   --suites-only         stops after the language suites. The rest takes over an hour on two cores
set -euo pipefail

whole=true
[ "${1:-}" != --suites-only ] || { whole=false && shift; }
[ $# = 3 ] || { echo "usage: $0 [--suites-only] SOM ARE-WE-FAST-YET SCRATCH.IMAGE" >&2 && exit 2; }
for needed in "$1/TestSuite/TestHarness.som" "$2/benchmarks/SOM/Harness.som" "$3"; do
    [ -f "$needed" ] || { echo "$needed is missing" >&2 && exit 2; }
done
som=$(realpath "$1") awfy=$(realpath "$2") image=$(realpath "$3")
cd "$(dirname "$0")/.."
export PATH=$PWD/.tools/bin:$PATH PICMODE_VENV=${PICMODE_VENV:-$PWD/.tools/venv}
tools/install.sh test
cargo build --release --locked
picmode=$(realpath "${CARGO_TARGET_DIR:-target}/release/picmode")

log=$(mktemp)
trap 'rm -f "$log"' EXIT
quietly() { "$@" </dev/null >"$log" 2>&1 || { cat "$log" >&2 && echo "failed: $*" >&2 && exit 1; }; }
count() { sed -n "s/^$1: *//p" "$log"; }

for way in '--engine lockstep' '--engine model --config baseline' '--engine model --jit eager' '--engine model -cp Smalltalk'; do
    # shellcheck disable=SC2086
    quietly env -C "$som" "$picmode" run $way TestSuite/TestHarness.som --fail-on-optionals
    passed=$(count 'Number of successful tests') total=$(count 'Total number of tests')
    echo "SOM's tests with $way: $passed of $total"
    [ "${passed:-0}" -gt 0 ] && [ "$passed" = "$total" ] || exit 1
done

# The harness ends with an error if a result is wrong.
benchmarks=(Bounce:1 CD:10 DeltaBlue:100 Havlak:1 Json:1 List:1 Mandelbrot:1 NBody:1 Permute:1 Queens:1 Richards:1 Sieve:1 Storage:1 Towers:1)
for config in default baseline; do
    for benchmark in "${benchmarks[@]}"; do
        quietly env -C "$awfy/benchmarks/SOM" "$picmode" run --engine model --config $config \
            -cp Core:CD:DeltaBlue:Havlak:Json:NBody:Richards Harness.som "${benchmark%:*}" 1 "${benchmark#*:}"
        grep -q '^Total Runtime' "$log" || { cat "$log" >&2 && exit 1; }
    done
    echo "Are We Fast Yet on $config: all ${#benchmarks[@]} benchmarks verify"
done
$whole || exit 0

make conformance prove
cargo bench --locked -p picmode-testbench --bench speed -- coremark
"$picmode" study xpic "$awfy" "$image" --window 600000 --quiet 3000000
