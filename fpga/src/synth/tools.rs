//! Finds, installs and runs Yosys, nextpnr and the packers.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use picmode_sim::Verilator;

use super::Progress;
use crate::Error;

const REQUIREMENTS: &str = include_str!("../../requirements.txt");
/// Debian 12's Yosys 0.23 lacks an option that the iCE40's script needs. Versions 0.69 and 0.71 have it.
const RECENT_YOSYS: (u32, u32) = (0, 50);

/// Which builds of the tools to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tools {
    /// Each from `PATH` if it is there, and otherwise YoWASP's. An old Yosys gives way to YoWASP's.
    #[default]
    Any,
    Native,
    Yowasp,
}

/// A program that was found.
#[derive(Clone, Debug)]
pub struct Tool(PathBuf);

/// The Python environment for YoWASP: `PICMODE_VENV`, or else a folder in picmode's cache.
fn environment() -> Result<PathBuf, Error> {
    match std::env::var_os("PICMODE_VENV").filter(|path| !path.is_empty()) {
        Some(path) => std::path::absolute(path).map_err(|error| Error::Tool(format!("PICMODE_VENV: {error}"))),
        None => Ok(Verilator::cache().map_err(|error| Error::Tool(error.to_string()))?.join("yowasp")),
    }
}

impl Tools {
    /// Finds the program that is called `name` in its native build. The error says how to get it.
    pub fn find(self, name: &str) -> Result<Tool, Error> {
        let on_path = |name: &str| which::which(name).ok().and_then(|path| std::path::absolute(path).ok()).map(Tool);
        let packaged = format!("yowasp-{name}");
        let installed = || Some(Tool(environment().ok()?.join("bin").join(&packaged))).filter(|tool| tool.0.is_file());
        let (native, yowasp) = (on_path(name), installed().or_else(|| on_path(&packaged)));
        let found = match self {
            Tools::Native => native,
            Tools::Yowasp => yowasp,
            Tools::Any if name == "yosys" && native.as_ref().is_some_and(Tool::is_old_yosys) => yowasp.or(native),
            Tools::Any => native.or(yowasp),
        };
        found.ok_or_else(|| match self {
            Tools::Native => Error::Tool(format!("{name} was not found on PATH")),
            _ => Error::Tool(format!("{name} was not found; `picmode synth --install` gets YoWASP's build with pip")),
        })
    }
}

/// Installs YoWASP's builds of all the tools, at the versions that picmode was measured with.
pub fn install(progress: &mut dyn FnMut(Progress)) -> Result<PathBuf, Error> {
    let folder = environment()?;
    fs::create_dir_all(&folder).map_err(|error| Error::Tool(format!("cannot create {}: {error}", folder.display())))?;
    let pip = Tool(folder.join("bin/pip"));
    if !pip.0.is_file() {
        let advice = |error| Error::Tool(format!("{error}\nYoWASP needs Python with venv (apt install python3-venv)"));
        Tool("python3".into())
            .run("making a Python environment", &["-m", "venv", "."], &folder, "install.log", progress)
            .map_err(advice)?;
    }
    let mut arguments = vec!["install", "--disable-pip-version-check"];
    arguments.extend(REQUIREMENTS.lines().filter(|line| line.starts_with("yowasp-")));
    pip.run("installing YoWASP", &arguments, &folder, "install.log", progress)
        .map_err(|error| Error::Tool(error.to_string()))?;
    Ok(folder)
}

impl Tool {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn is_old_yosys(&self) -> bool {
        let output = Command::new(&self.0).arg("-V").output().map(|output| output.stdout).unwrap_or_default();
        yosys_version(&String::from_utf8_lossy(&output)).is_none_or(|version| version < RECENT_YOSYS)
    }

    /// Runs it in `folder`, since YoWASP needs relative paths, with `log` there taking all that it prints, unless
    /// `arguments` tell it to write that file itself.
    pub(super) fn run(
        &self,
        step: &str,
        arguments: &[&str],
        folder: &Path,
        log: &str,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), Error> {
        let console = folder.join(if arguments.contains(&log) { "console.log" } else { log });
        let (program, log) = (self.0.display(), folder.join(log));
        let unwritable = |error| Error::Tool(format!("cannot write {}: {error}", console.display()));
        File::create(&log).map_err(unwritable)?;
        let output = File::create(&console).map_err(unwritable)?;
        let mut command = Command::new(&self.0);
        command.args(arguments).current_dir(folder).stdin(Stdio::null());
        command.stdout(output.try_clone().map_err(unwritable)?).stderr(output);
        let cannot_run = |error| Error::Tool(format!("cannot run {program}: {error}"));
        let (mut child, start) = (command.spawn().map_err(cannot_run)?, Instant::now());
        progress(Progress { step, elapsed: Duration::ZERO });
        let status = loop {
            if let Some(status) = child.try_wait().map_err(cannot_run)? {
                break status;
            }
            std::thread::sleep(Duration::from_millis(100));
            progress(Progress { step, elapsed: start.elapsed() });
        };
        if status.success() {
            return Ok(());
        }
        let written =
            [&log, &console].into_iter().find_map(|path| fs::read(path).ok().filter(|bytes| !bytes.is_empty()));
        let text = String::from_utf8_lossy(&written.unwrap_or_default()).into_owned();
        let errors: Vec<&str> = text.lines().filter(|line| line.contains("ERROR")).take(5).collect();
        let complaint =
            if errors.is_empty() { text.lines().last().unwrap_or("").to_owned() } else { errors.join("\n") };
        Err(Error::Design(format!("{step} failed ({status}); see {}\n{complaint}", log.display())))
    }
}

fn yosys_version(banner: &str) -> Option<(u32, u32)> {
    let mut numbers = banner.strip_prefix("Yosys ")?.split(|c: char| !c.is_ascii_digit()).map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_of_yosys_is_read_from_a_release_and_from_a_snapshot() {
        assert_eq!(yosys_version("Yosys 0.23 (git sha1 7ce5011c24b)"), Some((0, 23)));
        assert_eq!(yosys_version("Yosys 0.69+12 (git sha1 9f09efcdb-dirty)"), Some((0, 69)));
        assert_eq!(yosys_version("sh: not found"), None);
    }
}
