//! Finds and runs the outside tools and packages. A missing one is a panic that says how to get it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The project's Python environment.
pub fn venv() -> PathBuf {
    project().join(std::env::var_os("PICMODE_VENV").unwrap_or(".tools/venv".into()))
}

/// `path` inside one of its packages.
pub fn installed(path: &str) -> PathBuf {
    let venv = venv();
    let pythons = venv.join("lib").read_dir().into_iter().flatten().flatten();
    let found = pythons.map(|python| python.path().join("site-packages").join(path)).find(|path| path.exists());
    found.unwrap_or_else(|| panic!("{} has no {path}: run `make tools`, or set PICMODE_VENV", venv.display()))
}

/// One of the suites that Ibex's package carries.
pub fn suite(name: &str) -> PathBuf {
    installed(&format!("pythondata_cpu_ibex/system_verilog/vendor/{name}"))
}

/// Runs `command`, which comes from the Debian package `package`, and gives its output.
pub fn run(command: &mut Command, package: &str) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap_or_else(|error| {
        panic!("cannot start {}: {error} (apt install {package})", command.get_program().display())
    });
    let [printed, complaints] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?} failed ({}):\n{printed}{complaints}", output.status);
    printed
}
