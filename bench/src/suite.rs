//! Finds the benchmarks in a folder, and says how to run each.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use picmode_runtime::Options;
use picmode_squeak::Image;
use serde::Serialize;
use tempfile::TempDir;

use crate::meter::MARK;
use crate::{Error, Variant, images, reference, store};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/suite");
static DRIVERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/drivers");

/// Are We Fast Yet without Havlak, at sizes that the Verilog runs in minutes.
#[rustfmt::skip]
const STANDARD_SET: [(&str, u32); 13] = [
    ("Bounce", 1), ("CD", 10), ("DeltaBlue", 100), ("Json", 1), ("List", 1), ("Mandelbrot", 50), ("NBody", 100),
    ("Permute", 1), ("Queens", 1), ("Richards", 1), ("Sieve", 1), ("Storage", 1), ("Towers", 1),
];

/// A class that answers `true` to `innerBenchmarkLoop: size` if its result was right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Benchmark {
    pub name: String,
    pub size: u32,
}

/// A folder of benchmarks, which with the folders directly in it is their class path; or a Squeak image.
#[derive(Debug)]
pub struct Suite {
    /// `None` for the built-in suite.
    pub(crate) folder: Option<PathBuf>,
    classpath: Vec<PathBuf>,
    names: Vec<String>,
    pub(crate) image: Option<Image>,
    /// Holds the drivers, and the built-in suite.
    unpacked: TempDir,
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|source| Error::Unreadable { path: folder.to_owned(), source })?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    Ok(paths)
}

/// The name and the source of each class in `folders`.
fn classes(folders: &[PathBuf]) -> Result<Vec<(String, String)>, Error> {
    let paths = folders.iter().map(|folder| entries(folder)).collect::<Result<Vec<_>, _>>()?.concat();
    let is_class = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "som") && path.is_file();
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let source = fs::read(&path).map_err(|source| Error::Unreadable { path, source })?;
        Ok((name, String::from_utf8_lossy(&source).into_owned()))
    };
    paths.into_iter().filter(is_class).map(read).collect()
}

fn drivers() -> Result<TempDir, Error> {
    tempfile::tempdir().and_then(|folder| DRIVERS.extract(&folder).map(|()| folder)).map_err(Error::Unpack)
}

/// Whether the source starts `Name = Benchmark (`, comments aside.
fn is_benchmark(source: &str) -> bool {
    let code: String = source.split('"').step_by(2).collect();
    let heading = code.split_once('(').and_then(|(heading, _)| heading.split_once('='));
    heading.is_some_and(|(_, superclass)| superclass.trim() == "Benchmark")
}

impl Suite {
    /// The suite in `folder`, which may be the top of an Are We Fast Yet checkout, or else the built-in one.
    pub fn open(folder: Option<&Path>) -> Result<Suite, Error> {
        let Some(folder) = folder else { return Suite::unpack(&BUILT_IN, []) };
        if picmode_squeak::is_image(folder) && !folder.is_dir() {
            let (image, names) = (Some(Image::read(folder)?), images::names(folder));
            return Ok(Suite {
                folder: Some(folder.to_owned()),
                classpath: Vec::new(),
                names,
                image,
                unpacked: drivers()?,
            });
        }
        let root = Some(folder.join("benchmarks/SOM")).filter(|inner| inner.is_dir()).unwrap_or(folder.to_owned());
        Ok(Suite { folder: Some(root.clone()), ..Suite::at(root, drivers()?)? })
    }

    /// A suite of files that picmode carries, and of `generated` ones, each a name and its text.
    pub(crate) fn unpack(files: &Dir, generated: impl IntoIterator<Item = (String, String)>) -> Result<Suite, Error> {
        let unpacked = drivers()?;
        let root = unpacked.path().join("suite");
        fs::create_dir(&root).and_then(|()| files.extract(&root)).map_err(Error::Unpack)?;
        generated.into_iter().try_for_each(|(name, text)| fs::write(root.join(name), text)).map_err(Error::Unpack)?;
        Suite::at(root, unpacked)
    }

    fn at(root: PathBuf, unpacked: TempDir) -> Result<Suite, Error> {
        let mut classpath = vec![root.clone()];
        classpath.extend(entries(&root)?.into_iter().filter(|path| path.is_dir()));
        let benchmarks = classes(&classpath)?.into_iter().filter(|(_, source)| is_benchmark(source));
        let mut names: Vec<String> = benchmarks.map(|(name, _)| name).collect();
        names.sort();
        names.dedup();
        if names.is_empty() {
            return Err(Error::Empty(root));
        }
        Ok(Suite { folder: None, classpath, names, image: None, unpacked })
    }

    /// A hash of every class that a run could load from the suite or from `library`.
    pub(crate) fn fingerprint(&self, library: &[PathBuf]) -> Result<String, Error> {
        if let Some(path) = self.folder.as_ref().filter(|_| self.image.is_some()) {
            return fs::read(path).map(store::hash).map_err(|source| Error::Unreadable { path: path.clone(), source });
        }
        Ok(store::hash(format!("{:?}", classes(&[&self.classpath, library].concat())?)))
    }

    /// Gives a variant the RAM that `run` would give it, unless it names its own.
    pub fn fit(&self, variant: &mut Variant) {
        let base = Variant::split(&variant.name)
            .ok()
            .filter(|(_, settings)| settings.iter().all(|(key, _)| *key != "ram_bytes"));
        if let Some(((base, _), image)) = base.zip(self.image.as_ref()) {
            images::widen_ram(base, &mut variant.config, image);
        }
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    fn is_are_we_fast_yet(&self) -> bool {
        STANDARD_SET.iter().all(|(name, _)| self.has(name))
    }

    fn standard_size(&self, name: &str) -> Option<u32> {
        STANDARD_SET.iter().find(|(known, _)| *known == name && self.is_are_we_fast_yet()).map(|&(_, size)| size)
    }

    /// The standard set if this is Are We Fast Yet, and otherwise every benchmark at size 1.
    pub fn usual(&self) -> Vec<Benchmark> {
        let names = self.names.iter().filter(|name| !self.is_are_we_fast_yet() || self.standard_size(name).is_some());
        names.filter_map(|name| self.benchmark(name, None).ok()).collect()
    }

    /// One benchmark, at its usual size unless another is given.
    pub fn benchmark(&self, name: &str, size: Option<u32>) -> Result<Benchmark, Error> {
        if !self.has(name) {
            return Err(Error::Unknown { name: name.to_owned(), known: self.names.clone() });
        }
        Ok(Benchmark { name: name.to_owned(), size: size.or(self.standard_size(name)).unwrap_or(1) })
    }

    /// The program that runs `benchmark` again and again.
    pub(crate) fn program(&self, benchmark: &Benchmark) -> Options {
        if let Some(path) = self.folder.as_ref().filter(|_| self.image.is_some()) {
            return Options::new(path);
        }
        let Benchmark { name, size } = benchmark;
        let expected = match name.as_str() {
            "NBody" if self.is_are_we_fast_yet() => Some(reference::n_body(*size).to_string()),
            "Mandelbrot" if self.is_are_we_fast_yet() => Some(reference::mandelbrot(*size).to_string()),
            _ => None,
        };
        let class = if expected.is_some() { format!("Checked{name}") } else { name.clone() };
        let mut options = Options::new(self.unpacked.path().join("BenchDriver.som"));
        options.arguments = vec![MARK.to_owned(), class, size.to_string()];
        options.arguments.extend(expected);
        options.classpath = self.classpath.clone();
        options
    }
}
