//! picmode together with the tools that its users have: GDB, a terminal, viewers, and those of SoC integrators.

mod c;
mod comparing;
mod gdb;
mod interactive;
mod manual;
mod packages;
mod viewers;

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Long enough to build a core on a busy machine. Only a test that fails waits for all of it.
const PATIENCE: Duration = Duration::from_secs(600);

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    // YoWASP cannot see the system's temporary folder.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// `PICMODE_UNDER_TEST` names another picmode than this build.
fn under_test() -> PathBuf {
    std::env::var_os("PICMODE_UNDER_TEST").map_or(env!("CARGO_BIN_EXE_picmode").into(), PathBuf::from)
}

/// `line` is split as a shell would split it.
fn command(folder: &Path, line: &str) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(if words[0] == "picmode" { under_test() } else { words[0].clone().into() });
    command.args(&words[1..]).current_dir(folder);
    command
}

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    let (ran, text) = (child.wait_with_output().unwrap(), |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
    Ran { status: ran.status.code().unwrap_or(-1), output: text(&ran.stdout), errors: text(&ran.stderr) }
}

fn run(folder: &TempDir, line: &str, input: &str) -> Ran {
    finish(&mut command(folder.path(), line), input)
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in turn in:\n{text}")).1);
}

impl Ran {
    /// Gives its standard output.
    #[track_caller]
    fn ends(self, status: i32, errors: &[&str]) -> String {
        assert_eq!(self.status, status, "{}{}", self.output, self.errors);
        assert_in_order(&self.errors, errors);
        self.output
    }
}

/// A program that is talked to while it runs.
struct Dialogue {
    child: Child,
    input: Box<dyn Write>,
    heard: Receiver<Vec<u8>>,
    unread: String,
}

impl Dialogue {
    /// Hears both of its streams.
    fn start(mut command: Command) -> Dialogue {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Dialogue::over(child.stdin.take().unwrap(), reader, child)
    }

    fn over(input: impl Write + 'static, mut output: impl Read + Send + 'static, child: Child) -> Dialogue {
        let (sender, heard) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        Dialogue { child, input: Box::new(input), heard, unread: String::new() }
    }

    fn say(&mut self, text: &str) -> &mut Dialogue {
        self.input.write_all(text.as_bytes()).unwrap();
        self
    }

    /// Gives what came before `text`.
    #[track_caller]
    fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        while !self.unread.contains(text) {
            let heard = self.heard.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.unread +=
                &String::from_utf8_lossy(&heard.unwrap_or_else(|_| panic!("no {text:?} in:\n{}", self.unread)));
        }
        let (before, after) =
            self.unread.split_once(text).map(|(before, after)| (before.to_owned(), after.to_owned())).unwrap();
        self.unread = after;
        before
    }

    fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Builds `main.c` of the folder into `main.elf`, with the start-up code of the C example.
fn compile(folder: &TempDir, flags: &str) {
    let example = |name: &str| project().join("examples/c").join(name);
    let line =
        format!("riscv64-unknown-elf-gcc -march=rv32im -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs {flags}");
    let mut gcc = command(folder.path(), &format!("{line} -nostartfiles main.c -o main.elf -T"));
    finish(gcc.args(["link.ld", "start.S", "board.c"].map(example)), "").ends(0, &[]);
}
