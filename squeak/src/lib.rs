//! Squeak images of format 6502, as a front end of the picmode runtime. `docs/images.md` gives the design.
//!
//! Invariant: no bytecode is interpreted. The host translates methods, and serves the primitives that the core does not.

mod abort;
mod bitblt;
mod census;
mod contexts;
mod control;
mod decode;
mod disk;
mod evaluation;
mod flush;
mod format;
mod front_end;
mod hidden;
mod input;
mod layout;
mod load;
mod mirror;
mod objects;
mod picture;
mod primitives;
mod save;
mod session;
mod settings;
mod translate;
mod vm;
mod window;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use picmode_runtime::error::Stop;
use picmode_runtime::{Error, Options, Outcome};
use picmode_sim::Machine;

use format::snapshot::Snapshot;
use front_end::Squeak;
pub use input::Recording;
pub use settings::{Effort, MARK_ATTRIBUTE, Settings, Work};

/// The objects of an image file, which has been checked.
#[derive(Debug)]
pub struct Image(Snapshot);

/// How a run ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ending {
    pub outcome: Outcome,
    pub work: Work,
    /// The first path that the image was not allowed to write.
    pub refused: Option<PathBuf>,
}

/// Whether a path is named like an image.
pub fn is_image(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("image"))
}

impl Image {
    pub fn read(path: &Path) -> Result<Image, Error> {
        let (mut bytes, most) = (Vec::new(), format::MAX_FILE_BYTES);
        let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        let image = match read.map_err(|source| Error::Unreadable { path: path.to_owned(), source })? as u64 {
            length if length > most => Err(format!("it is larger than {} MiB", most >> 20)),
            _ => Image::from_bytes(&bytes),
        };
        image.map_err(|problem| Error::Unsupported(format!("cannot run {}: {problem}", path.display())))
    }

    /// The error names the cause.
    pub fn from_bytes(bytes: &[u8]) -> Result<Image, String> {
        format::read(bytes).map(Image)
    }

    /// A size of RAM in which it has room to grow.
    pub fn ample_ram(&self) -> u32 {
        load::Plan::new(&self.0).bytes().clamp(16 << 20, 128 << 20).next_power_of_two() * 8
    }

    /// Loads it into a new machine, to find what would keep it from starting. It runs nothing and writes no file.
    pub fn check(&self, machine: &mut dyn Machine, options: &Options) -> Result<(), Error> {
        let (settings, output, clock_mhz) = (&Settings::default(), &mut std::io::sink(), machine.config().clock_mhz);
        picmode_runtime::check(machine, options, &mut Squeak::new(&self.0, options, settings, output, clock_mhz))
    }

    /// Runs it on a new machine. `options.program` is the path that it knows itself by, and `output` gets the answer of
    /// [`Settings::eval`].
    pub fn run(
        &self,
        machine: &mut dyn Machine,
        options: &Options,
        settings: &Settings,
        output: &mut dyn Write,
    ) -> Ending {
        let mut squeak = Squeak::new(&self.0, options, settings, output, machine.config().clock_mhz);
        let mut outcome = picmode_runtime::run(machine, options, &mut squeak);
        if let (Err(Stop::Error(error)), Ok(_)) = (squeak.session.close(), &outcome.result) {
            outcome.result = Err(*error);
        }
        outcome.sites.retain(|site| !hidden::is_hidden(&site.selector));
        Ending { outcome, work: squeak.work, refused: squeak.disk.writable.refused }
    }
}
