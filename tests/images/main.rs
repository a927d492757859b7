//! Scratch's image, which `tools/install.sh` unpacks, as a user meets it; and `squeak-vm` as the judge of its answers.

mod command;
mod damage;
mod expressions;
mod long;
mod random;
mod saving;
mod sessions;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const IMAGE: &str = "Scratch.image";

fn tools() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(".tools")
}

fn scratch() -> PathBuf {
    let folder = tools().join("scratch/usr/share/scratch");
    assert!(folder.is_dir(), "{} is missing: run `make tools`", folder.display());
    folder
}

/// A working directory that has a copy of the image.
struct Folder(TempDir);

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::copy(scratch().join(IMAGE), folder.at(IMAGE)).unwrap();
        folder
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.at(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.at(name)).unwrap()).into_owned()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_picmode"));
        command.args(words.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY");
        command
    }

    fn picmode(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }

    fn eval(&self, options: &str, text: &str) -> Ran {
        Ran::of(self.command(&format!("run {options}")).args(["--eval", text, IMAGE]))
    }

    /// Has picmode save the image so that it goes on with `text`, and `squeak-vm` open that.
    fn eval_in_reference(&self, text: &str) {
        let saved = self
            .eval("", &format!("(Smalltalk snapshot: true andQuit: true) ifTrue: [{text}. Smalltalk quitPrimitive]"));
        assert_eq!(saved.status, Some(0), "{saved:?}");
        let mut command = Command::new("timeout");
        command.arg("900").arg(tools().join("bin/squeakvm")).current_dir(&self.0).env("HOME", self.0.path());
        // With no sound driver at all, Scratch cannot open a project.
        let ran = Ran::of(command.args(["-memory", "128m", "-vm-display-null", "-vm-sound-OSS", IMAGE]));
        assert_eq!(ran.status, Some(0), "{ran:?}");
    }
}

impl Ran {
    fn of(command: &mut Command) -> Ran {
        let (ran, text) = (command.output().unwrap(), |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
        Ran { status: ran.status.code(), output: text(&ran.stdout), errors: text(&ran.stderr) }
    }

    #[track_caller]
    fn answers(&self, answer: &str) {
        assert!(self.status == Some(0) && self.output == format!("{answer}\n"), "{self:?}");
    }

    #[track_caller]
    fn fails_with(&self, status: i32, message: &str) {
        assert!(self.status == Some(status) && self.errors.contains(message), "{self:?}");
    }
}
