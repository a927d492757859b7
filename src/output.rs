//! The files that a command is asked to write. Invariant: none changes until there is something to put in it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::failure::Failure;

/// Finds out before a long run that `path` cannot be written, or is a source or one of `inputs`.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let is_source = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("som") || it.eq_ignore_ascii_case("s"));
    if is_source && path.exists() || inputs.iter().any(|input| is_same_file(path, input)) {
        return Err(Failure::usage(format_args!("{} is an input, and will not be overwritten", path.display())));
    }
    probe(path).map_err(|error| Failure::unwritable(path, error))
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn probe(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        // The reader of a pipe would take a probe for the end of its input.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => File::create(path).and_then(|_| fs::remove_file(path.canonicalize()?)),
    }
}

pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    fs::write(path, text).map_err(|error| Failure::unwritable(path, error))
}

pub fn create_folder(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, error))
}

/// Writes files, each a name and its text.
pub fn write_all(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, String)>) -> Result<(), Failure> {
    create_folder(folder)?;
    files.into_iter().try_for_each(|(name, text)| write(&folder.join(name), &text))
}
