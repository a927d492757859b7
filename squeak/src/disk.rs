//! The files that an image has open, and where it may write.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Disk {
    /// Where a snapshot goes.
    pub image: PathBuf,
    /// With no links in them.
    writable: Vec<PathBuf>,
    /// Tells this run's handles from those that an image was saved with.
    pub run: u32,
    pub opened: u32,
    pub files: HashMap<u32, File>,
    /// The folder that was listed last, and its names.
    pub listing: (PathBuf, Vec<PathBuf>),
    /// The first path that the image was not allowed to write.
    pub refused: Option<PathBuf>,
}

impl Disk {
    pub fn new(image: &Path, further: &[PathBuf], run: u32) -> Disk {
        let image = std::path::absolute(image).unwrap_or(image.to_owned());
        let folders = image.parent().into_iter().chain([Path::new(".")]).chain(further.iter().map(PathBuf::as_path));
        let writable = folders.filter_map(|folder| folder.canonicalize().ok()).collect();
        Disk { image, writable, run, opened: 0, files: HashMap::new(), listing: Default::default(), refused: None }
    }

    pub fn allows(&self, real: &Path) -> bool {
        self.writable.iter().any(|folder| real.starts_with(folder))
    }

    /// The folder's entry that a path names, if the image may make, rename or remove that.
    pub fn entry(&mut self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
        let folder = Path::new(".").join(folder).canonicalize()?;
        self.permit(folder.join(name), &folder)
    }

    /// The file that a path leads to, if the image may write that.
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
