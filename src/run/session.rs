//! The options of `run` that are for a Squeak image; two are for SOM too.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use picmode_runtime::Error;
use picmode_squeak::{Recording, Settings};

use crate::failure::Failure;

const MAX_RECORDING_BYTES: u64 = 256 << 20;

#[derive(Args)]
#[command(next_help_heading = "Squeak images")]
pub struct Session {
    /// Have the image evaluate TEXT with no window, and print the answer. With no FILE, TEXT is statements of SOM
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    eval: Option<String>,
    /// Start with no window, and write the display as a PNG once it has settled, or after --eval
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Write the mouse's and the keyboard's input, in simulated time
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start with no window, and take the input from a file that --record has written
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Let the image or a SOM program write under DIR too, besides its own folder and the working directory
    #[arg(long, value_name = "DIR")]
    allow_write: Vec<PathBuf>,
}

impl Session {
    pub fn evaluates(&self) -> bool {
        self.eval.is_some()
    }

    pub fn needs_image(&self) -> bool {
        self.input().is_some() || self.outputs().next().is_some()
    }

    pub fn allows_writes(&self) -> bool {
        !self.allow_write.is_empty()
    }

    pub fn for_som(&self, is_interactive: bool) -> Result<picmode_som::Settings, Failure> {
        let Settings { eval, writable, .. } = self.settings()?;
        Ok(picmode_som::Settings { eval, is_interactive, writable })
    }

    pub fn input(&self) -> Option<&Path> {
        self.replay.as_deref()
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.screenshot, &self.record].into_iter().filter_map(Option::as_deref)
    }

    pub fn settings(&self) -> Result<Settings, Failure> {
        let unreadable = |path: &Path, source| Failure::usage(Error::Unreadable { path: path.to_owned(), source });
        let mut settings = Settings::default();
        (settings.eval, settings.screenshot, settings.record) =
            (self.eval.clone(), self.screenshot.clone(), self.record.clone());
        self.allow_write
            .iter()
            .try_for_each(|path| path.read_dir().map(drop).map_err(|source| unreadable(path, source)))?;
        settings.writable = self.allow_write.clone();
        if let Some(path) = &self.replay {
            let mut text = String::new();
            let read =
                std::fs::File::open(path).and_then(|file| file.take(MAX_RECORDING_BYTES).read_to_string(&mut text));
            let recording = match read.map_err(|source| unreadable(path, source))? as u64 {
                MAX_RECORDING_BYTES => Err(format!("it has {} MiB or more", MAX_RECORDING_BYTES >> 20)),
                _ => Recording::parse(&text),
            };
            settings.replay = Some(
                recording
                    .map_err(|problem| Failure::usage(format_args!("cannot replay {}: {problem}", path.display())))?,
            );
        }
        Ok(settings)
    }
}
