//! Figures that are kept between commands, so that a sweep can be resumed, or shared among machines.
//!
//! Invariant: a file is named by a hash of all that decides its figures, and gets that name only when it is whole. So
//! two stores merge by copying files.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::results::COMMIT;

/// The version of the files. One of another version is measured again.
const VERSION: u32 = 1;

#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    build: String,
}

pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:.32x}", Sha256::digest(bytes))
}

/// What tells this picmode from another. A commit does not, if the sources had changes.
fn build() -> String {
    match COMMIT {
        Some(commit) if !commit.ends_with("-dirty") => commit.to_owned(),
        _ => format!("{:?}", std::env::current_exe().and_then(fs::metadata).and_then(|file| file.modified()).ok()),
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Error> {
        fs::create_dir_all(folder).map_err(|source| Error::Unwritable { path: folder.to_owned(), source })?;
        Ok(Store { folder: folder.to_owned(), build: build() })
    }

    /// The same folder, for figures that depend on `text` and not on which picmode has made it.
    pub fn about(&self, text: &str) -> Store {
        Store { folder: self.folder.clone(), build: hash(text) }
    }

    fn path(&self, key: &Value) -> PathBuf {
        self.folder.join(hash(json!([VERSION, self.build, key]).to_string())).with_extension("json")
    }

    /// `None` also for a damaged file.
    pub fn get<T: DeserializeOwned>(&self, key: &Value) -> Option<T> {
        let mut file: Value = serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()?;
        serde_json::from_value(file.get_mut("figures")?.take()).ok()
    }

    pub fn put(&self, key: &Value, figures: &impl Serialize) -> Result<(), Error> {
        let path = self.path(key);
        let partial = path.with_extension(format!("{}.partial", std::process::id()));
        let text = json!({ "version": VERSION, "build": self.build, "key": key, "figures": figures }).to_string();
        let written = fs::write(&partial, text).and_then(|()| fs::rename(&partial, &path));
        written.map_err(|source| Error::Unwritable { path, source })
    }
}
