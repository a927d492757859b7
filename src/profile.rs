//! `--profile` and `--listing`: what a profile prints and writes.

mod figures;
mod flame;
mod listing;
pub mod summary;

use std::path::{Path, PathBuf};

use clap::Args;
use picmode_runtime::profile::{Profile, Profiler};

use crate::console::say;
use crate::failure::Failure;
use crate::output::{create_folder, write_all};

/// The methods and the sites that standard error gets.
const ROWS: usize = 15;

#[derive(Args)]
pub struct Profiling {
    /// Print where the program's cycles went. With =DIR, also write it all there, with a flame graph
    #[arg(long, value_name = "DIR", num_args = 0..=1, require_equals = true)]
    profile: Option<Option<PathBuf>>,
    /// Print bytecodes, machine code and lines of all code whose name contains TEXT, such as 'Shape>>area'
    #[arg(long, value_name = "TEXT")]
    listing: Option<String>,
}

impl Profiling {
    pub fn is_wanted(&self) -> bool {
        self.profile.is_some() || self.listing.is_some()
    }

    /// A profiler, if one is wanted.
    pub fn start(&self) -> Result<Option<Profiler>, Failure> {
        self.profile.iter().flatten().try_for_each(|folder| create_folder(folder))?;
        Ok(self.is_wanted().then(Profiler::default))
    }

    pub fn report(&self, profile: &Profile) -> Result<(), Failure> {
        if profile.cycles().total() == 0 {
            return Ok(());
        }
        if let Some(text) = &self.listing {
            match listing::listing(profile, text) {
                listing if listing.is_empty() => say(format_args!("no code that ran has {text} in its name")),
                listing => say(listing),
            }
        }
        if self.profile.is_some() {
            say(summary::text(profile, ROWS));
        }
        self.profile.iter().flatten().try_for_each(|folder| write_files(profile, folder))
    }
}

pub fn write_files(profile: &Profile, folder: &Path) -> Result<(), Failure> {
    let files = [
        ("profile.txt", summary::text(profile, usize::MAX)),
        ("profile.json", format!("{:#}\n", summary::json(profile))),
        ("listing.txt", listing::listing(profile, "")),
        ("flame.svg", flame::svg(profile)),
        ("stacks.folded", flame::folded(profile)),
    ];
    write_all(folder, files)
}
