//! Where a program may write, and how a file is replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Writable {
    /// With no links in them.
    folders: Vec<PathBuf>,
    /// The first path that the program was not allowed to write.
    pub refused: Option<PathBuf>,
}

impl Writable {
    /// The program's own folder, the working directory, and those that the user has added.
    pub fn new(program: &Path, further: &[PathBuf]) -> Writable {
        let folders = program.parent().into_iter().chain([Path::new(".")]).chain(further.iter().map(PathBuf::as_path));
        Writable { folders: folders.filter_map(|folder| folder.canonicalize().ok()).collect(), refused: None }
    }

    pub fn allows(&self, real: &Path) -> bool {
        self.folders.iter().any(|folder| real.starts_with(folder))
    }

    /// The folder's entry that a path names, if the program may make, rename or remove that.
    pub fn entry(&mut self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
        let folder = Path::new(".").join(folder).canonicalize()?;
        self.permit(folder.join(name), &folder)
    }

    /// The file that a path leads to, if the program may write that.
    pub fn target(&mut self, path: &Path) -> io::Result<PathBuf> {
        if path.symlink_metadata().is_err() {
            return self.entry(path);
        }
        let real = path.canonicalize()?;
        if real.is_file() { self.permit(real.clone(), &real) } else { Err(io::ErrorKind::InvalidInput.into()) }
    }

    fn permit(&mut self, path: PathBuf, within: &Path) -> io::Result<PathBuf> {
        if self.allows(within) {
            return Ok(path);
        }
        self.refused.get_or_insert(path);
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// The old file stays as it is until the new one is whole, and on the disk.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(|old| old.readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    old.into_iter().try_for_each(|old| new.as_file().set_permissions(old))?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new.persist(path).map(drop)?)
}
