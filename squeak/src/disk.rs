//! The files that an image has open.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use picmode_runtime::files::Writable;

pub struct Disk {
    /// Where a snapshot goes.
    pub image: PathBuf,
    pub writable: Writable,
    /// Tells this run's handles from those that an image was saved with.
    pub run: u32,
    pub opened: u32,
    pub files: HashMap<u32, File>,
    /// The folder that was listed last, and its names.
    pub listing: (PathBuf, Vec<PathBuf>),
}

impl Disk {
    pub fn new(image: &Path, further: &[PathBuf], run: u32) -> Disk {
        let image = std::path::absolute(image).unwrap_or(image.to_owned());
        let writable = Writable::new(&image, further);
        Disk { image, writable, run, opened: 0, files: HashMap::new(), listing: Default::default() }
    }
}
