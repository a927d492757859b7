#!/usr/bin/env bash
# Installs picmode from a copy of this tree, deletes every source that went into it, and checks that it still runs a
# program in lockstep and writes the Verilog. A release build must also pass the tests of tests/tools.
#
# usage: tools/check-install.sh [--debug] [git] [package]
#   git      with `cargo install --git`
#   package  from the crates that `cargo package` makes. With neither word, both ways are checked
#   --debug  unoptimised, reusing the dependencies in target/ and the cores in picmode's cache
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
PATH=$project/.tools/bin:$PATH

debug=false ways=()
for word in "$@"; do
    case $word in
        --debug) debug=true ;;
        git | package) ways+=("$word") ;;
        *) echo "usage: $0 [--debug] [git] [package]" >&2 && exit 2 ;;
    esac
done
[ ${#ways[@]} -gt 0 ] || ways=(git package)

work=$(mktemp -d)
# Cargo names its own clones after the last part of the URL, so this name finds ours and no others.
name=picmode-${work##*.}
copy=$work/$name
forget_clones() { rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*; }
trap 'forget_clones; rm -rf "$work"' EXIT

if $debug; then
    export CARGO_INCREMENTAL=0
    options=(--debug --target-dir "$(realpath -m "${CARGO_TARGET_DIR:-target}")")
    for manifest in */Cargo.toml; do
        options+=(--config "profile.dev.package.picmode-${manifest%/*}.opt-level=0")
    done
else
    export PICMODE_CACHE=$work/cache
    options=(--target-dir "$work/target")
fi

# A repository of the files as they are now, committed or not.
copy_tree() {
    mkdir "$copy"
    tar -c --exclude=./{.git,.tools,build,target} . | tar -x -C "$copy"
    git -C "$copy" init --quiet --initial-branch=main
    git -C "$copy" add --all
    git -C "$copy" -c user.name=picmode -c user.email=picmode@localhost -c commit.gpgsign=false commit -qm 'A copy'
}

install_git() {
    cargo install --quiet --locked --root "$1" "${options[@]}" --git "file://$copy" picmode
    forget_clones
    rm -rf "$copy"
}

install_package() {
    local crates=$work/packed/package root=$work/unpacked crate folder
    cargo package --quiet --locked --manifest-path "$copy/Cargo.toml" --workspace --no-verify --target-dir "$work/packed"
    rm -rf "$copy"
    # Packed files have a fixed date, by which an earlier build would look fresh: -m gives them today's.
    mkdir "$root"
    tar -xmf "$crates"/picmode-[0-9]*.crate -C "$root" --strip-components=1
    # The other crates stand in for a registry. Their folders are not the checkout's, so no path between them works.
    printf '\n[patch.crates-io]\n' >>"$root/Cargo.toml"
    for crate in "$crates"/picmode-[a-z]*.crate; do
        folder=$(basename "$crate" .crate)
        tar -xmf "$crate" -C "$root"
        echo "${folder%-[0-9]*} = { path = \"$folder\" }" >>"$root/Cargo.toml"
    done
    cargo update --quiet --manifest-path "$root/Cargo.toml" --workspace
    cargo install --quiet --locked --root "$1" "${options[@]}" --path "$root"
    rm -rf "$root" "$work/packed"
}

check() (
    cd "$1"
    echo 'Sum = ( run = ( | sum | sum := 0. #(1 2.5 4) do: [ :n | sum := sum + n ]. sum println ) )' >Sum.som
    bin/picmode run --engine lockstep Sum.som >printed
    echo 7.5 | diff - printed
    bin/picmode verilog
    cmp verilog-out/picmode_core.v "$project/verilog-out/picmode_core.v"
)

for way in "${ways[@]}"; do
    echo "Installing by way of $way" >&2
    copy_tree
    "install_$way" "$work/$way"
    check "$work/$way"
    $debug || PICMODE_UNDER_TEST=$work/$way/bin/picmode cargo test --locked --test tools
    echo "Installed by way of $way, picmode works without its sources" >&2
done
