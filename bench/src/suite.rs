//! Finds the benchmarks in a folder or takes one program, and says how to run each.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use picmode_bare::Executable;
use picmode_runtime::Options;
use picmode_squeak::{Image, Settings};
use serde::Serialize;
use tempfile::TempDir;

use crate::meter::MARK;
use crate::{Error, Method, Variant, images, reference, store};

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

/// What `--eval` is called as a benchmark.
const EXPRESSION: &str = "Expression";

/// What the user has named.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    /// A folder, an image, a class or an executable. `None` for the built-in suite, or for statements of SOM.
    pub path: Option<&'a Path>,
    pub arguments: &'a [String],
    pub eval: Option<&'a str>,
}

#[derive(Debug)]
enum Kind {
    /// Subclasses of `Benchmark`.
    Benchmarks,
    Image(Box<Image>),
    /// A class of SOM that runs as a program, or statements.
    Class,
    Executable,
}

/// A folder of benchmarks, which with the folders directly in it is their class path; a Squeak image; or one program.
#[derive(Debug)]
pub struct Suite {
    /// `None` for the built-in suite.
    pub(crate) folder: Option<PathBuf>,
    classpath: Vec<PathBuf>,
    names: Vec<String>,
    kind: Kind,
    pub(crate) arguments: Vec<String>,
    pub(crate) eval: Option<String>,
    /// Holds the drivers, and the built-in suite.
    unpacked: TempDir,
}

/// How one benchmark is run.
pub(crate) enum Workload<'a> {
    Som(picmode_som::Settings),
    Image(&'a Image, Box<Settings>),
    Executable,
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
        Suite::of(Subject { path: folder, ..Subject::default() })
    }

    pub fn of(Subject { path, arguments, eval }: Subject) -> Result<Suite, Error> {
        let suite = match (path, eval) {
            (None, None) => Suite::unpack(&BUILT_IN, [])?,
            (None, Some(_)) => Suite::single(None, Kind::Class, vec![EXPRESSION.to_owned()])?,
            (Some(folder), _) if folder.is_dir() => {
                let root =
                    Some(folder.join("benchmarks/SOM")).filter(|inner| inner.is_dir()).unwrap_or(folder.to_owned());
                Suite { folder: Some(root.clone()), ..Suite::at(root, drivers()?)? }
            }
            (Some(file), _) if picmode_squeak::is_image(file) => {
                let names = if eval.is_some() { vec![EXPRESSION.to_owned()] } else { images::names(file) };
                Suite::single(path, Kind::Image(Image::read(file)?.into()), names)?
            }
            (Some(file), _) => Suite::of_program(file)?,
        };
        if eval.is_some() && path.is_some() && !matches!(suite.kind, Kind::Image(_)) {
            return Err(Error::Setting(
                "only a Squeak image takes --eval; for statements of SOM leave FILE out".into(),
            ));
        } else if let (Some(word), Kind::Benchmarks) = (arguments.first(), &suite.kind) {
            return Err(Error::Setting(format!(
                "a Benchmark takes no argument such as {word}; --only NAME:SIZE gives a size"
            )));
        }
        Ok(Suite { arguments: arguments.to_vec(), eval: eval.map(str::to_owned), ..suite })
    }

    fn single(file: Option<&Path>, kind: Kind, names: Vec<String>) -> Result<Suite, Error> {
        let (folder, (classpath, arguments, eval)) = (file.map(Path::to_owned), Default::default());
        Ok(Suite { folder, classpath, names, kind, arguments, eval, unpacked: drivers()? })
    }

    fn of_program(file: &Path) -> Result<Suite, Error> {
        let unreadable = |source| Error::Unreadable { path: file.to_owned(), source };
        let names = vec![file.file_stem().unwrap_or_default().to_string_lossy().into_owned()];
        if !fs::metadata(file).map_err(unreadable)?.is_file() {
            return Err(unreadable(std::io::ErrorKind::InvalidInput.into()));
        } else if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("som")) {
            return Suite::single(Some(file), Kind::Executable, names);
        }
        let folder = Path::new(".").join(file.parent().unwrap_or(file));
        if is_benchmark(&String::from_utf8_lossy(&fs::read(file).map_err(unreadable)?)) {
            return Ok(Suite { folder: Some(file.to_owned()), names, ..Suite::at(folder, drivers()?)? });
        }
        Ok(Suite { classpath: vec![folder], ..Suite::single(Some(file), Kind::Class, names)? })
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
        Ok(Suite {
            folder: None,
            classpath,
            names,
            kind: Kind::Benchmarks,
            arguments: Vec::new(),
            eval: None,
            unpacked,
        })
    }

    /// A hash of every class that a run could load from the suite or from `library`.
    pub(crate) fn fingerprint(&self, library: &[PathBuf]) -> Result<String, Error> {
        let mut sources = match (&self.folder, &self.kind) {
            (Some(path), Kind::Image(_) | Kind::Executable) => {
                fs::read(path).map_err(|source| Error::Unreadable { path: path.clone(), source })?
            }
            _ => format!("{:?}", classes(&[&self.classpath, library].concat())?).into_bytes(),
        };
        sources.extend(self.arguments.iter().chain(&self.eval).flat_map(|word| word.bytes().chain([0])));
        Ok(store::hash(sources))
    }

    /// Finds what would keep an executable from starting on a variant.
    pub fn check(&self, variant: &Variant) -> Result<(), picmode_bare::Error> {
        let Some(path) = self.folder.as_deref().filter(|_| matches!(self.kind, Kind::Executable)) else {
            return Ok(());
        };
        let mut options = Options::new(path);
        options.arguments = self.arguments.clone();
        executable(&options, variant)?.check(&options)
    }

    /// Gives a variant the RAM that `run` would give it, unless it names its own.
    pub fn fit(&self, variant: &mut Variant) {
        let base = Variant::split(&variant.name)
            .ok()
            .filter(|(_, settings)| settings.iter().all(|(key, _)| *key != "ram_bytes"));
        if let (Some((base, _)), Kind::Image(image)) = (base, &self.kind) {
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

    /// Whether a run is measured once and whole, since it has no iterations.
    pub(crate) fn runs_once(&self, benchmark: &Benchmark, method: &Method) -> bool {
        match self.kind {
            Kind::Benchmarks => false,
            Kind::Image(_) => benchmark.name == images::START_UP,
            Kind::Class => self.eval.is_some() || method.warm_up.is_none() && method.iterations.is_none(),
            Kind::Executable => true,
        }
    }

    pub(crate) fn workload(&self, benchmark: &Benchmark) -> Workload<'_> {
        match &self.kind {
            Kind::Image(image) => Workload::Image(image, images::settings(benchmark, self.eval.as_deref()).into()),
            Kind::Executable => Workload::Executable,
            _ => Workload::Som(picmode_som::Settings { eval: self.eval.clone(), ..Default::default() }),
        }
    }

    /// The program that runs `benchmark`: again and again, unless that runs once.
    pub(crate) fn program(&self, benchmark: &Benchmark, method: &Method) -> Options {
        let mut options = Options::new(self.folder.clone().unwrap_or_default());
        (options.arguments, options.classpath) = (self.arguments.clone(), self.classpath.clone());
        match self.kind {
            Kind::Benchmarks => self.drive(benchmark, &mut options),
            Kind::Class if !self.runs_once(benchmark, method) => {
                options.program = self.unpacked.path().join("ProgramDriver.som");
                options.arguments.splice(..0, [MARK.to_owned(), benchmark.name.clone()]);
            }
            _ => {}
        }
        options.classpath.extend(method.library.iter().cloned().chain([self.unpacked.path().join("base")]));
        options
    }

    fn drive(&self, benchmark: &Benchmark, options: &mut Options) {
        let Benchmark { name, size } = benchmark;
        let expected = match name.as_str() {
            "NBody" if self.is_are_we_fast_yet() => Some(reference::n_body(*size).to_string()),
            "Mandelbrot" if self.is_are_we_fast_yet() => Some(reference::mandelbrot(*size).to_string()),
            _ => None,
        };
        let class = if expected.is_some() { format!("Checked{name}") } else { name.clone() };
        options.program = self.unpacked.path().join("BenchDriver.som");
        options.arguments = vec![MARK.to_owned(), class, size.to_string()];
        options.arguments.extend(expected);
    }
}

pub(crate) fn executable(options: &Options, variant: &Variant) -> Result<Executable, picmode_bare::Error> {
    let unknown = || format!("cannot run {}: it is not a .som file, a .s file or an ELF", options.program.display());
    Executable::load(&options.program, &variant.config)?.ok_or_else(|| picmode_bare::Error::Usage(unknown()))
}
