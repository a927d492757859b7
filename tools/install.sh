#!/usr/bin/env bash
# Installs the outside tools that are missing, on Debian or Ubuntu: with apt as root or through sudo, and otherwise by
# unpacking the same packages into .tools/. It never removes a package. Python packages always go into .tools/venv.
#
# usage: tools/install.sh run|test|litex
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/.tools
venv=${PICMODE_VENV:-$tools/venv}
PATH=$tools/bin:$PATH
requirements=(requirements.txt fpga/requirements.txt)

# Prints the folder of the reference machine for Squeak images, if there is one.
squeak_vm() {
    find /usr/lib/squeak "$tools/root/usr/lib/squeak" -name squeakvm -printf %h -quit 2>/dev/null || true
}

# Prints the packages whose programs are missing.
missing() {
    command -v g++ >/dev/null || echo g++
    command -v verilator >/dev/null || echo verilator
    [ "$1" != run ] || return 0
    [ "$1" != litex ] || printf '#include <%s.h>\n' event2/event json-c/json | cc -E - >/dev/null 2>&1 ||
        echo libevent-dev libjson-c-dev
    command -v gdb-multiarch >/dev/null || echo gdb-multiarch
    command -v yosys >/dev/null || echo yosys
    command -v iverilog >/dev/null || echo iverilog
    command -v qemu-system-riscv32 >/dev/null || echo qemu-system-misc
    riscv64-unknown-elf-gcc --specs=picolibc.specs -E - </dev/null >/dev/null 2>&1 ||
        echo gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf
    [ -n "$(squeak_vm)" ] || echo squeak-vm
    [ -x "$venv/bin/python3" ] || python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv
}

# Leaves out any package that would displace one of the user's.
install_as() {
    local package
    "$@" apt-get update -qq
    # It does not work when unpacked, and only one test needs it.
    [ "$purpose" = run ] || command -v Xvfb >/dev/null || packages+=" xvfb"
    for package in $packages; do
        "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove "$package" ||
            echo "apt did not install $package, so it will be unpacked instead." >&2
    done
}

# Unpacks the packages and what they lack, and writes a wrapper for each program that tells it where its files now are.
unpack() {
    local root=$tools/root program name options folder modules=
    local specs=$root/usr/lib/picolibc/riscv64-unknown-elf/picolibc.specs
    local apt=(apt-get -qq -o Debug::NoLocking=1 -o "Dir::State::Lists=$tools/apt/lists" -o "Dir::Cache=$tools/apt")
    mkdir -p "$tools"/apt/{lists,archives}/partial "$tools/bin" "$root"
    "${apt[@]}" update
    # shellcheck disable=SC2086
    "${apt[@]}" install -y --download-only --no-install-recommends $packages
    find "$tools/apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$root" \; -delete
    find "$root" -name picolibc.specs -type f -exec sed -i -E "s#([ :\{-]L?)/usr/lib/picolibc#\1$root/usr/lib/picolibc#g" {} +
    # GCC looks for the specs in its own folder, where the package's install script would have put them.
    for folder in "$root"/usr/lib/gcc/riscv64-unknown-elf/*/; do
        [ ! -d "$folder" ] || [ ! -e "$specs" ] || ln -sf "$specs" "$folder"
    done
    local triplet && triplet=$(cc -dumpmachine)
    # Verilator is a Perl script, and a minimal system lacks the modules that it uses.
    for folder in "$root"/usr/share/perl/5.* "$root/usr/lib/$triplet"/perl/5.*; do
        [ ! -d "$folder" ] || modules+=${modules:+:}$folder
    done
    for program in "$root"/usr/bin/{g++,gdb-multiarch,verilator*,yosys*,berkeley-abc,iverilog,vvp,qemu-system-riscv32,riscv64-*}; do
        [ -x "$program" ] || continue
        name=$(basename "$program")
        case $name in
            g++) options="-B'$(dirname "$(cc -print-libgcc-file-name)")/' -B'$(dirname "$(cc -print-prog-name=collect2)")/'" ;;
            iverilog) options="-B'$root/usr/lib/$triplet/ivl'" ;;
            gdb-*) options="--data-directory='$root/usr/share/gdb'" ;;
            qemu-*) options="-L '$root/usr/share/qemu'" ;;
            *) options= ;;
        esac
        cat >"$tools/bin/$name" <<END
#!/bin/sh
export LD_LIBRARY_PATH='$root/usr/lib/$triplet:$root/lib/$triplet' VERILATOR_ROOT='$root/usr/share/verilator'
export PERL5LIB='$modules'
exec '$program' $options "\$@"
END
        chmod +x "$tools/bin/$name"
    done
    [ ! -e "$root/usr/bin/verilator_bin" ] || ln -sf "$root"/usr/bin/verilator_*bin* "$root/usr/share/verilator/bin/"
    [ ! -e "$tools/bin/g++" ] || ln -sf g++ "$tools/bin/c++"
    echo "Unpacked $packages into .tools/. To use them outside make: export PATH=$tools/bin:\$PATH" >&2
}

# Unpacks Scratch's image and projects, which need none of the package's dependencies, and wraps the reference machine.
unpack_scratch() {
    local apt=(apt-get -qq -o Debug::NoLocking=1 -o "Dir::State::Lists=$tools/apt/lists" -o "Dir::Cache=$tools/apt")
    local triplet && triplet=$(cc -dumpmachine)
    mkdir -p "$tools"/apt/{lists,archives}/partial "$tools/bin"
    "${apt[@]}" update
    (cd "$tools/apt" && "${apt[@]}" download scratch && dpkg-deb -x scratch_*.deb "$tools/scratch" && rm scratch_*.deb)
    cat >"$tools/bin/squeakvm" <<END
#!/bin/sh
export LD_LIBRARY_PATH='$tools/root/usr/lib/$triplet:$tools/root/lib/$triplet'
exec '$(squeak_vm)/squeakvm' -plugins '$(squeak_vm)' "\$@"
END
    chmod +x "$tools/bin/squeakvm"
}

make_venv() {
    if python3 -c 'import ensurepip' 2>/dev/null; then
        python3 -m venv "$venv"
    elif ! command -v python3 >/dev/null; then
        echo "The tests need Python 3 on PATH, which this script cannot install without root." >&2 && exit 2
    else
        python3 -m venv --without-pip "$venv"
        local wheel=("$tools"/root/usr/share/python-wheels/pip-*.whl)
        "$venv/bin/python3" "${wheel[0]}/pip" install --quiet "${wheel[0]}"
    fi
}

case ${1:-} in
    run | test | litex) purpose=$1 packages=$(missing "$1" | xargs) ;;
    *) echo "usage: $0 run|test|litex" >&2 && exit 2 ;;
esac
if [ -n "$packages" ]; then
    echo "Installing $packages" >&2
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. Install your system's equivalents of those packages." >&2 && exit 2
    elif [ "$(id -u)" = 0 ]; then
        install_as env
    elif sudo -n true 2>/dev/null || { [ -t 0 ] && command -v sudo >/dev/null && sudo -v; }; then
        install_as sudo
    fi
    packages=$(missing "$1" | xargs)
    [ -z "$packages" ] || unpack
fi
[ "$1" = run ] || [ -x "$tools/bin/squeakvm" ] || unpack_scratch
if [ "$1" != run ] && ! cat "${requirements[@]}" | cmp -s - "$venv/requirements.txt"; then
    [ -x "$venv/bin/pip" ] || make_venv
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r requirements.txt
    cat "${requirements[@]}" >"$venv/requirements.txt"
fi
